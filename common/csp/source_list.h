// The value of a directive such as script-src:
// https://w3c.github.io/webappsec-csp/#framework-directive-source-list A value; any thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/csp/hash.h"
#include "common/url/origin.h"

namespace bulkhead::csp {

enum class Keyword {
  self,
  unsafe_inline,
  unsafe_eval,
  wasm_unsafe_eval,
  unsafe_hashes,
  strict_dynamic,
  report_sample
};

// Paths are not compared after a redirect, or a page could learn where another origin had sent it.
enum class Hop { first, redirected };

class SourceList {
 public:
  // An expression that does not parse is left out, so it allows nothing. That includes 'none'.
  explicit SourceList(std::string_view text);

  const std::string& text() const { return text_; }
  bool has(Keyword keyword) const { return (keywords_ & bit_of(keyword)) != 0; }
  bool has_nonces_or_hashes() const { return !nonces_.empty() || !hashes_.empty(); }

  bool matches_url(const Url& url, const Origin& self, Hop hop) const;
  bool matches_nonce(std::string_view nonce) const;
  bool matches_digest(const Digester& digest_of) const;

  // Whether the `integrity` attribute names at least one hash, and only hashes that are listed here.
  bool matches_integrity(std::string_view metadata) const;

 private:
  // A scheme-source, which has no host, or a host-source.
  struct UrlPattern {
    static std::optional<UrlPattern> parse(std::string_view text);

    bool parse_port(std::string_view text);
    bool matches(const Url& url, const Origin& self, Hop hop) const;
    bool matches_port(const Url& url) const;

    std::string scheme;  // Empty for that of the policy's own origin.
    std::string host;    // It may be "*", or start with "*.".
    std::optional<std::uint16_t> port;
    bool allows_any_port = false;
    std::string path;
  };

  static constexpr unsigned bit_of(Keyword keyword) { return 1U << static_cast<unsigned>(keyword); }

  void add_quoted(std::string_view expression);

  std::string text_;
  unsigned keywords_ = 0;
  bool has_wildcard_ = false;
  std::vector<UrlPattern> patterns_;
  std::vector<std::string> nonces_;
  std::vector<Hash> hashes_;
};

}  // namespace bulkhead::csp
