#pragma once
// Users' text stays text, in each language that reports are written in.

#include <string>
#include <string_view>

namespace tdlemma {

/// For XML, SVG and HTML, in content and in quoted attributes.
std::string escape_xml(std::string_view text);
/// For one line of Markdown, in a table's cell or outside one.
std::string escape_markdown(std::string_view text);
/// For pdfLaTeX with no packages. A character beyond ASCII becomes "?".
std::string escape_latex(std::string_view text);
std::string shell_word(std::string_view word);
/// Letters, digits, dots and dashes alone, so that it stays within its folder.
std::string file_name(std::string_view text);

}  // namespace tdlemma
