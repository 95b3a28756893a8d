#pragma once

#include "guard/approximator.hpp"
#include "guard/prediction.hpp"

namespace tdlemma::guard {

/// The parts of a TD update that the update and stream levels share, right or with faults.
class TdError {
 public:
  TdError(const Options& declared, const Arrays& arrays, const Faults& active);

  State state(int row) const { return {&given.get("states"), row}; }
  State next_state(int row) const { return {&given.get("next_states"), row}; }
  int action(int row) const { return given.get("actions").index(row); }
  bool flag(std::string_view name, int row) const { return given.get(name)[row] != 0; }
  Rounded estimate(int row) { return model.values(weights, state(row)).at(action(row)); }
  Rounded reward(int row) const;

  /// The next value, as Σ_a shares[a]·Q(next, a) plus an entropy term.
  struct Bootstrap {
    State next;
    Values shares;
    Rounded value;
    Rounded entropy;
  };
  Bootstrap bootstrap(int row, State next, bool is_terminal);

  Rounded target(const Rounded& reward, const Rounded& discount, const Bootstrap& next,
                 bool is_terminal) const;
  /// The slope of the loss at this TD error: the error itself, if the loss is squared.
  Rounded loss_slope(const Rounded& error) const;
  /// sum += factor·∇Q at the row's pair, less the target's gradient if it leaks.
  void add_direction(int row, const Bootstrap& next, const Rounded& discount, const Rounded& factor,
                     Values& sum);
  /// η times the scale.
  Rounded step_size(const Scale& scale, int batch) const;

  const Options& options;
  const Arrays& given;
  const Faults& faults;
  Approximator model;
  Rounded gamma;
  Values weights;
  Values target_weights;
  bool has_overflowed = false;
  bool may_overflow = false;  ///< at this dtype and not another, or with some shifts and not others

 private:
  int best_action(const Values& q, bool ties_matter);
  Values greedy_shares(int row, State next, const Values& q, bool is_terminal);
  void soften(const Values& q, Bootstrap& next);
  Rounded batch_maximum(int row);
};

Prediction::Output output_of(const Options& options, std::string name, std::vector<int> shape,
                             const Values& values);
Prediction prediction_of(const TdError& td, std::vector<Prediction::Output> outputs);

/// sum += factor·terms.
void add_all(Values& sum, const Values& terms, const Rounded& factor = 1);

}  // namespace tdlemma::guard
