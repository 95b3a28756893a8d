#pragma once

#include "check/enum_set.hpp"
#include "mdp/backup_kind.hpp"
#include "mdp/problem.hpp"

namespace tdlemma {

/// One instance of a claim, as exact data: a problem, and a choice for each "for all".
/// Whatever the claim does not draw is left empty.
struct Case : Problem {
  BackupKind backup = BackupKind::evaluate;
  Rational lookahead = 1;
  Rational lambda;
  Rational temperature = 1;

  Numbers weighting;  ///< by pair; empty where μ is the stationary law
  Numbers f, g;       ///< functions of pairs

  // Points are given in radii from the centre, so that they follow the ball when it changes.
  Numbers offset;         ///< W = W(0) + B·offset
  Numbers second_offset;  ///< likewise, a second point
  Numbers theta;          ///< θ = linear_radius·theta
  Rational linear_radius = 1;

  Rational step_size = 1;   ///< η
  Rational step_share = 1;  ///< η over the largest step that the claim allows
  Rational steps = 1;       ///< the length of a run
  Rational hollow;          ///< the share of the radius cut out of a ball's middle
  Rational threshold;       ///< τ
  Rational sphere_dimension = 1;
  Rational constant = 1;  ///< any positive constant
};

/// The groups of a Case's fields that a claim can ask for.
enum class Part {
  mdp,
  weighting,
  lookahead,
  lambda,
  temperature,
  functions,
  features,
  network,
  point,
  second_point,
  linear_point,
  step_size,
  step_share,
  steps,
  hollow,
  slab,
  constant
};
using Parts = EnumSet<Part>;

}  // namespace tdlemma
