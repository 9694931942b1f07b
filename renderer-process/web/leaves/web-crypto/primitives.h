// Digests, HMAC, key derivation and AES, from OpenSSL, which is loaded when a page first needs it. Each
// throws an OperationError if it fails. Any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace bulkhead::web::crypto {

struct Hash {
  const char* name;  // OpenSSL and the standard agree on it.
  std::size_t block_bits;
};

inline constexpr Hash kHashes[] = {{"SHA-1", 512}, {"SHA-256", 512}, {"SHA-384", 1024}, {"SHA-512", 1024}};

std::string digest(const Hash& hash, std::string_view data);
std::string hmac(const Hash& hash, std::string_view key, std::string_view data);
bool equal_in_constant_time(std::string_view left, std::string_view right);

std::string pbkdf2(const Hash& hash, std::string_view password, std::string_view salt,
                   std::uint32_t iterations, std::size_t bytes);
std::string hkdf(const Hash& hash, std::string_view key, std::string_view salt, std::string_view info,
                 std::size_t bytes);

struct AesJob {
  const char* mode;  // "CBC", "CTR", "GCM" or "WRAP".
  bool encrypts;
  std::string_view key;
  std::string_view iv;
  std::string_view additional_data;
  std::size_t tag_bytes = 0;  // GCM's tag follows the encrypted bytes.
};

std::string aes(const AesJob& job, std::string_view data);

}  // namespace bulkhead::web::crypto
