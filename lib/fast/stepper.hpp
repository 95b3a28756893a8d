#pragma once

#include "fast/model.hpp"

namespace tdlemma::fast {

/// The most pairs that one step evaluates.
Index rows_per_step(const Task<double>& task, Sampling sampling);

/// Something that takes TD steps on a model, as many as it is asked for.
using Stepper = std::function<void(Model&, std::int64_t)>;

/// The task must outlive it.
Stepper make_stepper(const Task<double>& task, const Schedule& schedule);

}  // namespace tdlemma::fast
