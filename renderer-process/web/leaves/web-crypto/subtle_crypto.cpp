// `crypto.subtle`: https://w3c.github.io/webcrypto/#subtlecrypto-interface. Departs from the standard, which
// works in parallel: here the work is done during the call, and only the promise is settled in a later task.

#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/script.h"
#include "renderer-process/web/leaves/web-crypto/bindings.h"
#include "renderer-process/web/leaves/web-crypto/crypto_key.h"
#include "renderer-process/web/values/data/crypto.h"

namespace bulkhead::web::crypto {
namespace {

using Data = const js::BufferSource&;
using Identifier = const js::Any&;
using UsageList = const std::vector<Usage>&;

class SubtleCrypto final : public Supplement<SubtleCrypto> {
 public:
  BULKHEAD_INTERFACE("SubtleCrypto", nullptr)
  using Supplement::Supplement;

  js::Promise digest(Identifier algorithm, Data data) {
    return promise_bytes(crypto::digest(Parameters(algorithm).as_hash(), data.bytes()));
  }

  js::Promise sign(Identifier algorithm, CryptoKey& key, Data data) {
    return promise_bytes(signature(algorithm, key, Usage::sign, data));
  }

  js::Promise verify(Identifier algorithm, CryptoKey& key, Data claimed, Data data) {
    return promise(
        js::to_js(equal_in_constant_time(signature(algorithm, key, Usage::verify, data), claimed.bytes())));
  }

  js::Promise encrypt(Identifier algorithm, CryptoKey& key, Data data) {
    return promise_bytes(cipher(algorithm, key, Usage::encrypt, data.bytes()));
  }

  js::Promise decrypt(Identifier algorithm, CryptoKey& key, Data data) {
    return promise_bytes(cipher(algorithm, key, Usage::decrypt, data.bytes()));
  }

  js::Promise generate_key(Identifier algorithm, bool is_extractable, UsageList usages) {
    const Parameters parameters(algorithm);
    const std::optional<std::size_t> bits = key_bits_for(parameters);
    if (!bits) throw js::dom_exception("NotSupportedError", "the algorithm makes no keys");
    std::string secret((*bits + 7) / 8, '\0');
    fill_randomly({reinterpret_cast<std::uint8_t*>(secret.data()), secret.size()});
    return promise_key(secret, parameters, is_extractable, usages);
  }

  js::Promise derive_bits(Identifier algorithm, CryptoKey& key,
                          const std::optional<js::Nullable<std::uint32_t>>& bits) {
    const Parameters parameters(algorithm);
    std::optional<std::size_t> wanted;
    if (bits && *bits) wanted = std::size_t{**bits};
    return promise_bytes(derive(parameters, key.secret_for(parameters, Usage::derive_bits), wanted));
  }

  js::Promise derive_key(Identifier algorithm, CryptoKey& key, Identifier derived_algorithm,
                         bool is_extractable, UsageList usages) {
    const Parameters parameters(algorithm);
    const Parameters derived(derived_algorithm);
    return promise_key(
        derive(parameters, key.secret_for(parameters, Usage::derive_key), key_bits_for(derived)), derived,
        is_extractable, usages);
  }

  js::Promise import_key(KeyFormat format, const js::Object& data, Identifier algorithm, bool is_extractable,
                         UsageList usages) {
    return promise(CryptoKey::from(format, data, Parameters(algorithm), is_extractable, usages).value());
  }

  js::Promise export_key(KeyFormat format, CryptoKey& key) { return promise(key.to(format)); }

  js::Promise wrap_key(KeyFormat format, CryptoKey& key, CryptoKey& wrapping_key, Identifier algorithm) {
    const js::Value exported = key.to(format);
    const std::string bytes = format == KeyFormat::jwk ? js::to_json(exported) : *js::bytes_of(exported);
    return promise_bytes(cipher(algorithm, wrapping_key, Usage::wrap_key, bytes));
  }

  js::Promise unwrap_key(KeyFormat format, Data wrapped, CryptoKey& wrapping_key, Identifier algorithm,
                         Identifier key_algorithm, bool is_extractable, UsageList usages) {
    const std::string bytes = cipher(algorithm, wrapping_key, Usage::unwrap_key, wrapped.bytes());
    const js::Value data = format == KeyFormat::jwk ? js::parse_json(bytes) : js::make_array_buffer(bytes);
    return promise(CryptoKey::from(format, data, Parameters(key_algorithm), is_extractable, usages).value());
  }

 private:
  static std::string signature(Identifier algorithm, const CryptoKey& key, Usage usage, Data data) {
    const std::string& secret = key.secret_for(Parameters(algorithm), usage);
    return hmac(*key.facts.hash, secret, data.bytes());
  }

  static std::string cipher(Identifier algorithm, const CryptoKey& key, Usage usage, std::string_view data) {
    const Parameters parameters(algorithm);
    return run_cipher(parameters, key.secret_for(parameters, usage), data,
                      usage == Usage::encrypt || usage == Usage::wrap_key);
  }

  js::Promise promise(const js::Value& result) {
    js::Promise promise = js::Promise::pending();
    scope().queue_task(loop::TaskSource::dom_manipulation, "crypto.subtle has finished",
                       [promise, result] { promise.resolve(result); });
    return promise;
  }

  js::Promise promise_bytes(std::string_view bytes) { return promise(js::make_array_buffer(bytes)); }

  js::Promise promise_key(std::string_view secret, const Parameters& parameters, bool is_extractable,
                          UsageList usages) {
    return promise(
        CryptoKey::from(KeyFormat::raw, js::make_array_buffer(secret), parameters, is_extractable, usages)
            .value());
  }
};

}  // namespace
}  // namespace bulkhead::web::crypto

namespace bulkhead::web {

void bind_subtle_crypto() {
  using crypto::SubtleCrypto;
  crypto::bind_crypto_key();
  js::Binder<SubtleCrypto>(kWeb)
      .method("digest", &SubtleCrypto::digest)
      .method("sign", &SubtleCrypto::sign)
      .method("verify", &SubtleCrypto::verify)
      .method("encrypt", &SubtleCrypto::encrypt)
      .method("decrypt", &SubtleCrypto::decrypt)
      .method("generateKey", &SubtleCrypto::generate_key)
      .method("deriveBits", &SubtleCrypto::derive_bits)
      .method("deriveKey", &SubtleCrypto::derive_key)
      .method("importKey", &SubtleCrypto::import_key)
      .method("exportKey", &SubtleCrypto::export_key)
      .method("wrapKey", &SubtleCrypto::wrap_key)
      .method("unwrapKey", &SubtleCrypto::unwrap_key);
  js::Binder<Crypto>(kWeb).getter("subtle", [](Crypto& self) {
    return self.scope().environment().is_secure_context ? js::Value::of(&SubtleCrypto::of(self.scope()))
                                                        : js::Value();
  });
}

}  // namespace bulkhead::web
