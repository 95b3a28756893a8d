#include "check/families.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace tdlemma {
namespace {

constexpr int heaviest = 16;

void draw_row(Random& random, Family family, int state, std::span<Rational> row) {
  const int last = static_cast<int>(row.size()) - 1;
  const auto weight = [&] { return random.between(1, heaviest); };
  switch (family) {
    case Family::dense:
    case Family::episodic: std::ranges::generate(row, weight); break;
    case Family::garnet:  // a few successors at random (Archibald, McKinnon and Thomas, 1995)
      for (int branch = 0; branch < 3; ++branch) row[random.between(0, last)] = weight();
      break;
    case Family::cycle: row[state == last ? 0 : state + 1] = 1; break;
    case Family::deterministic: row[random.between(0, last)] = 1; break;
    case Family::near_reducible: {  // the even and the odd states, with a faint leak between them
      const int stay = random.pick(std::array{10'000, 1'000'000, 100'000'000});
      for (int to = 0; to <= last; ++to) row[to] = (to - state) % 2 == 0 ? weight() * stay : 1;
      break;
    }
    case Family::transient:  // nothing returns to the first half
      std::ranges::generate(row.subspan(std::min(state, (last + 1) / 2)), weight);
      break;
  }
}

}  // namespace

Numbers draw_weights(Random& random, int count, int most) {
  Numbers weights(count);
  for (Rational& weight : weights) weight = random.between(1, most);
  return weights;
}

void draw_dynamics(Random& random, Family family, Problem& problem) {
  const auto states = static_cast<std::size_t>(problem.states);
  problem.transitions.assign(problem.pairs() * states, 0);
  for (int x = 0; x < problem.pairs(); ++x) {
    draw_row(random, family, x / problem.actions,
             std::span(problem.transitions).subspan(x * states, states));
  }
  problem.start = draw_weights(random, problem.states, 4);
  problem.terminal.assign(states, 0);
  if (family == Family::episodic && states > 1) {
    problem.terminal.back() = 1;
    problem.start.back() = 0;
  }
}

}  // namespace tdlemma
