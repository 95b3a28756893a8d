#pragma once
// Text that the build compiles in, from reports/page and from KaTeX.

namespace tdlemma::assets {

extern const char* const page;
extern const char* const style;
extern const char* const katex_script;
extern const char* const katex_style;  ///< with its fonts inline

}  // namespace tdlemma::assets
