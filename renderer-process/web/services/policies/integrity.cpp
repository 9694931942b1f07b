#include "renderer-process/web/services/policies/integrity.h"

#include <glib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "common/base64.h"

namespace bulkhead::web {
namespace {

struct Algorithm {
  std::string_view name;
  GChecksumType type;
};

const Algorithm& details_of(csp::HashAlgorithm algorithm) {
  static constexpr std::array<Algorithm, 3> kAlgorithms{
      {{"sha256", G_CHECKSUM_SHA256}, {"sha384", G_CHECKSUM_SHA384}, {"sha512", G_CHECKSUM_SHA512}}};
  return kAlgorithms.at(static_cast<std::size_t>(algorithm));
}

}  // namespace

// GLib, because Pango has loaded it into every renderer already.
std::string digest_of(std::string_view bytes, csp::HashAlgorithm algorithm) {
  const GChecksumType type = details_of(algorithm).type;
  const std::unique_ptr<GChecksum, decltype(&g_checksum_free)> checksum(g_checksum_new(type),
                                                                        g_checksum_free);
  g_checksum_update(checksum.get(), reinterpret_cast<const guchar*>(bytes.data()), std::ssize(bytes));
  auto size = static_cast<gsize>(g_checksum_type_get_length(type));
  std::string digest(size, '\0');
  g_checksum_get_digest(checksum.get(), reinterpret_cast<guint8*>(digest.data()), &size);
  return digest;
}

// https://w3c.github.io/webappsec-subresource-integrity/#does-response-match-metadatalist
Status check_integrity(std::string_view metadata, msg::ResponseType type, std::string_view body) {
  const std::vector<csp::Hash> hashes = csp::parse_integrity(metadata);
  if (hashes.empty()) return {};
  // Or a page could test its guesses at what another origin has sent.
  if (type != msg::ResponseType::basic && type != msg::ResponseType::cors)
    return fail("blocked by Subresource Integrity: another origin's response needs CORS to be checked");
  const csp::HashAlgorithm strongest = std::ranges::max(hashes, {}, &csp::Hash::algorithm).algorithm;
  const csp::Hash actual{strongest, digest_of(body, strongest)};
  if (std::ranges::find(hashes, actual) != hashes.end()) return {};
  return fail("blocked by Subresource Integrity: its hash is {}-{}", details_of(strongest).name,
              encode_base64(actual.digest));
}

}  // namespace bulkhead::web
