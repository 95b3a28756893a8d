#include <map>

#include "check/witness.hpp"

namespace tdlemma {
namespace {

std::map<std::string_view, std::string_view>& store() {
  static std::map<std::string_view, std::string_view> texts;
  return texts;
}

}  // namespace

bool store_witness(std::string_view name, std::string_view text) {
  return store().emplace(name, text).second;
}

std::vector<Case> stored_witnesses(const Question& question) {
  std::vector<Case> cases;
  for (const auto& [name, text] : store()) {
    if (!name.starts_with(question.claim().id + '.')) continue;
    Replay stored = parse_witness(text, std::string(name));
    if (&stored.question.claim() == &question.claim() &&
        stored.question.variant() == question.variant()) {
      cases.push_back(std::move(stored.subject));
    }
  }
  return cases;
}

}  // namespace tdlemma
