#pragma once

#include "mdp/problem.hpp"
#include "numeric/random.hpp"

namespace tdlemma {

enum class Family { dense, garnet, cycle, near_reducible, deterministic, transient, episodic };

/// Weights from 1 to `most`.
Numbers draw_weights(Random& random, int count, int most);

/// Fills in the transitions, the start law and the terminal states, for the problem's sizes.
void draw_dynamics(Random& random, Family family, Problem& problem);

}  // namespace tdlemma
