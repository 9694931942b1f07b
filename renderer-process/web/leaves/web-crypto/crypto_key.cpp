#include "renderer-process/web/leaves/web-crypto/crypto_key.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "common/base64.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web::crypto {
namespace {

// https://www.rfc-editor.org/rfc/rfc7517#section-4
struct JsonWebKey {
  std::optional<std::string> algorithm;
  std::optional<bool> is_extractable;
  std::optional<std::string> secret;
  std::optional<std::vector<std::string>> operations;
  std::optional<std::string> type;
  std::optional<std::string> use;

  void declare(js::Members& members) {
    members({{"alg", algorithm},
             {"ext", is_extractable},
             {"k", secret},
             {"key_ops", operations},
             {"kty", type},
             {"use", use}});
  }
};

void require_data(bool holds, std::string_view cause) {
  if (!holds) throw js::dom_exception("DataError", cause);
}

std::vector<std::string> names_of(Usages usages) {
  std::vector<std::string> names;
  for (unsigned bit = 0; const std::string_view name : idl_names(Usage{})) {
    if ((usages >> bit++ & 1) != 0) names.emplace_back(name);
  }
  return names;
}

// Such as "A128GCM" or "HS256".
std::string web_key_algorithm(const CryptoKey::Facts& key) {
  constexpr std::size_t kPrefix = 4;  // "AES-" or "SHA-".
  if (key.hash != nullptr) return fmt::format("HS{}", key.hash->name + kPrefix);
  return fmt::format("A{}{}", key.secret.size() * 8, key.algorithm->name.substr(kPrefix));
}

std::string to_base64url(std::string_view bytes) {
  std::string text = encode_base64(bytes);
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  std::erase(text, '=');
  return text;
}

void read_web_key(const JsonWebKey& given, CryptoKey::Facts& key) {
  require_data(given.type == "oct" && given.secret, "the key needs a 'kty' of 'oct', and a 'k'");
  std::string text = *given.secret;
  std::ranges::replace(text, '-', '+');
  std::ranges::replace(text, '_', '/');
  key.secret = decode_base64(text).value_or("");
  require_data(given.secret->find_first_of("+/= ") == std::string::npos && !key.secret.empty(),
               "'k' is not base64url");
  require_data(!given.algorithm || given.algorithm == web_key_algorithm(key),
               "'alg' is that of another algorithm");
  require_data(!given.use || given.use == (key.hash != nullptr ? "sig" : "enc"),
               "'use' does not fit the algorithm");
  require_data(given.is_extractable != false || !key.is_extractable, "'ext' forbids extracting the key");
  for (const std::string& usage : names_of(key.usages)) {
    require_data(!given.operations || std::ranges::count(*given.operations, usage) == 1,
                 "'key_ops' lacks a usage");
  }
}

js::CloneFields save_key(const CryptoKey& key) {
  const CryptoKey::Facts& facts = key.facts;
  return {std::string(facts.algorithm->name), facts.hash != nullptr ? facts.hash->name : "", facts.secret,
          fmt::format("{} {} {:d}", facts.bits, facts.usages, facts.is_extractable)};
}

js::Root<CryptoKey> revive_key(const js::CloneFields& fields) {
  CryptoKey::Facts facts{algorithm_named(fields[0]), hash_named(fields[1]), fields[2]};
  std::istringstream(fields[3]) >> facts.bits >> facts.usages >> facts.is_extractable;
  if (facts.algorithm == nullptr || (facts.algorithm->family == Family::hmac) != (facts.hash != nullptr))
    throw js::dom_exception("DataCloneError", "the key is damaged");
  facts.usages &= facts.algorithm->usages;
  return js::make<CryptoKey>(std::move(facts));
}

}  // namespace

