#pragma once

#include "fast/training.hpp"
#include "numeric/table.hpp"

namespace tdlemma {

/// The means of Δ and Δ² over the steps before a record, interpolated between the records.
struct MeanGap {
  double gap = 0;
  double squared_gap = 0;
};

MeanGap mean_gap(const std::vector<Record>& records, std::size_t index);

/// ‖Q(W̄) − f*‖² beside the descent lemma's bound on it, then E, L, Δ, p and |W − W*|, at each
/// record. The bound is missing where the theory gives none, and with i.i.d. samples it bounds the
/// error's expectation.
Table training_curve(const Task<double>& task, const Matrix<double>& inputs,
                     const Schedule& schedule, const Training& training);

}  // namespace tdlemma
