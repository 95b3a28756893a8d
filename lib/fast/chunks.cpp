#include "fast/chunks.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <numeric>

namespace tdlemma::fast {

constexpr Index operations_per_chunk = Index{1} << 21;
constexpr Index least_tiles_per_chunk = 8;

Chunks::Chunks(const Tiles& tiles, Index rows)
    : tiles_(tiles.count()),
      per_chunk_(
          std::max(least_tiles_per_chunk,
                   operations_per_chunk / ((rows + 8) * (tiles.dimension + 4) * tile_width))),
      size_(count_of(tiles_, per_chunk_)) {}

void Chunks::run_on_threads(const std::function<void(Index, TileRange)>& work,
                            bool backwards) const {
  // Isolated, so that a thread that waits here does not take up another run.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(Index{0}, size(), [&](Index i) {
      const Index chunk = backwards ? size() - 1 - i : i;
      work(chunk, {chunk * per_chunk_, std::min(tiles_, (chunk + 1) * per_chunk_)});
    });
  });
}

double Chunks::sum(const std::function<double(TileRange)>& work) const {
  std::vector<double> parts(size());
  run([&](Index chunk, TileRange range) { parts[chunk] = work(range); });
  return std::accumulate(parts.begin(), parts.end(), 0.0);
}

}  // namespace tdlemma::fast
