#pragma once

namespace tdlemma {

/// FLINT and GMP cannot throw, and would abort. This has them call `end`, which must not return.
void on_exhausted_memory(void (*end)());

}  // namespace tdlemma
