#include "cli/checkpoint.hpp"

#include <fmt/format.h>

#include "io/files.hpp"
#include "reports/escape.hpp"

namespace tdlemma {

Checkpoint::Checkpoint(const std::filesystem::path& out, const std::string& run,
                       std::optional<Shard> shard)
    : folder_(out /
              fmt::format("unfinished-{}{}", run,
                          shard ? fmt::format("-{}-of-{}", shard->index, shard->count) : "")) {}

std::vector<ClaimResult> Checkpoint::load() const {
  std::vector<ClaimResult> claims;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, absent)) {
    if (entry.path().extension() != ".json") continue;
    for (ClaimResult& claim : parse_results(read_file(entry.path()), entry.path().string()).claims)
      claims.push_back(std::move(claim));
  }
  return claims;
}

void Checkpoint::keep(const ClaimResult& claim) const {
  write_files({{folder_ / (file_name(claim.id) + ".json"),
                results_to_json({.command = "verify", .claims = {claim}})}});
}

void Checkpoint::discard() const {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

}  // namespace tdlemma
