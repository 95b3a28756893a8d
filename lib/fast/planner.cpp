#include "fast/planner.hpp"

#include <algorithm>
#include <utility>

namespace tdlemma::fast {

constexpr double listing_cost = 15;
constexpr Index most_tracked_pairs = 8192;  // two n×n matrices then take 1 GB

Planner::Planner(const Tiles& tiles, Index rows, bool is_sampled, double step_size,
                 bool always_track)
    : width_(static_cast<double>(tiles.width)), always_track_(always_track) {
  const auto n = static_cast<double>(tiles.pairs);
  const auto d = static_cast<double>(tiles.dimension);
  const auto m = static_cast<double>(tiles.count() * tile_width);
  const auto pass = [&](double inputs) { return m * (inputs * (d + 4) / 45 + d / 6) + 30; };
  dense_cost_ = is_sampled ? pass(static_cast<double>(rows) + 4) : 2 * pass(n);
  step_cost_ =
      40 + (is_sampled ? n * (n > 400 ? 4 : 1.2) : n * 12 + n * n * (n > 400 ? 0.4 : 0.15));
  epoch_cost_ = 4.5 * pass(n) + 60 * n + 1000;
  look_cost_ = 8 + n / 12;
  setup_cost_ = n * n * (4 + d / 4) + n * m * look_cost_ / 4;
  scan_cost_ = 0.1 * static_cast<double>(rows) / n;
  most_watched_ = std::min(m * std::clamp(n / 4, 0.5, 6.0), std::max(m * d / 32, 3e5));
  // First guesses, for W(0) drawn from N(0, I/d) and errors of about 1.
  density_ = 0.8 * n * m * std::sqrt(d);
  speed_ = step_size / std::sqrt(m * d);
  if (tiles.pairs > most_tracked_pairs) waiting_ = INT64_MAX;
}

/// Of one watched gate at each step: its alarm is checked, and its neuron's flips update it.
double Planner::watching_cost() const { return scan_cost_ + looks_ / width_; }

double Planner::tracked_cost(double band) const {
  const double watched = density_ * band;
  return step_cost_ + looks_ * look_cost_ + watched * watching_cost() +
         (epoch_cost_ + watched * listing_cost) * speed_ / band;
}

std::optional<Planner::Plan> Planner::plan(Index steps_left) {
  if (waiting_ > 0 && !always_track_) {
    --waiting_;
    return std::nullopt;
  }
  const auto left = static_cast<double>(steps_left);
  const double best = std::sqrt(epoch_cost_ * speed_ / (density_ * watching_cost()));
  const double band = std::min({best, most_watched_ / density_, 1.5 * speed_ * left});
  // The speed and the looks are known only from tracking, so it is tried again now and then.
  const double cost =
      std::exchange(is_due_for_trial_, false) ? 1.5 * step_cost_ : tracked_cost(band);
  if (!always_track_ && cost + (setup_cost_ + epoch_cost_) / left >= dense_cost_) {
    wait();
    return std::nullopt;
  }
  setup_cost_ = 0;
  const double steps = std::fmin(3 * band / speed_, left);  // the first is NaN if nothing moves
  return Plan{band, static_cast<Index>(2 * most_watched_) + 64 * tile_width,
              static_cast<Index>(steps) + 1};
}

void Planner::wait() {
  patience_ = std::min(4 * patience_, 4096.0);
  waiting_ = static_cast<Index>(patience_ * (1 + (epoch_cost_ + setup_cost_) / dense_cost_));
  is_due_for_trial_ = true;
}

void Planner::learn(const Plan& plan, const Tracker::Epoch& epoch) {
  if (epoch.steps == 0) return;
  const auto steps = static_cast<double>(epoch.steps);
  speed_ = std::clamp(epoch.reached / steps, std::max(speed_ / 16, 1e-100), 1e100);
  density_ = static_cast<double>(epoch.watched + 1) / plan.band;
  looks_ = static_cast<double>(epoch.looks) / steps;
}

void Planner::learn_overflow() {
  density_ *= 4;
  wait();
}

}  // namespace tdlemma::fast
