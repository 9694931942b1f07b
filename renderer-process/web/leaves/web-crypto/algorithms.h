// The algorithms that a script can name, with their parameters: https://w3c.github.io/webcrypto/#algorithms.
// All have secret keys. Any other, such as RSA or ECDSA, is a NotSupportedError.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer-process/js/convert.h"
#include "renderer-process/web/leaves/web-crypto/primitives.h"

namespace bulkhead::web::crypto {

enum class Usage { encrypt, decrypt, sign, verify, derive_key, derive_bits, wrap_key, unwrap_key };
constexpr auto idl_names(Usage /*tag*/) {
  return js::names("encrypt", "decrypt", "sign", "verify", "deriveKey", "deriveBits", "wrapKey", "unwrapKey");
}

using Usages = unsigned;
constexpr Usages bit_of(Usage usage) {
  return 1U << static_cast<unsigned>(usage);
}

enum class Family { aes, hmac, derivation };

struct Algorithm {
  std::string_view name;
  Family family;
  Usages usages;
};

const Algorithm* algorithm_named(std::string_view name);  // Null if there is none.
const Hash* hash_named(std::string_view name);

// A name, or a dictionary with a name and whatever else the algorithm needs.
class Parameters {
 public:
  explicit Parameters(const js::Value& given);

  const Algorithm& algorithm() const;
  const Hash& as_hash() const;

  // These throw a TypeError for a member that is needed and missing.
  const Hash& hash() const { return Parameters(member("hash")).as_hash(); }
  std::string bytes(const char* name) const { return js::from_js<js::BufferSource>(member(name)).bytes(); }
  std::uint32_t number(const char* name) const {
    return js::from_js<js::EnforceRange<std::uint32_t>>(member(name));
  }
  bool has(const char* name) const { return !members_.get(name).is_undefined(); }

 private:
  js::Value member(const char* name) const;

  js::Value members_;
  std::string name_;
};

// How many bits a new key of this algorithm has. Nothing if any number will do.
std::optional<std::size_t> key_bits_for(const Parameters& parameters);

std::string run_cipher(const Parameters& parameters, std::string_view key, std::string_view data,
                       bool encrypts);
std::string derive(const Parameters& parameters, std::string_view key, std::optional<std::size_t> bits);

}  // namespace bulkhead::web::crypto