js::Root<CryptoKey> CryptoKey::from(KeyFormat format, const js::Value& data, const Parameters& parameters,
                                    bool is_extractable, const std::vector<Usage>& usages) {
  const Algorithm& algorithm = parameters.algorithm();
  Facts key{&algorithm,    algorithm.family == Family::hmac ? &parameters.hash() : nullptr, {}, 0, 0,
            is_extractable};
  for (const Usage usage : usages) {
    key.usages |= bit_of(usage);
  }
  if (key.usages == 0 || (key.usages & ~algorithm.usages) != 0 ||
      (is_extractable && algorithm.family == Family::derivation))
    throw js::dom_exception("SyntaxError",
                            fmt::format("a key of {} cannot have these usages", algorithm.name));

  if (format == KeyFormat::raw) {
    key.secret = js::from_js<js::BufferSource>(data).bytes();
  } else if (format == KeyFormat::jwk && algorithm.family != Family::derivation) {
    if (js::is_buffer_source(data)) throw js::type_error("a JSON Web Key is not a buffer");
    read_web_key(js::from_js<JsonWebKey>(data), key);
  } else {
    throw js::dom_exception("NotSupportedError",
                            fmt::format("a key of {} has no such format", algorithm.name));
  }

  key.bits =
      key.hash != nullptr && parameters.has("length") ? parameters.number("length") : key.secret.size() * 8;
  if (algorithm.family == Family::aes)
    require_data(key.bits == 128 || key.bits == 192 || key.bits == 256,
                 "an AES key has 128, 192 or 256 bits");
  if (algorithm.family == Family::hmac) {
    require_data(key.bits > 0 && (key.bits + 7) / 8 == key.secret.size(),
                 "the key is empty, or not of the given length");
    key.secret.back() = static_cast<char>(key.secret.back() & 0xff << (key.secret.size() * 8 - key.bits));
  }
  return js::make<CryptoKey>(std::move(key));
}

js::Value CryptoKey::to(KeyFormat format) const {
  if (!facts.is_extractable) throw js::dom_exception("InvalidAccessError", "the key is not extractable");
  if (format == KeyFormat::raw) return js::make_array_buffer(facts.secret);
  if (format != KeyFormat::jwk)
    throw js::dom_exception("NotSupportedError", "a secret key has no such format");
  return js::to_js(
      JsonWebKey{web_key_algorithm(facts), true, to_base64url(facts.secret), names_of(facts.usages), "oct"});
}

const std::string& CryptoKey::secret_for(const Parameters& parameters, Usage usage) const {
  const Algorithm& wanted = parameters.algorithm();
  if ((wanted.usages & bit_of(usage)) == 0)
    throw js::dom_exception("NotSupportedError",
                            fmt::format("{} cannot {}", wanted.name, js::idl_name(usage)));
  if (&wanted != facts.algorithm || (facts.usages & bit_of(usage)) == 0)
    throw js::dom_exception("InvalidAccessError",
                            fmt::format("the key may not {} with {}", js::idl_name(usage), wanted.name));
  return facts.secret;
}

js::Value CryptoKey::algorithm_object() {
  if (algorithm_.get().is_object()) return algorithm_.get();
  const auto named = [](std::string_view name) {
    js::Value object = js::Value::object();
    object.set("name", js::to_js(name));
    return object;
  };
  js::Value object = named(facts.algorithm->name);
  if (facts.hash != nullptr) object.set("hash", named(facts.hash->name));
  if (facts.algorithm->family != Family::derivation) object.set("length", js::to_js(facts.bits));
  algorithm_ = object;
  return object;
}

js::Value CryptoKey::usages_object() {
  if (usages_.get().is_undefined()) usages_ = js::to_js(names_of(facts.usages));
  return usages_.get();
}

void bind_crypto_key() {
  js::Binder<CryptoKey>(kWeb)
      .cloneable(save_key, revive_key)
      .getter("type", [](CryptoKey& /*key*/) { return "secret"; })
      .getter("extractable", [](CryptoKey& key) { return key.facts.is_extractable; })
      .getter("algorithm", &CryptoKey::algorithm_object)
      .getter("usages", &CryptoKey::usages_object);
}

}  // namespace bulkhead::web::crypto
