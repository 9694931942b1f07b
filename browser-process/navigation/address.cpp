#include "browser-process/navigation/address.h"

#include <algorithm>
#include <cstdlib>

#include "browser-process/navigation/navigation_policy.h"
#include "common/text.h"
#include "common/url/file_url.h"

namespace bulkhead {
namespace {

namespace fs = std::filesystem;

std::string_view before_any(std::string_view text, std::string_view stops) {
  return text.substr(0, text.find_first_of(stops));
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_explicit_path(std::string_view text) {
  const std::string_view first = before_any(text, "/");
  return first.empty() || first == "." || first == ".." || first == "~";
}

// In "localhost:8000" a port follows the colon, and what precedes it is a host.
bool has_scheme(std::string_view text) {
  const std::string_view scheme = before_any(text, ":");
  const auto is_scheme_character = [](char c) {
    return is_ascii_alpha(c) || is_ascii_digit(c) || c == '+' || c == '-' || c == '.';
  };
  if (scheme.size() == text.size() || !is_ascii_alpha(text[0])) return false;
  const std::string_view port = before_any(text.substr(scheme.size() + 1), "/?#");
  return std::ranges::all_of(scheme, is_scheme_character) &&
         (port.empty() || !std::ranges::all_of(port, is_ascii_digit));
}

bool looks_like_relative_path(std::string_view text) {
  const std::string first = to_ascii_lower(before_any(text, "/?#"));
  if (first.ends_with(".html") || first.ends_with(".htm") || names_script(first)) return true;
  const bool could_be_host = first == "localhost" || first.find_first_of(".:") != std::string::npos;
  return !could_be_host && text.substr(first.size()).starts_with('/');
}

fs::path resolve(std::string_view path, const fs::path& folder) {
  const char* home = std::getenv("HOME");
  if (home != nullptr && path.starts_with("~/")) return folder / home / path.substr(2);
  return folder / path;
}

Result<Url> interpret(std::string_view text, const fs::path& folder) {
  if (is_explicit_path(text) || is_file(folder / text)) return parse_file_address(text, folder);
  if (has_scheme(text)) return Url::parse(text);
  if (is_file(folder / before_any(text, "?#")) || looks_like_relative_path(text)) {
    return parse_file_address(text, folder);
  }
  return Url::parse(fmt::format("http://{}", text));
}

}  // namespace

Result<Url> parse_address(std::string_view typed, const fs::path& folder) {
  constexpr std::size_t kLongestQuote = 200;  // The error stays one readable line.
  const std::string_view text = trim(typed);
  if (text.empty()) return fail("the address is empty");

  Result<Url> url = interpret(text, folder);
  const Status loadable = url ? check_loadable(*url) : url.error();
  if (loadable) return url;
  return fail("cannot open \"{}{}\": {}", text.substr(0, kLongestQuote),
              text.size() > kLongestQuote ? "..." : "", loadable.error().message);
}

Result<Url> parse_file_address(std::string_view typed, const fs::path& folder) {
  const std::string_view path = is_file(resolve(typed, folder)) ? typed : before_any(typed, "?#");
  Result<Url> file = file_url_from_path(resolve(path, folder).lexically_normal());
  if (!file || path.size() == typed.size()) return file;
  return Url::parse(typed.substr(path.size()), *file);
}

bool names_script(std::string_view path) {
  return path.ends_with(".js") || path.ends_with(".mjs") || path.ends_with(".cjs");
}

}  // namespace bulkhead
