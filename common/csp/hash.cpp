#include "common/csp/hash.h"

#include <algorithm>
#include <utility>

#include "common/base64.h"
#include "common/text.h"

namespace bulkhead::csp {
namespace {

// Chromium also takes the names that Web Crypto uses.
constexpr std::pair<std::string_view, HashAlgorithm> kPrefixes[] = {
    {"sha256-", HashAlgorithm::sha256}, {"sha-256-", HashAlgorithm::sha256},
    {"sha384-", HashAlgorithm::sha384}, {"sha-384-", HashAlgorithm::sha384},
    {"sha512-", HashAlgorithm::sha512}, {"sha-512-", HashAlgorithm::sha512}};

}  // namespace

bool is_base64_value(std::string_view text) {
  for (int padding = 0; padding < 2 && text.ends_with('='); ++padding) {
    text.remove_suffix(1);
  }
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return is_ascii_alpha(c) || is_ascii_digit(c) || c == '+' || c == '/' || c == '-' || c == '_';
  });
}

std::optional<Hash> Hash::parse(std::string_view text) {
  for (const auto& [prefix, algorithm] : kPrefixes) {
    if (!equals_ignoring_case(text.substr(0, prefix.size()), prefix)) continue;
    std::string base64(text.substr(prefix.size()));
    if (!is_base64_value(base64)) break;
    std::ranges::replace(base64, '-', '+');
    std::ranges::replace(base64, '_', '/');
    return Hash{algorithm, decode_base64(base64).value_or("")};
  }
  return std::nullopt;
}

std::vector<Hash> parse_integrity(std::string_view metadata) {
  std::vector<Hash> hashes;
  for (const std::string_view item : split(metadata)) {
    if (std::optional<Hash> hash = Hash::parse(item.substr(0, item.find('?'))))
      hashes.push_back(std::move(*hash));
  }
  return hashes;
}

}  // namespace bulkhead::csp
