#pragma once

#include <cstddef>
#include <functional>

namespace tdlemma {

/// `jobs`, or for 0 or too many the number of cores.
int thread_count(int jobs);

/// Runs work(0) … work(count − 1), starting them in order, on `jobs` threads or, for 0, all cores.
void run_in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace tdlemma
