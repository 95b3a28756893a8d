#include "numeric/memory.hpp"

#include <cstdlib>

#include "numeric/flint.hpp"

namespace tdlemma {
namespace {

void (*end_program)() = nullptr;

void* checked(void* block) {
  if (block == nullptr) end_program();
  return block;
}

void* allocate(std::size_t size) { return checked(std::malloc(size + (size == 0 ? 1 : 0))); }
void* reallocate(void* block, std::size_t size) {
  return checked(std::realloc(block, size + (size == 0 ? 1 : 0)));
}

}  // namespace

void on_exhausted_memory(void (*end)()) {
  end_program = end;
  __flint_set_memory_functions(
      allocate,
      [](std::size_t count, std::size_t size) { return checked(std::calloc(count, size)); },
      reallocate, std::free);
  mp_set_memory_functions(
      allocate, [](void* block, std::size_t, std::size_t size) { return reallocate(block, size); },
      nullptr);
}

}  // namespace tdlemma
