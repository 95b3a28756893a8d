// The reference for the update level.

#include "guard/prediction.hpp"
#include "guard/td_error.hpp"

namespace tdlemma::guard {

Prediction predict_update(const Options& options, const Arrays& given, const Faults& faults,
                          const Scale& scale) {
  TdError td(options, given, faults);
  const int batch = static_cast<int>(given.get("rewards").values.size());
  // The bits of this fault say which of the estimate, the reward and the flag come from another
  // row.
  const int crossed = faults[Fault::all_pairs];
  const int others = crossed != 0 ? batch : 1;
  const Rounded eta = td.step_size(scale, batch) / others;
  Values change(td.weights.size());
  for (int i = 0; i < batch; ++i) {
    const TdError::Bootstrap next = td.bootstrap(i, td.next_state(i), td.flag("terminated", i));
    for (int j = 0; j < others; ++j) {
      const auto row_for = [&](int bit) { return (crossed & bit) != 0 ? j : i; };
      const bool is_terminal = td.flag("terminated", row_for(4));
      const Rounded error =
          td.target(td.reward(row_for(2)), td.gamma, next, is_terminal) - td.estimate(row_for(1));
      const bool is_weighted = options.sample_weights && !faults.has(Fault::weights_dropped);
      const Rounded factor =
          eta * td.loss_slope(error) * (is_weighted ? given.get("sample_weights")[i] : 1);
      td.add_direction(row_for(1), next, is_terminal && !faults.has(Fault::no_mask) ? 0 : td.gamma,
                       factor, change);
    }
    if (faults.has(Fault::sequential))
      add_all(td.weights, std::exchange(change, Values(change.size())));
  }
  add_all(td.weights, change);
  return prediction_of(td, {output_of(options, "weights", given.get("weights").shape, td.weights)});
}

}  // namespace tdlemma::guard
