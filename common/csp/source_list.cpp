#include "common/csp/source_list.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "common/text.h"
#include "common/url/percent_encoding.h"

namespace bulkhead::csp {
namespace {

constexpr std::pair<std::string_view, Keyword> kKeywords[] = {{"self", Keyword::self},
                                                              {"unsafe-inline", Keyword::unsafe_inline},
                                                              {"unsafe-eval", Keyword::unsafe_eval},
                                                              {"wasm-unsafe-eval", Keyword::wasm_unsafe_eval},
                                                              {"unsafe-hashes", Keyword::unsafe_hashes},
                                                              {"strict-dynamic", Keyword::strict_dynamic},
                                                              {"report-sample", Keyword::report_sample}};

bool is_scheme(std::string_view text) {
  return !text.empty() && is_ascii_alpha(text.front()) && std::ranges::all_of(text, [](char c) {
    return is_ascii_alpha(c) || is_ascii_digit(c) || c == '+' || c == '-' || c == '.';
  });
}

bool is_host_pattern(std::string_view text) {
  if (text == "*") return true;
  if (text.starts_with("*.")) text.remove_prefix(2);
  if (text.empty() || text.starts_with('.') || text.find("..") != std::string_view::npos) return false;
  return std::ranges::all_of(
      text, [](char c) { return is_ascii_alpha(c) || is_ascii_digit(c) || c == '-' || c == '.'; });
}

// https://w3c.github.io/webappsec-csp/#match-schemes. A pattern also allows its secure counterpart.
bool scheme_matches(std::string_view pattern, std::string_view scheme) {
  return pattern == scheme || (pattern == "http" && scheme == "https") ||
         (pattern == "ws" && scheme == "wss");
}

bool host_matches(std::string_view pattern, std::string_view host) {
  return pattern.starts_with('*') ? host.ends_with(pattern.substr(1)) : pattern == host;
}

// https://w3c.github.io/webappsec-csp/#match-paths
bool path_matches(const std::string& pattern, const Url& url) {
  if (pattern.empty()) return true;
  const std::string path = percent_decode(url.pathname());
  return pattern.ends_with('/') ? path.starts_with(pattern) : path == pattern;
}

// A blob: URL has its maker's origin, yet 'self' does not cover it.
bool is_self(const Url& url, const Origin& self) {
  if (self.scheme == "file") return url.scheme() == "file";
  if (self.is_opaque() || url.hostname() != self.host) return false;
  const Origin origin = Origin::of(url);
  if (origin.port != self.port) return false;
  return url.scheme() == self.scheme || url.scheme() == "https" || url.scheme() == "wss" ||
         (self.scheme == "http" && url.scheme() == "ws");
}

}  // namespace

std::optional<SourceList::UrlPattern> SourceList::UrlPattern::parse(std::string_view text) {
  UrlPattern pattern;
  if (text.ends_with(':') && is_scheme(text.substr(0, text.size() - 1))) {
    pattern.scheme = to_ascii_lower(text.substr(0, text.size() - 1));
    return pattern;
  }
  if (const std::size_t end = text.find("://");
      end != std::string_view::npos && is_scheme(text.substr(0, end))) {
    pattern.scheme = to_ascii_lower(text.substr(0, end));
    text.remove_prefix(end + 3);
  }
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    const std::string_view path = text.substr(slash);
    pattern.path = percent_decode(path.substr(0, path.find_first_of("?#")));
    text = text.substr(0, slash);
  }
  const std::size_t colon = text.find(':');
  if (colon != std::string_view::npos && !pattern.parse_port(text.substr(colon + 1))) return std::nullopt;
  pattern.host = to_ascii_lower(text.substr(0, colon));
  return is_host_pattern(pattern.host) ? std::optional(std::move(pattern)) : std::nullopt;
}

bool SourceList::UrlPattern::parse_port(std::string_view text) {
  allows_any_port = text == "*";
  if (allows_any_port) return true;
  const char* end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data(), end, port.emplace());
  return read.ec == std::errc() && read.ptr == end;
}

// https://w3c.github.io/webappsec-csp/#match-url-to-source-expression
bool SourceList::UrlPattern::matches(const Url& url, const Origin& self, Hop hop) const {
  if (!scheme_matches(scheme.empty() ? self.scheme : scheme, url.scheme())) return false;
  if (host.empty()) return true;
  return url.host() && host_matches(host, *url.host()) && matches_port(url) &&
         (hop == Hop::redirected || path_matches(path, url));
}

bool SourceList::UrlPattern::matches_port(const Url& url) const {
  if (allows_any_port) return true;
  if (!port) return !url.port();
  const bool is_upgraded = port == 80 && !url.port() && (url.scheme() == "https" || url.scheme() == "wss");
  return port == url.port_or_default() || is_upgraded;
}

SourceList::SourceList(std::string_view text) : text_(text) {
  for (const std::string_view expression : split(text)) {
    if (expression == "*") {
      has_wildcard_ = true;
    } else if (expression.size() > 2 && expression.starts_with('\'') && expression.ends_with('\'')) {
      add_quoted(expression.substr(1, expression.size() - 2));
    } else if (std::optional<UrlPattern> pattern = UrlPattern::parse(expression)) {
      patterns_.push_back(std::move(*pattern));
    }
  }
}

void SourceList::add_quoted(std::string_view expression) {
  for (const auto& [name, keyword] : kKeywords) {
    if (equals_ignoring_case(expression, name)) keywords_ |= bit_of(keyword);
  }
  constexpr std::string_view kNonce = "nonce-";
  if (equals_ignoring_case(expression.substr(0, kNonce.size()), kNonce) &&
      is_base64_value(expression.substr(kNonce.size()))) {
    nonces_.emplace_back(expression.substr(kNonce.size()));
  }
  if (std::optional<Hash> hash = Hash::parse(expression)) hashes_.push_back(std::move(*hash));
}

bool SourceList::matches_url(const Url& url, const Origin& self, Hop hop) const {
  const bool is_on_network = url.is_http() || url.scheme() == "ws" || url.scheme() == "wss";
  if (has_wildcard_ && (is_on_network || url.scheme() == self.scheme)) return true;
  if (has(Keyword::self) && is_self(url, self)) return true;
  return std::ranges::any_of(patterns_, [&](const UrlPattern& each) { return each.matches(url, self, hop); });
}

bool SourceList::matches_nonce(std::string_view nonce) const {
  return std::ranges::find(nonces_, nonce) != nonces_.end();
}

bool SourceList::matches_digest(const Digester& digest_of) const {
  std::map<HashAlgorithm, std::string> digests;
  return std::ranges::any_of(hashes_, [&](const Hash& hash) {
    if (!digests.contains(hash.algorithm)) digests[hash.algorithm] = digest_of(hash.algorithm);
    return digests[hash.algorithm] == hash.digest;
  });
}

bool SourceList::matches_integrity(std::string_view metadata) const {
  const std::vector<Hash> named = parse_integrity(metadata);
  return !named.empty() && std::ranges::all_of(named, [this](const Hash& hash) {
    return std::ranges::find(hashes_, hash) != hashes_.end();
  });
}

}  // namespace bulkhead::csp
