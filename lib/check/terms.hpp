#pragma once
// The quantities that several claims share.

#include "check/check.hpp"

namespace tdlemma::terms {

inline constexpr Term gamma{"gamma", "γ, the discount"};
inline constexpr Term kappa{"kappa", "κ, the backup's contraction modulus"};
inline constexpr Term radius{"B", "the radius of the ball"};
inline constexpr Term width{"m", "the number of neurons"};
inline constexpr Term step_size{"eta", "η, the step size"};
inline constexpr Term error{"E", "‖Q₀(W) − f*‖², the frozen model's squared error"};
inline constexpr Term linearization{"L", "‖Q(W) − Q₀(W)‖"};
inline constexpr Term gap{"Delta", "Δ = |g(W) − g₀(W)|"};
inline constexpr Term flips{"p", "the μ-average share of gates that differ from those at W(0)"};
inline constexpr Term largest_reward{"r_max", "r̄, the largest |r|"};
inline constexpr Term initial_norm{"q0", "‖q₀‖, the norm of the network at W(0)"};
inline constexpr Term before{"before", "the squared distance to the target before the step"};
inline constexpr Term after{"after", "the squared distance to the target after the step"};
inline constexpr Term monotonicity{"mu_lin", "μ_lin, the least eigenvalue of (A + Aᵀ)/2"};
inline constexpr Term omega{"omega", "ω, the least eigenvalue of E φφᵀ"};
inline constexpr Term pi_min{"pi_min", "π_min, the least π(a|s)"};
inline constexpr Term direction_bound{"G", "(1+κ)(B + ‖q₀‖) + r̄"};
inline constexpr Term steps{"T", "the steps taken"};
inline constexpr Term start_distance{"d0", "the squared distance to the target at the start"};
inline constexpr Term variance{"variance", "E|g_sample − g|²"};

}  // namespace tdlemma::terms
