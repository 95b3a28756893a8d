#include "guard/arrays.hpp"

#include <fmt/format.h>

#include "io/input_error.hpp"

namespace tdlemma::guard {

Matrix<double> Array::matrix() const {
  const Index rows = shape.empty() ? 1 : shape.front();
  return Matrix<double>::Map(values.data(), std::ssize(values) / std::max<Index>(rows, 1), rows)
      .transpose();
}

const Array& Arrays::get(std::string_view name) const {
  const auto entry = find(name);
  if (entry == end()) throw InputError(fmt::format("\"{}\" is missing", name));
  return entry->second;
}

Array from_matrix(const Matrix<double>& matrix, std::vector<int> shape) {
  const auto entries = matrix.reshaped<Eigen::RowMajor>();
  return {std::move(shape), {entries.begin(), entries.end()}};
}

}  // namespace tdlemma::guard
