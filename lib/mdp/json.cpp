#include "mdp/json.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mdp/input_error.hpp"

namespace tdlemma {
namespace {

constexpr std::size_t deepest_nesting = 32;
constexpr std::size_t most_keys = 1000;

class ExactBuilder : public Json::json_sax_t {
 public:
  ExactBuilder(Json& root, std::string source) : slot_(&root), source_(std::move(source)) {}

  bool null() override { return put(nullptr); }
  bool boolean(bool value) override { return put(value); }
  bool number_integer(number_integer_t value) override { return put(value); }
  bool number_unsigned(number_unsigned_t value) override { return put(value); }
  bool number_float(number_float_t /*rounded*/, const string_t& text) override { return put(text); }
  bool string(string_t& text) override { return put(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    open_.pop_back();
    return true;
  }
  bool key(string_t& name) override {
    if (open_.back()->contains(name)) fail(fmt::format("{} is given twice", quoted_excerpt(name)));
    if (open_.back()->size() == most_keys) fail("an object has more than 1000 keys");
    slot_ = &(*open_.back())[name];
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view message = error.what();
    fail(message.substr(message.find("] ") + 2, 300));
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", source_, cause));
  }
  bool put(Json value) {
    if (!open_.empty() && open_.back()->is_array()) slot_ = &open_.back()->emplace_back();
    *slot_ = std::move(value);
    return true;
  }
  bool open(Json container) {
    if (open_.size() == deepest_nesting) fail("nested more than 32 deep");
    put(std::move(container));
    open_.push_back(slot_);
    return true;
  }

  Json* slot_;
  std::vector<Json*> open_;
  std::string source_;
};

std::optional<Rational> number_in(const Json& value) {
  if (value.is_string()) return Rational::parse(value.get_ref<const std::string&>());
  if (value == 0) return Rational();
  return value.is_number() ? Rational::parse(value.dump()) : std::nullopt;
}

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

Json parse_exact_json(std::string_view text, const std::string& source) {
  Json root;
  ExactBuilder builder(root, source);
  Json::sax_parse(text, &builder);
  return root;
}

void JsonPlace::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}: {}{}{}", source_, path_, path_.empty() ? "" : ": ", cause));
}

std::optional<JsonPlace> JsonPlace::find(const std::string& key) const {
  if (!value_->is_object()) fail("expected an object, {...}");
  const auto item = value_->find(key);
  if (item == value_->end() || item->is_null()) return std::nullopt;
  JsonPlace child(*item, source_);
  child.path_ = path_.empty() ? key : fmt::format("{}.{}", path_, key);
  return child;
}

JsonPlace JsonPlace::operator[](const std::string& key) const {
  if (auto child = find(key)) return *child;
  fail(fmt::format("\"{}\" is missing", key));
}

JsonPlace JsonPlace::operator[](int index) const {
  size(index + 1);
  JsonPlace child((*value_)[index], source_);
  child.path_ = fmt::format("{}[{}]", path_, index);
  return child;
}

void JsonPlace::allow_keys(const std::vector<std::string>& keys) const {
  if (!value_->is_object()) fail("expected an object, {...}");
  for (const auto& item : value_->items()) {
    if (std::ranges::count(keys, item.key()) == 0) fail(unknown_name("key", item.key(), keys));
  }
}

void JsonPlace::expect_format(std::string_view format) const {
  const JsonPlace given = (*this)["format"];
  if (given.text() != format) {
    given.fail(fmt::format("expected \"{}\", found {}", format, quoted_excerpt(given.text())));
  }
}

int JsonPlace::size(int least) const {
  if (!value_->is_array()) fail("expected an array, [...]");
  if (std::ssize(*value_) < least) fail("the array is empty");
  return static_cast<int>(value_->size());
}

std::string JsonPlace::text() const {
  if (!value_->is_string()) fail("expected a string");
  return value_->get<std::string>();
}

Rational JsonPlace::number() const {
  if (auto value = number_in(*value_)) return *value;
  if (!value_->is_string()) fail(fmt::format("expected a number, found {}", value_->type_name()));
  fail(fmt::format("{} is not a number such as 0.25, 1e-6 or \"1/3\" with an exponent within 400",
                   quoted_excerpt(text())));
}

Numbers JsonPlace::numbers(const std::vector<Extent>& shape) const {
  Numbers out;
  collect(shape, out);
  return out;
}

void JsonPlace::collect(std::span<const Extent> shape, Numbers& out) const {
  if (shape.empty()) {
    out.push_back(number());
    return;
  }
  const auto [length, unit] = shape.front();
  if (size(0) != length) {
    fail(fmt::format("has length {}, but needs {}: one for each {}", size(0), length, unit));
  }
  for (int i = 0; i < length; ++i) {
    // A place costs more than a number, so one is made only to go deeper or to report a mistake.
    if (auto value = shape.size() == 1 ? number_in((*value_)[i]) : std::nullopt) {
      out.push_back(std::move(*value));
    } else {
      (*this)[i].collect(shape.subspan(1), out);
    }
  }
}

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
