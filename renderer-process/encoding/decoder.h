// Bytes to text, which is always valid UTF-8: https://encoding.spec.whatwg.org/#encodings. Any thread.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "renderer-process/encoding/encodings.h"

struct UConverter;

namespace bulkhead::encoding {

// For bytes that arrive in pieces. It treats a byte order mark as any other character.
class Decoder {
 public:
  explicit Decoder(std::string_view name);

  // What is invalid becomes U+FFFD. After the last piece, the decoder starts afresh.
  std::string decode(std::string_view bytes, bool is_last);

  // Whether the latest call met anything invalid.
  bool has_failed() const { return has_failed_; }

 private:
  std::string copy_valid_utf8(std::string_view bytes, bool is_last);
  std::string decode_with_icu(std::string_view bytes, bool is_last);

  Conversion conversion_;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;  // Null for UTF-8 and "replacement".
  std::string unfinished_character_;
  bool has_output_ = false;
  bool has_failed_ = false;
};

struct ByteOrderMark {
  std::string_view bytes;
  std::string_view encoding;
};

std::optional<ByteOrderMark> byte_order_mark_of(std::string_view bytes);

// For bytes that are all here. A byte order mark is dropped, and wins over `name`.
std::string decode(std::string_view bytes, std::string_view name = "UTF-8");

// The same, but only UTF-8's byte order mark counts: https://encoding.spec.whatwg.org/#utf-8-decode
std::string decode_utf8(std::string_view bytes);

}  // namespace bulkhead::encoding
