#pragma once

#include <map>
#include <string>
#include <vector>

#include "numeric/matrix.hpp"

namespace tdlemma::guard {

/// Numbers of any shape, last index fastest. A scalar has no shape.
struct Array {
  enum class Type { real, integer, flag };

  std::vector<int> shape;
  std::vector<double> values;
  Type type = Type::real;

  Array() = default;
  Array(double value, Type kind = Type::real) : values{value}, type(kind) {}
  Array(std::vector<int> lengths, std::vector<double> entries, Type kind = Type::real)
      : shape(std::move(lengths)), values(std::move(entries)), type(kind) {}

  double operator[](std::size_t i) const { return values.at(i); }
  int index(std::size_t i = 0) const { return static_cast<int>(values.at(i)); }
  /// With the first axis as rows.
  Matrix<double> matrix() const;
};

/// A case, or an answer to one: arrays by name.
struct Arrays : std::map<std::string, Array, std::less<>> {
  using map::map;

  /// Throws InputError if there is none.
  const Array& get(std::string_view name) const;
  double number(std::string_view name) const { return get(name)[0]; }
};

struct Answer {
  Arrays arrays;
  std::string error;    ///< what went wrong instead, if anything did
  bool is_last = true;  ///< false if, after its error, the subject can go on
};

/// An array of this shape from a matrix's rows.
Array from_matrix(const Matrix<double>& matrix, std::vector<int> shape);

}  // namespace tdlemma::guard
