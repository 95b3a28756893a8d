#pragma once
// What a subject should answer, or would with some faults.

#include "guard/arrays.hpp"
#include "guard/faults.hpp"

namespace tdlemma::guard {

struct Prediction {
  struct Output {
    std::string name;
    std::vector<int> shape;
    std::vector<long double> values;
    std::vector<double> tolerances;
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
inline std::vector<Scale> stream_scales(const Options& options) {
  if (options.scale) return {Scale::parse(*options.scale)};
  return {{1}, {2}, {2, false, true}};
}

inline Prediction predict(const Options& options, const Arrays& given, const Faults& faults = {},
                          const Scale& scale = {}) {
  if (options.level == "solver") return predict_solution(options, given, faults);
  return (options.level == "update" ? predict_update : predict_stream)(options, given, faults,
                                                                       scale);
}

}  // namespace tdlemma::guard
