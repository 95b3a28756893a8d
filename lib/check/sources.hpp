#pragma once

#include <string>

namespace tdlemma::sources {

inline std::string geometry_post(const char* section) {
  return std::string("“Linear TD vs Neural TD: A Tale of Two Geometries” (blog post), §") + section;
}

/// It summarises Cai, Yang, Lee and Wang, arXiv:1905.10027.
inline std::string neural_post(const char* section) {
  return std::string("“Why Do Neural TD Converge?” (sreejeetm1729.github.io/posts/neural_td), §") +
         section;
}

inline std::string bhandari(const char* theorem) {
  return std::string("Bhandari, Russo and Singal, arXiv:1806.02450v2, Theorem ") + theorem;
}

inline std::string derived_here() { return "Derived for tdlemma; see docs/mathematics.md"; }

}  // namespace tdlemma::sources
