#pragma once

#include <functional>

#include "fast/tiles.hpp"

namespace tdlemma::fast {

/// Splits a pass over the tiles into pieces worth a thread. The pieces depend on the sizes alone,
/// so sums over them come out the same on any number of threads.
class Chunks {
 public:
  Chunks(const Tiles& tiles, Index rows);

  Index size() const { return size_; }

  template <class Work>
  void run(Work work, bool backwards = false) const {
    if (size() == 1) {
      work(0, TileRange{0, tiles_});
    } else {
      run_on_threads(work, backwards);
    }
  }

  double sum(const std::function<double(TileRange)>& work) const;

 private:
  void run_on_threads(const std::function<void(Index, TileRange)>& work, bool backwards) const;

  Index tiles_;
  Index per_chunk_;
  Index size_;
};

}  // namespace tdlemma::fast
