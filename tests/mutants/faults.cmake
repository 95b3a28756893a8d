fault(transposed_chain mdp/mdp.cpp "return product(mdp.next, policy_average(mdp, functions));" [[
  const Matrix<S> chain = product(mdp.next, policy_average(mdp, Matrix<S>::Identity(mdp.pairs(), mdp.pairs())));
  return product<S>(chain.transpose(), functions);]])
fault(next_action_ignores_policy mdp/mdp.cpp "add({x, y}," [[
  add({x, y}, mu(x) * mdp.next(x, mdp.state_of(y)) / ratio<S>(mdp.actions)); continue;]])
fault(uniform_weights mdp/stationary.cpp "return mu;" "mu.setConstant(ratio<S>(1, mu.size()));")
fault(no_restart mdp/stationary.cpp "return policy_average(mdp, mdp.next) +" "return policy_average(mdp, mdp.next);")

fault(n_step_one_short mdp/backup.cpp "for (int k = 0; k < steps; ++k)" [[
  if (steps > 1) return rewards + mdp.gamma * expected_next(mdp, functions);]])
fault(lambda_weights_unnormalised mdp/backup.cpp "return discounted_sum(mdp, decay," [[
  return discounted_sum(mdp, decay, rewards + mdp.gamma * expected_next(mdp, functions));]])
fault(greedy_modulus_is_gamma mdp/backup.cpp "if (is_greedy(backup.kind)) return" "return gamma;")
fault(sum_for_max mdp/backup.cpp "S best = values(0);" "return values.sum();")
fault(sample_undiscounted mdp/backup.cpp "return mdp.reward(sample.pair) + mdp.gamma" "return mdp.reward(sample.pair) + bootstrap;")
fault(sarsa_for_q_learning mdp/backup.cpp "const S bootstrap =" "return mdp.reward(sample.pair) + mdp.gamma * f(*sample.next);")

fault(ball_centred_at_zero td/projection.cpp "const Vector<S> offset = w - ball.centre;" [[
  return S(ball.radius / maximum(length(w), ball.radius)) * w;]])
fault(always_to_the_boundary td/projection.cpp "if (at_most(distance, ball.radius)" [[
  if (!is_zero(distance)) return ball.centre + S(ball.radius / distance) * offset;]])
fault(box_open_below td/projection.cpp "nearest(i) = minimum(" "nearest(i) = minimum(w(i), box.upper(i)); continue;")
fault(no_projection td/projection.cpp "return project_on_ball(ball, w - eta" "return w - eta * direction;")
fault(ascent td/projection.cpp "return project_on_ball(ball, w - eta" "return project_on_ball(ball, w + eta * direction);")
fault(average_off_by_one td/projection.cpp "return average + (newest" "return average + (newest - average) / S(count);")

fault(no_width_scale td/network.cpp "return network;" "network.scale = 1;")
fault(frozen_gates_move td/network.cpp "const Matrix<S> gated =" "return network_output(network, w);")
fault(gradient_ignores_gates td/network.cpp "return product<S>(network.inputs.transpose(), flow)" [[
  flow = network.scale * product<S>(alpha, network.signs.transpose());]])
fault(gradient_ignores_signs td/network.cpp "return product<S>(network.inputs.transpose(), flow)" [[
  for (Index r = 0; r < flow.cols(); ++r) flow.col(r) *= network.signs(r);]])

fault(residual_gradient_for_td td/neural.cpp "const Vector<S> residual = bellman_residual" "return residual_gradient(task, network, at);")
fault(kernel_ignores_gates td/neural.cpp "const Matrix<double> open =" "return product(network.inputs, network.inputs.transpose());")
fault(limit_kernel_doubled td/neural.cpp "return u * (pi<S>() - angle)" "return u * (pi<S>() - angle) / pi<S>();")
fault(transposed_system td/function_class.cpp "return {system.leftCols(k)," "return {system.leftCols(k).transpose(), -system.col(k)};")
fault(target_is_projected_free_solution td/variational.cpp "const S ceiling =" "return {S(*radius / length(free)) * free, active};")
fault(flips_weighted_uniformly td/linearization.cpp "return dot(mu, flip_counts" [[
  return ratio<S>(flip_counts(network, gates).sum(), gates.size());]])

# The trainer's faults, which the theorems' experiments must catch.
fault(trainer_no_projection fast/dense.cpp "const Index d = tiles_.dimension;" "radius_ = 1e9;")
fault(trainer_no_projection fast/tracker.cpp "GateBits gates = tiles_.closed_gates();" "radius_ = 1e9;")
fault(trainer_wrong_sign fast/stepper.cpp "model.step_all(" "increments *= -1;")
fault(trainer_biased_sampler fast/sampler.cpp "const Cell& cell = cells_[index];" "return cells_[index / 2].outcomes[0];")
fault(trainer_idle fast/stepper.cpp "model.step_all(" "increments.setZero();")
fault(trainer_idle_when_sampled fast/stepper.cpp "model.step_one(" "model.step_one(sample.pair, 0); continue;")
