#pragma once

#include "fast/tile_kernels.hpp"

namespace tdlemma::fast {

/// `scan` over the whole network. The watched gates stay in the lists that the chunks made.
struct Survey : ScanResult {
  std::vector<std::vector<Watched>> lists;
};

Survey survey(const Tiles& tiles, const ScanRequest& request);

}  // namespace tdlemma::fast
