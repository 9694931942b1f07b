#include "renderer-process/web/leaves/web-crypto/algorithms.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/text.h"

namespace bulkhead::web::crypto {
namespace {

constexpr std::size_t kAesBlockBytes = 16;
constexpr std::size_t kMostKeyBits = std::size_t{1} << 20;  // Real keys have a few hundred.

constexpr Usages kWrapping = bit_of(Usage::wrap_key) | bit_of(Usage::unwrap_key);
constexpr Usages kEnciphering = kWrapping | bit_of(Usage::encrypt) | bit_of(Usage::decrypt);
constexpr Usages kDeriving = bit_of(Usage::derive_key) | bit_of(Usage::derive_bits);

constexpr Algorithm kAlgorithms[] = {{"AES-CBC", Family::aes, kEnciphering},
                                     {"AES-CTR", Family::aes, kEnciphering},
                                     {"AES-GCM", Family::aes, kEnciphering},
                                     {"AES-KW", Family::aes, kWrapping},
                                     {"HMAC", Family::hmac, bit_of(Usage::sign) | bit_of(Usage::verify)},
                                     {"HKDF", Family::derivation, kDeriving},
                                     {"PBKDF2", Family::derivation, kDeriving}};

template <typename Entry, std::size_t kCount>
const Entry* entry_named(const Entry (&entries)[kCount], std::string_view name) {
  const Entry* found = std::ranges::find_if(
      entries, [&](const Entry& entry) { return equals_ignoring_case(entry.name, name); });
  return found == std::end(entries) ? nullptr : found;
}

template <typename Entry>
const Entry& supported(const Entry* entry, std::string_view name) {
  if (entry == nullptr)
    throw js::dom_exception("NotSupportedError",
                            fmt::format("'{}' is not supported here", shorten(name, 100)));
  return *entry;
}

void require(bool holds, std::string_view cause) {
  if (!holds) throw js::dom_exception("OperationError", cause);
}

// Only the last `length` bits count, and they wrap round, where OpenSSL would carry into the rest.
std::string run_counter_mode(const Parameters& parameters, AesJob job, std::string_view data) {
  std::string counter = parameters.bytes("counter");
  const std::uint32_t bits = parameters.number("length");
  require(counter.size() == kAesBlockBytes && bits >= 1 && bits <= 128,
          "the counter needs 16 bytes, and a length from 1 to 128");
  const std::uint64_t blocks = (data.size() + kAesBlockBytes - 1) / kAesBlockBytes;
  require(bits >= 64 || blocks <= std::uint64_t{1} << bits, "the counter would repeat");

  std::string restarted = counter;
  std::uint64_t blocks_left = 1;
  for (std::uint32_t bit = 0; bit < bits; ++bit) {
    char& byte = restarted[kAesBlockBytes - 1 - bit / 8];
    const int mask = 1 << bit % 8;
    if ((byte & mask) == 0)
      blocks_left += std::uint64_t{1} << std::min(bit, 40U);  // No buffer has so many blocks.
    byte = static_cast<char>(byte & ~mask);
  }
  const std::size_t cut = std::min<std::uint64_t>(data.size(), blocks_left * kAesBlockBytes);
  job.iv = counter;
  const std::string before = aes(job, data.substr(0, cut));
  job.iv = restarted;
  return before + aes(job, data.substr(cut));
}

}  // namespace

const Algorithm* algorithm_named(std::string_view name) {
  return entry_named(kAlgorithms, name);
}

const Hash* hash_named(std::string_view name) {
  return entry_named(kHashes, name);
}

Parameters::Parameters(const js::Value& given)
    : members_(given.is_object() ? given : js::Value()),
      name_((given.is_object() ? member("name") : given).to_string()) {}

js::Value Parameters::member(const char* name) const {
  js::Value value = members_.get(name);
  if (value.is_undefined()) throw js::type_error(fmt::format("the algorithm has no '{}'", name));
  return value;
}

const Algorithm& Parameters::algorithm() const {
  return supported(algorithm_named(name_), name_);
}

const Hash& Parameters::as_hash() const {
  return supported(hash_named(name_), name_);
}

std::optional<std::size_t> key_bits_for(const Parameters& parameters) {
  const Family family = parameters.algorithm().family;
  if (family == Family::derivation) return std::nullopt;
  if (family == Family::hmac && !parameters.has("length")) return parameters.hash().block_bits;
  const std::size_t bits = parameters.number("length");
  require(
      family == Family::hmac ? bits > 0 && bits <= kMostKeyBits : bits == 128 || bits == 192 || bits == 256,
      "the algorithm has no keys of this length");
  return bits;
}

std::string run_cipher(const Parameters& parameters, std::string_view key, std::string_view data,
                       bool encrypts) {
  const std::string_view name = parameters.algorithm().name;
  if (name == "AES-CTR") return run_counter_mode(parameters, {"CTR", encrypts, key}, data);
  if (name == "AES-KW") {
    require(data.size() % 8 == 0 && data.size() >= kAesBlockBytes,
            "AES-KW takes 16 bytes or more, in groups of 8");
    return aes({"WRAP", encrypts, key}, data);
  }
  const std::string iv = parameters.bytes("iv");
  if (name == "AES-CBC") {
    require(iv.size() == kAesBlockBytes, "the iv needs 16 bytes");
    return aes({"CBC", encrypts, key, iv}, data);
  }
  const std::uint32_t tag_bits = parameters.has("tagLength") ? parameters.number("tagLength") : 128;
  require(tag_bits == 32 || tag_bits == 64 || (tag_bits >= 96 && tag_bits <= 128 && tag_bits % 8 == 0),
          "AES-GCM has no tags of this length");
  const std::string additional = parameters.has("additionalData") ? parameters.bytes("additionalData") : "";
  return aes({"GCM", encrypts, key, iv, additional, tag_bits / 8}, data);
}

std::string derive(const Parameters& parameters, std::string_view key, std::optional<std::size_t> bits) {
  const Hash& hash = parameters.hash();
  const std::string salt = parameters.bytes("salt");
  require(bits && *bits % 8 == 0 && *bits <= kMostKeyBits,
          "the length is missing, too large, or not a multiple of 8");
  if (parameters.algorithm().name == "HKDF")
    return hkdf(hash, key, salt, parameters.bytes("info"), *bits / 8);
  return pbkdf2(hash, key, salt, parameters.number("iterations"), *bits / 8);
}

}  // namespace bulkhead::web::crypto
