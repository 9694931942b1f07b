#include "common/url/host.h"

#include <unicode/bytestream.h>
#include <unicode/idna.h>

#include <algorithm>
#include <memory>

#include "common/text.h"
#include "common/url/ip_address.h"
#include "common/url/percent_encoding.h"

namespace bulkhead {
namespace {

// IDNA takes time that is quadratic in the length, and no name in DNS comes near this.
constexpr std::size_t kLongestUnicodeDomain = 4096;

bool is_forbidden_in_host(char c) {
  return c == '\0' || std::string_view("\t\n\r #/:<>?@[\\]^|").find(c) != std::string_view::npos;
}

bool is_forbidden_in_domain(char c) {
  return is_forbidden_in_host(c) || c < ' ' || c == '%' || c == '\x7f';
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

const icu::IDNA& idna() {
  static const std::unique_ptr<const icu::IDNA> instance = [] {
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<const icu::IDNA> created(icu::IDNA::createUTS46Instance(
        UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII, status));
    BULKHEAD_CHECK(U_SUCCESS(status));
    return created;
  }();
  return *instance;
}

// https://url.spec.whatwg.org/#concept-domain-to-ascii
Result<std::string> domain_to_ascii(const std::string& domain) {
  if (is_ascii(domain)) return to_ascii_lower(domain);
  if (domain.size() > kLongestUnicodeDomain) return fail("its host is too long");

  // ICU always checks hyphens and lengths, which the web does not.
  constexpr std::uint32_t kTolerated = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                       UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                                       UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  std::string ascii;
  icu::StringByteSink<std::string> sink(&ascii);
  icu::IDNAInfo info;
  UErrorCode status = U_ZERO_ERROR;
  idna().nameToASCII_UTF8(domain, sink, info, status);
  if (U_FAILURE(status) || (info.getErrors() & ~kTolerated) != 0 || ascii.empty()) {
    return fail("its host is not a valid international domain name");
  }
  return ascii;
}

Error forbidden_character() {
  return fail("its host has a character that hosts cannot have");
}

}  // namespace

Result<std::string> parse_host(std::string_view text, bool scheme_is_special) {
  if (text.starts_with('[')) return normalize_ipv6(text);
  if (!scheme_is_special) {
    if (std::ranges::any_of(text, is_forbidden_in_host)) return forbidden_character();
    return percent_encode(text, EncodeSet::c0_control);
  }
  Result<std::string> domain = domain_to_ascii(percent_decode(text));
  if (!domain) return domain;
  if (std::ranges::any_of(*domain, is_forbidden_in_domain)) return forbidden_character();
  return ends_in_a_number(*domain) ? normalize_ipv4(*domain) : domain;
}

bool is_ip_address(std::string_view host) {
  return host.starts_with('[') || ends_in_a_number(host);
}

}  // namespace bulkhead
