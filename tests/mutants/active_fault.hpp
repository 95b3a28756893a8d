#pragma once

#include <string_view>

namespace tdlemma {

/// The one fault of faults.cmake that is switched on, if any.
inline std::string_view active_fault;

}  // namespace tdlemma
