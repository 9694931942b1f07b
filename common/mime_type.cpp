#include "common/mime_type.h"

#include <algorithm>
#include <array>

#include "common/http_rules.h"
#include "common/text.h"

namespace bulkhead {
namespace {

constexpr auto kJavaScriptTypes = std::to_array<std::string_view>({
    "application/ecmascript",
    "application/javascript",
    "application/x-ecmascript",
    "application/x-javascript",
    "text/ecmascript",
    "text/javascript",
    "text/javascript1.0",
    "text/javascript1.1",
    "text/javascript1.2",
    "text/javascript1.3",
    "text/javascript1.4",
    "text/javascript1.5",
    "text/jscript",
    "text/livescript",
    "text/x-ecmascript",
    "text/x-javascript",
});

constexpr auto kTypesByExtension = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".apng", "image/apng"},
    {".avif", "image/avif"},
    {".bmp", "image/bmp"},
    {".cjs", "text/javascript"},
    {".css", "text/css"},
    {".csv", "text/csv"},
    {".gif", "image/gif"},
    {".htm", "text/html"},
    {".html", "text/html"},
    {".ico", "image/x-icon"},
    {".jfif", "image/jpeg"},
    {".jpeg", "image/jpeg"},
    {".jpg", "image/jpeg"},
    {".js", "text/javascript"},
    {".json", "application/json"},
    {".md", "text/markdown"},
    {".mjs", "text/javascript"},
    {".otf", "font/otf"},
    {".pdf", "application/pdf"},
    {".png", "image/png"},
    {".svg", "image/svg+xml"},
    {".ttc", "font/collection"},
    {".ttf", "font/ttf"},
    {".txt", "text/plain"},
    {".wasm", "application/wasm"},
    {".webp", "image/webp"},
    {".woff", "font/woff"},
    {".woff2", "font/woff2"},
    {".xhtml", "application/xhtml+xml"},
    {".xml", "text/xml"},
});

bool is_quotable(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c == '\t' || (c >= ' ' && c != 0x7f); });
}

std::string_view without_leading_space(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(kHttpWhitespace), text.size()));
}

std::string_view without_trailing_space(std::string_view text) {
  return text.substr(0, text.find_last_not_of(kHttpWhitespace) + 1);
}

// Removes and returns what comes before the first of `delimiters`.
std::string_view take_until(std::string_view& text, std::string_view delimiters) {
  const std::string_view taken = text.substr(0, text.find_first_of(delimiters));
  text.remove_prefix(taken.size());
  return taken;
}

bool take_character(std::string_view& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

// Leaves `text` at the semicolon before the next parameter, or empty.
std::optional<std::string> take_parameter_value(std::string_view& text) {
  if (!take_character(text, '"')) {
    const std::string_view bare = without_trailing_space(take_until(text, ";"));
    return bare.empty() ? std::nullopt : std::optional<std::string>(bare);
  }
  std::string value(take_until(text, "\"\\"));
  while (take_character(text, '\\')) {
    const char escaped = text.empty() ? '\\' : text.front();
    take_character(text, escaped);
    value += escaped;
    value += take_until(text, "\"\\");
  }
  take_until(text, ";");
  return value;
}

std::string quote_if_needed(std::string_view value) {
  if (is_http_token(value)) return std::string(value);
  std::string quoted = "\"";
  for (const char c : value) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

}  // namespace

// https://mimesniff.spec.whatwg.org/#parse-a-mime-type
std::optional<MimeType> MimeType::parse(std::string_view text) {
  text = without_leading_space(without_trailing_space(text));
  const std::string_view essence = without_trailing_space(take_until(text, ";"));
  std::string_view subtype = essence;
  if (!is_http_token(take_until(subtype, "/")) || !take_character(subtype, '/') || !is_http_token(subtype)) {
    return std::nullopt;
  }

  MimeType type;
  type.essence_ = to_ascii_lower(essence);
  while (take_character(text, ';') && type.parameters_.size() < kMostParameters) {
    text = without_leading_space(text);
    std::string name = to_ascii_lower(take_until(text, ";="));
    if (!take_character(text, '=')) continue;
    std::optional<std::string> value = take_parameter_value(text);
    if (value && is_http_token(name) && is_quotable(*value) && !type.parameter(name)) {
      type.parameters_.emplace_back(std::move(name), std::move(*value));
    }
  }
  return type;
}

// https://fetch.spec.whatwg.org/#concept-header-extract-mime-type
std::optional<MimeType> MimeType::extract(std::string_view header_value) {
  std::optional<MimeType> last;
  std::optional<std::string> charset;
  for (const std::string_view item : split_header_value(header_value)) {
    std::optional<MimeType> type = parse(item);
    if (!type || type->essence_ == "*/*") continue;
    if (!last || last->essence_ != type->essence_) {
      charset = type->parameter("charset");
    } else if (charset && !type->parameter("charset")) {
      type->parameters_.emplace_back("charset", *charset);
    }
    last = std::move(type);
  }
  return last;
}

std::optional<std::string> MimeType::parameter(std::string_view lower_case_name) const {
  for (const auto& [name, value] : parameters_) {
    if (name == lower_case_name) return value;
  }
  return std::nullopt;
}

std::string MimeType::serialize() const {
  std::string text = essence_;
  for (const auto& [name, value] : parameters_) {
    text += ';' + name + '=' + quote_if_needed(value);
  }
  return text;
}

bool MimeType::is_html() const {
  return essence_ == "text/html";
}

bool MimeType::is_xml() const {
  return essence_ == "text/xml" || essence_ == "application/xml" || essence_.ends_with("+xml");
}

bool MimeType::is_javascript() const {
  return std::ranges::find(kJavaScriptTypes, essence_) != kJavaScriptTypes.end();
}

bool MimeType::is_json() const {
  return essence_ == "application/json" || essence_ == "text/json" || essence_.ends_with("+json");
}

std::string_view mime_type_for_path(std::string_view path) {
  const std::string lower = to_ascii_lower(path);
  for (const auto& [extension, type] : kTypesByExtension) {
    if (lower.ends_with(extension)) return type;
  }
  return kUnknownMimeType;
}

}  // namespace bulkhead
