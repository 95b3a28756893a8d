#include "fast/survey.hpp"

#include <algorithm>

#include "fast/chunks.hpp"

namespace tdlemma::fast {
namespace {

void link_siblings(std::vector<Watched>& list, bool is_sorted) {
  if (!is_sorted) std::ranges::stable_sort(list, {}, &Watched::neuron);
  for (std::size_t i = 1; i < list.size(); ++i) {
    list[i].rank =
        static_cast<std::int16_t>(list[i].neuron == list[i - 1].neuron ? list[i - 1].rank + 1 : 0);
  }
  for (std::size_t i = list.size(); i-- > 0;) {
    const bool is_last = i + 1 == list.size() || list[i + 1].rank == 0;
    list[i].siblings = static_cast<std::int16_t>(is_last ? list[i].rank + 1 : list[i + 1].siblings);
  }
}

}  // namespace

Survey survey(const Tiles& tiles, const ScanRequest& request) {
  const Chunks chunks(tiles, tiles.pairs);
  std::vector<ScanResult> parts(chunks.size());
  chunks.run([&](Index chunk, TileRange range) {
    parts[chunk] = scan(tiles, range, request);
    parts[chunk].watched.shrink_to_fit();
    link_siblings(parts[chunk].watched, tiles.words() == 1);
  });
  Survey whole{{std::vector<double>(tiles.pairs), std::vector<double>(tiles.pairs)}};
  for (ScanResult& part : parts) {
    for (Index x = 0; x < tiles.pairs; ++x) {
      whole.initial_values[x] += part.initial_values[x];
      whole.moved_values[x] += part.moved_values[x];
    }
    whole.squared_distance += part.squared_distance;
    whole.largest_squared_move = std::max(whole.largest_squared_move, part.largest_squared_move);
    whole.has_overflowed = whole.has_overflowed || part.has_overflowed;
    whole.lists.push_back(std::move(part.watched));
  }
  return whole;
}

}  // namespace tdlemma::fast
