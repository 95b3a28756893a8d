#include "io/json.hpp"

namespace tdlemma {
namespace {

void append_readable(const Json& value, const std::string& indent, std::string& out) {
  if (!value.is_structured()) {
    out += value.dump(-1, ' ', false, Json::error_handler_t::replace);
    return;
  }
  const bool flat = value.empty() || (value.is_array() && !value.front().is_structured());
  const std::string inner = indent + "  ";
  out += value.is_array() ? '[' : '{';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) out += flat ? ", " : ",";
    if (!flat) out.append("\n").append(inner);
    if (value.is_object()) {
      append_readable(item.key(), inner, out);
      out += ": ";
    }
    append_readable(*item, inner, out);
  }
  if (!flat) out.append("\n").append(indent);
  out += value.is_array() ? ']' : '}';
}

}  // namespace

Json exact_json(std::span<const Rational> entries, std::span<const Extent> shape) {
  if (shape.empty()) {
    const Rational& x = entries.front();
    return x.is_integer() && x.height() <= 53 ? Json(std::llround(x.approx())) : Json(x.text());
  }
  const std::size_t stride = entries.size() / shape.front().length;
  Json array = Json::array();
  for (std::size_t at = 0; at < entries.size(); at += stride) {
    array.push_back(exact_json(entries.subspan(at, stride), shape.subspan(1)));
  }
  return array;
}

std::string readable_json(const Json& value) {
  std::string out;
  append_readable(value, "", out);
  return out + '\n';
}

}  // namespace tdlemma
