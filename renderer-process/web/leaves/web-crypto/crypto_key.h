// A secret key, and its forms outside the browser: https://w3c.github.io/webcrypto/#cryptokey-interface
#pragma once

#include <string>
#include <vector>

#include "renderer-process/web/leaves/web-crypto/algorithms.h"

namespace bulkhead::web::crypto {

enum class KeyFormat { raw, spki, pkcs8, jwk };
constexpr auto idl_names(KeyFormat /*tag*/) {
  return js::names("raw", "spki", "pkcs8", "jwk");
}

class CryptoKey final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("CryptoKey", nullptr)

  struct Facts {
    const Algorithm* algorithm;
    const Hash* hash;  // Only for HMAC.
    std::string secret;
    std::size_t bits;
    Usages usages;
    bool is_extractable;
  };

  explicit CryptoKey(Facts key_facts) : facts(std::move(key_facts)) {}

  // `data` is a buffer, or the object of a JSON Web Key.
  static js::Root<CryptoKey> from(KeyFormat format, const js::Value& data, const Parameters& parameters,
                                  bool is_extractable, const std::vector<Usage>& usages);
  js::Value to(KeyFormat format) const;

  void trace(js::Tracer& tracer) const override {
    tracer(algorithm_);
    tracer(usages_);
  }

  // Throws unless the key is for this algorithm and this use.
  const std::string& secret_for(const Parameters& parameters, Usage usage) const;

  js::Value algorithm_object();
  js::Value usages_object();

  const Facts facts;

 private:
  js::Traced algorithm_;
  js::Traced usages_;
};

void bind_crypto_key();

}  // namespace bulkhead::web::crypto
