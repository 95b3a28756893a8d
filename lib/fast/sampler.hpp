#pragma once

#include <vector>

#include "fast/training.hpp"

namespace tdlemma {

/// The stream of samples. Each x is drawn from μ, or for Markov sampling only the first: after it
/// the chain is followed, with restarts.
class Sampler {
 public:
  Sampler(const Task<double>& task, Sampling sampling, std::uint64_t seed);

  Transition next();

 private:
  /// Walker's alias method, on one random number.
  class Law {
   public:
    explicit Law(const Vector<double>& weights);
    Index draw(Random& random) const;

   private:
    struct Cell {
      double threshold;
      std::array<std::int32_t, 2> outcomes;
    };
    std::vector<Cell> cells_;
  };

  Index pair_at(Index state) {
    return state * actions_ + (actions_ == 1 ? 0 : policies_[state].draw(random_));
  }

  Random random_;
  bool is_markov_;
  Index actions_;
  Law mu_;
  Law start_;
  std::vector<Law> successors_;  ///< by pair; the outcome after the last state is the episode's end
  std::vector<Law> policies_;
  Index pair_;
};

}  // namespace tdlemma
