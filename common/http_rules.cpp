#include "common/http_rules.h"

#include <algorithm>

#include "common/mime_type.h"
#include "common/text.h"

namespace bulkhead {
namespace {

constexpr std::size_t kLongestSafelistedValue = 128;

// Chromium also keeps User-Agent to itself.
constexpr std::string_view kForbiddenHeaders =
    "accept-charset accept-encoding access-control-request-headers access-control-request-method connection "
    "content-length cookie cookie2 date dnt expect host keep-alive origin referer set-cookie te trailer "
    "transfer-encoding upgrade user-agent via";

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::any_of(split(words),
                             [&](std::string_view each) { return equals_ignoring_case(each, word); });
}

bool has_only_alphanumerics_and(std::string_view others, std::string_view text) {
  return std::ranges::all_of(text, [&](char c) {
    return is_ascii_alpha(c) || is_ascii_digit(c) || others.find(c) != std::string_view::npos;
  });
}

bool is_cors_unsafe_byte(unsigned char byte) {
  constexpr std::string_view kUnsafe = "\"():<>?@[\\]{}\x7f";
  return (byte < ' ' && byte != '\t') || kUnsafe.find(static_cast<char>(byte)) != std::string_view::npos;
}

}  // namespace

bool is_http_token(std::string_view text) {
  return !text.empty() && has_only_alphanumerics_and("!#$%&'*+-.^_`|~", text);
}

bool is_header_value(std::string_view text) {
  return std::ranges::none_of(text, [](char c) { return c == '\0' || c == '\r' || c == '\n'; });
}

std::string_view trim_http_whitespace(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kHttpWhitespace), text.size()));
  return text.substr(0, text.find_last_not_of(kHttpWhitespace) + 1);
}

std::vector<std::string_view> split_header_value(std::string_view value) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < value.size(); ++at) {
    if (is_quoted && value[at] == '\\') {
      ++at;
    } else if (value[at] == '"') {
      is_quoted = !is_quoted;
    } else if (value[at] == ',' && !is_quoted) {
      items.push_back(trim_http_whitespace(value.substr(start, at - start)));
      start = at + 1;
    }
  }
  items.push_back(trim_http_whitespace(value.substr(start)));
  return items;
}

bool is_forbidden_method(std::string_view method) {
  return is_among(method, "CONNECT TRACE TRACK");
}

bool is_cors_safelisted_method(std::string_view method) {
  return method == "GET" || method == "HEAD" || method == "POST";
}

std::string normalize_method(std::string_view method) {
  return is_among(method, "DELETE GET HEAD OPTIONS POST PUT") ? to_ascii_upper(method) : std::string(method);
}

bool is_forbidden_request_header(std::string_view name, std::string_view value) {
  if (is_among(name, "x-http-method x-http-method-override x-method-override")) {
    return std::ranges::any_of(split(value, ", \t"), is_forbidden_method);
  }
  const std::string lower = to_ascii_lower(name);
  return lower.starts_with("proxy-") || lower.starts_with("sec-") || is_among(name, kForbiddenHeaders);
}

// Departs from the standard, which also lets a simple Range header through.
bool is_cors_safelisted_header(std::string_view name, std::string_view value) {
  if (value.size() > kLongestSafelistedValue) return false;
  if (is_among(name, "accept-language content-language")) return has_only_alphanumerics_and(" *,-.;=", value);
  if (std::ranges::any_of(value, is_cors_unsafe_byte)) return false;
  if (!equals_ignoring_case(name, "content-type")) return equals_ignoring_case(name, "accept");
  const std::optional<MimeType> type = MimeType::parse(value);
  return type &&
         is_among(type->essence(), "application/x-www-form-urlencoded multipart/form-data text/plain");
}

bool is_set_cookie_header(std::string_view name) {
  return equals_ignoring_case(name, "set-cookie") || equals_ignoring_case(name, "set-cookie2");
}

bool is_redirect_status(int status) {
  return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

bool is_null_body_status(int status) {
  return status == 101 || status == 103 || status == 204 || status == 205 || status == 304;
}

}  // namespace bulkhead
