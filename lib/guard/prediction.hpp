#pragma once
// What a subject should answer, or would with some faults.

#include <array>
#include <cmath>

#include "guard/arrays.hpp"
#include "guard/faults.hpp"

namespace tdlemma::guard {

struct Prediction {
  struct Output {
    std::string name;
    std::vector<int> shape;
    std::vector<long double> values;
    std::vector<double> tolerances;

    /// The first entry that is out of tolerance, or the number of entries.
    std::size_t first_mismatch(const Array& actual) const {
      std::size_t i = 0;
      while (i < values.size() && std::abs(values[i] - actual[i]) <= tolerances[i]) ++i;
      return i;
    }
  };
  std::vector<Output> outputs;
  bool overflows = false;  ///< the answer is not finite
  bool is_clear = true;    ///< it is far from any kink or tie, so rounding cannot change a choice
};

Prediction predict_update(const Options& options, const Arrays& given, const Faults& faults,
                          const Scale& scale);
Prediction predict_stream(const Options& options, const Arrays& given, const Faults& faults,
                          const Scale& scale);
Prediction predict_solution(const Options& options, const Arrays& given, const Faults& faults);

/// A stream is not linear in its scale, so the scale is one of the usual few unless it is pinned.
inline constexpr std::array<Scale, 3> usual_stream_scales{{{1}, {2}, {2, false, true}}};

inline Prediction predict(const Options& options, const Arrays& given, const Faults& faults = {},
                          const Scale& scale = {}) {
  if (options.level == "solver") return predict_solution(options, given, faults);
  return (options.level == "update" ? predict_update : predict_stream)(options, given, faults,
                                                                       scale);
}

}  // namespace tdlemma::guard
