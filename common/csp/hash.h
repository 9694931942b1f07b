// A hash as policies and `integrity` attributes write it, such as "sha256-" and then base64. Any thread.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead::csp {

enum class HashAlgorithm { sha256, sha384, sha512 };  // The strongest is last.

struct Hash {
  static std::optional<Hash> parse(std::string_view text);

  bool operator==(const Hash&) const = default;

  HashAlgorithm algorithm;
  std::string digest;  // Empty, and so equal to no real digest, if the base64 does not decode.
};

// Computes the digest of some text. The caller brings it, so the browser process needs no library for it.
using Digester = std::function<std::string(HashAlgorithm)>;

// https://w3c.github.io/webappsec-subresource-integrity/#parse-metadata
std::vector<Hash> parse_integrity(std::string_view metadata);

// https://w3c.github.io/webappsec-csp/#grammardef-base64-value
bool is_base64_value(std::string_view text);

}  // namespace bulkhead::csp
