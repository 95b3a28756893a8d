#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tdlemma {

/// Something that the user gave is wrong. The message names the file, the place and the cause.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `unknown KIND "name"; did you mean "nearest"?`
std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known);

/// The user's text in quotes, cut short and with control characters escaped, for a message.
std::string quoted_excerpt(std::string_view text);

}  // namespace tdlemma
