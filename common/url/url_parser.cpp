#include "common/url/url_parser.h"

#include <algorithm>
#include <charconv>

#include "common/text.h"
#include "common/url/host.h"
#include "common/url/percent_encoding.h"
#include "common/url/scheme.h"
#include "common/wtf8.h"

namespace bulkhead {
namespace {

std::string_view trim_controls_and_spaces(std::string_view text) {
  const auto is_trimmed = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  while (!text.empty() && is_trimmed(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_trimmed(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

// Cuts `text` at its first `delimiter`, and returns what came after that.
std::optional<std::string_view> take_after(std::string_view& text, char delimiter) {
  const std::size_t at = text.find(delimiter);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view after = text.substr(at + 1);
  text = text.substr(0, at);
  return after;
}

std::string_view before_any(std::string_view text, std::string_view delimiters) {
  return text.substr(0, text.find_first_of(delimiters));
}

// file: URLs treat "C:" and "C|" specially on every platform.
bool is_drive_letter(std::string_view text) {
  return text.size() == 2 && is_ascii_alpha(text[0]) && (text[1] == ':' || text[1] == '|');
}

bool starts_with_drive_letter(std::string_view text) {
  return is_drive_letter(before_any(text.substr(0, 3), "/\\"));
}

// "/C:" for a path that starts with that segment, and otherwise nothing.
std::string_view drive_of(std::string_view path) {
  return !path.empty() && starts_with_drive_letter(path.substr(1)) ? path.substr(0, 3) : std::string_view();
}

bool is_dots(std::string_view segment, std::string_view dots) {
  constexpr std::size_t kLongestSpelling = std::string_view("%2e%2e").size();
  return segment.size() <= kLongestSpelling && percent_decode(segment) == dots;
}

Error url_too_long() {
  return fail("invalid URL: it is longer than {} MiB", kLongestUrl >> 20);
}

}  // namespace

Result<Url> UrlParser::parse(std::string_view input, const Url* base) {
  if (input.size() > kLongestUrl) return url_too_long();
  Url url;
  url.path_.clear();
  url.has_opaque_path_ = false;
  const Status read =
      UrlParser(url).read_url(without_tabs_and_newlines(trim_controls_and_spaces(input)), base);
  if (!read) return fail("invalid URL: {}", read.error().message);
  if (url.href().size() > kLongestUrl) return url_too_long();
  return url;
}

std::string UrlParser::without_tabs_and_newlines(std::string_view text) {
  std::string kept = to_well_formed(std::string(text));
  std::erase_if(kept, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
  return kept;
}

std::optional<std::string> UrlParser::take_scheme(std::string_view& text) {
  const auto is_allowed = [](char c) {
    return is_ascii_alpha(c) || is_ascii_digit(c) || c == '+' || c == '-' || c == '.';
  };
  std::string_view scheme = text;
  const std::optional<std::string_view> rest = take_after(scheme, ':');
  if (!rest || !is_ascii_alpha(text.front()) || !std::ranges::all_of(scheme, is_allowed)) return std::nullopt;
  text = *rest;
  return to_ascii_lower(scheme);
}

UrlParser::HostAndPortText UrlParser::split_host_and_port(std::string_view text) {
  bool inside_brackets = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ':' && !inside_brackets) return {text.substr(0, at), text.substr(at + 1)};
    if (text[at] == '[') inside_brackets = true;
    if (text[at] == ']') inside_brackets = false;
  }
  return {text, std::nullopt};
}

Status UrlParser::read_url(std::string_view text, const Url* base) {
  const std::optional<std::string_view> fragment = take_after(text, '#');
  const std::optional<std::string_view> query = take_after(text, '?');
  const std::optional<std::string> scheme = take_scheme(text);
  if (!scheme && base == nullptr) return fail("it has no scheme");
  url_.scheme_ = scheme ? *scheme : base->scheme_;

  // "http:x" is relative too, if the base has the same special scheme.
  const bool is_relative = !scheme || (base != nullptr && url_.is_special() && base->scheme_ == *scheme);
  Status read;
  if (url_.scheme_ == "file") {
    read = read_file(text, is_relative ? base : nullptr);
  } else if (!is_relative) {
    read = read_absolute(text, query || fragment);
  } else if (!base->has_opaque_path_) {
    read = read_relative(text, *base);
  } else if (text.empty() && !query && fragment) {
    url_ = *base;
  } else {
    return fail("it is relative, and {}: URLs cannot be a base", base->scheme_);
  }

  if (query) read_query(*query);
  if (fragment) read_fragment(*fragment);
  return read;
}

Status UrlParser::read_absolute(std::string_view text, bool more_follows) {
  if (url_.is_special()) return read_authority_and_path(text);
  if (text.starts_with("//")) return read_authority_and_path(text.substr(2));
  if (text.starts_with('/')) {
    read_path(text);
  } else {
    read_opaque_path(text, more_follows);
  }
  return {};
}

Status UrlParser::read_relative(std::string_view text, const Url& base) {
  const bool from_root = take_slash(text);
  if (from_root && take_slash(text)) return read_authority_and_path(text);

  url_ = base.without_fragment();
  if (!from_root && text.empty()) return {};
  url_.query_.reset();
  if (from_root) {
    url_.path_.clear();
  } else {
    shorten_path();
  }
  append_segments(text);
  return {};
}

// https://url.spec.whatwg.org/#file-state
Status UrlParser::read_file(std::string_view text, const Url* base) {
  url_.host_ = "";
  const bool from_root = take_slash(text);
  if (from_root && take_slash(text)) {
    const std::string_view host = before_any(text, slashes());
    if (!is_drive_letter(host)) {
      read_path(text.substr(host.size()));
      return read_host(host);
    }
  } else if (base != nullptr) {
    url_.host_ = base->host_;
    if (!from_root && text.empty()) {
      url_ = base->without_fragment();
      return {};
    }
    if (!starts_with_drive_letter(text)) {
      url_.path_ = from_root ? drive_of(base->path_) : base->path_;
      shorten_path();
    }
  }
  append_segments(text);
  return {};
}

// https://url.spec.whatwg.org/#authority-state
Status UrlParser::read_authority_and_path(std::string_view text) {
  if (url_.is_special()) text.remove_prefix(std::min(text.find_first_not_of(slashes()), text.size()));
  std::string_view authority = before_any(text, slashes());
  read_path(text.substr(authority.size()));

  const std::size_t at_sign = authority.rfind('@');
  const bool has_at_sign = at_sign != std::string_view::npos;
  if (has_at_sign) {
    read_credentials(authority.substr(0, at_sign));
    authority.remove_prefix(at_sign + 1);
  }
  const auto [host, port] = split_host_and_port(authority);
  if (host.empty() && (url_.is_special() || has_at_sign || port)) return fail("it has no host");
  if (Status read = read_host(host); !read) return read;
  return read_port(port.value_or(""));
}

void UrlParser::read_credentials(std::string_view text) {
  url_.password_ = percent_encode(take_after(text, ':').value_or(""), EncodeSet::userinfo);
  url_.username_ = percent_encode(text, EncodeSet::userinfo);
}

Status UrlParser::read_host(std::string_view text) {
  Result<std::string> host = text.empty() ? std::string() : parse_host(text, url_.is_special());
  if (!host) return host.error();
  if (url_.scheme_ == "file" && *host == "localhost") host->clear();
  url_.host_ = std::move(*host);
  return {};
}

Status UrlParser::read_port(std::string_view digits) {
  if (digits.empty()) return {};
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), port);
  if (error != std::errc() || end != digits.end()) return fail("its port is not a number from 0 to 65535");
  url_.port_ = port;
  if (port == default_port(url_.scheme_)) url_.port_.reset();
  return {};
}

// https://url.spec.whatwg.org/#path-start-state
void UrlParser::read_path(std::string_view text) {
  url_.path_.clear();
  if (text.empty() && !url_.is_special()) return;
  take_slash(text);
  append_segments(text);
}

void UrlParser::read_opaque_path(std::string_view text, bool more_follows) {
  url_.has_opaque_path_ = true;
  url_.path_ = percent_encode(text, EncodeSet::c0_control);
  // A bare space would be trimmed if what follows were removed later.
  if (more_follows && url_.path_.ends_with(' ')) url_.path_.replace(url_.path_.size() - 1, 1, "%20");
}

// Departs from the standard, which encodes a query in its document's encoding: here it is always UTF-8.
void UrlParser::read_query(std::string_view text) {
  url_.query_ = percent_encode(text, url_.is_special() ? EncodeSet::special_query : EncodeSet::query);
}

void UrlParser::read_fragment(std::string_view text) {
  url_.fragment_ = percent_encode(text, EncodeSet::fragment);
}

bool UrlParser::take_slash(std::string_view& text) const {
  if (text.empty() || slashes().find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

// https://url.spec.whatwg.org/#path-state
void UrlParser::append_segments(std::string_view text) {
  do {
    const std::string_view segment = before_any(text, slashes());
    text.remove_prefix(segment.size());
    append_segment(segment, text.empty());
  } while (take_slash(text));
}

void UrlParser::append_segment(std::string_view segment, bool is_last) {
  const bool goes_up = is_dots(segment, "..");
  if (goes_up) shorten_path();
  if (goes_up || is_dots(segment, ".")) {
    if (is_last) url_.path_ += '/';
  } else if (url_.path_.empty() && url_.scheme_ == "file" && is_drive_letter(segment)) {
    url_.path_ = {'/', segment[0], ':'};
  } else {
    url_.path_ += '/' + percent_encode(segment, EncodeSet::path);
  }
}

void UrlParser::shorten_path() {
  std::string& path = url_.path_;
  if (path.empty() || (url_.scheme_ == "file" && drive_of(path) == path)) return;
  path.erase(path.rfind('/'));
}

}  // namespace bulkhead
