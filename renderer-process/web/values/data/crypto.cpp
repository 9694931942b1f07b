#include "renderer-process/web/values/data/crypto.h"

#include <fmt/format.h>
#include <sys/random.h>

#include <array>
#include <cerrno>
#include <span>

#include "common/check.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/values/data/bindings.h"

namespace bulkhead::web {
namespace {

constexpr std::size_t kMostRandomBytes = 65'536;  // The standard's limit on one call.

js::Value get_random_values(Crypto& /*self*/, const js::BufferSource& array) {
  const std::optional<std::span<std::uint8_t>> bytes = js::integer_array_bytes(array);
  if (js::built_in_type(array) == js::BuiltInType::array_buffer)
    throw js::type_error("the argument is not a typed array");
  if (!bytes) throw js::dom_exception("TypeMismatchError", "the array does not hold integers");
  if (bytes->size() > kMostRandomBytes)
    throw js::dom_exception("QuotaExceededError", "the array is larger than 65536 bytes");
  fill_randomly(*bytes);
  return array;
}

}  // namespace

void fill_randomly(std::span<std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t filled = ::getrandom(bytes.data(), bytes.size(), 0);
    BULKHEAD_CHECK(filled > 0 || errno == EINTR);
    if (filled > 0) bytes = bytes.subspan(filled);
  }
}

std::string random_uuid() {
  std::array<std::uint8_t, 16> bytes{};
  fill_randomly(bytes);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;  // The version.
  bytes[8] = (bytes[8] & 0x3f) | 0x80;  // The variant.
  std::string text = fmt::format("{:02x}", fmt::join(bytes, ""));
  for (const std::size_t at : {8, 13, 18, 23}) {
    text.insert(at, "-");
  }
  return text;
}

void bind_crypto() {
  js::Binder<Crypto>(kWeb)
      .method("getRandomValues", get_random_values)
      .method("randomUUID", [](Crypto& /*self*/) { return random_uuid(); });
  js::Binder<GlobalScope>(0).only_in(kWeb).replaceable("crypto", Crypto::of);
}

}  // namespace bulkhead::web
