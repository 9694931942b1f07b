#include "renderer-process/encoding/decoder.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "common/check.h"

namespace bulkhead::encoding {
namespace {

constexpr std::string_view kReplacementCharacter = "\ufffd";

// ICU's own substitute is U+001A in some encodings. `has_failed` points to a bool.
void replace_invalid_bytes(const void* has_failed, UConverterToUnicodeArgs* arguments, const char* /*bytes*/,
                           std::int32_t /*size*/, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *static_cast<bool*>(const_cast<void*>(has_failed)) = true;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(arguments, u"\ufffd", 1, 0, status);
}

}  // namespace

Decoder::Decoder(std::string_view name) : conversion_(conversion_for(name)), converter_(nullptr, ucnv_close) {
  if (name == "UTF-8" || name == kReplacement) return;
  UErrorCode status = U_ZERO_ERROR;
  converter_.reset(ucnv_open(conversion_.converter.c_str(), &status));
  BULKHEAD_CHECK(U_SUCCESS(status));
}

std::string Decoder::decode(std::string_view bytes, bool is_last) {
  has_failed_ = false;
  if (converter_) return decode_with_icu(bytes, is_last);
  if (conversion_.converter != kReplacement) return copy_valid_utf8(bytes, is_last);
  has_failed_ = !bytes.empty() && !has_output_;
  has_output_ = !is_last && (has_output_ || has_failed_);
  return std::string(has_failed_ ? kReplacementCharacter : "");
}

// Valid runs are copied, without the detour through UTF-16 that a converter would take.
std::string Decoder::copy_valid_utf8(std::string_view bytes, bool is_last) {
  std::string joined = std::exchange(unfinished_character_, {});
  if (!joined.empty()) bytes = joined += bytes;
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  auto size = static_cast<std::ptrdiff_t>(bytes.size());
  if (!is_last) U8_TRUNCATE_IF_INCOMPLETE(data, 0, size);
  unfinished_character_ = bytes.substr(size);

  std::string text;
  std::ptrdiff_t copied = 0;
  for (std::ptrdiff_t next = 0; next < size;) {
    const std::ptrdiff_t start = next;
    UChar32 character = 0;
    U8_NEXT(data, next, size, character);
    if (character >= 0) continue;
    text.append(bytes, copied, start - copied).append(kReplacementCharacter);
    copied = next;
    has_failed_ = true;
  }
  text.append(bytes, copied, size - copied);
  return text;
}

std::string Decoder::decode_with_icu(std::string_view bytes, bool is_last) {
  // No byte makes more than two units, and the converter holds back only part of one character.
  std::u16string units(2 * (bytes.size() + 8), u'\0');
  char16_t* end = units.data();
  const char* next = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(converter_.get(), replace_invalid_bytes, &has_failed_, nullptr, nullptr, &status);
  ucnv_toUnicode(converter_.get(), &end, end + units.size(), &next, next + bytes.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  if (conversion_.has_corrections()) {
    std::transform(units.data(), end, units.data(), [&](char16_t unit) { return conversion_.correct(unit); });
  }
  std::string text;
  icu::UnicodeString(static_cast<UBool>(false), units.data(), static_cast<std::int32_t>(end - units.data()))
      .toUTF8String(text);
  return text;
}

std::optional<ByteOrderMark> byte_order_mark_of(std::string_view bytes) {
  for (const ByteOrderMark mark :
       {ByteOrderMark{"\xef\xbb\xbf", "UTF-8"}, {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}}) {
    if (bytes.starts_with(mark.bytes)) return mark;
  }
  return std::nullopt;
}

std::string decode(std::string_view bytes, std::string_view name) {
  const ByteOrderMark mark = byte_order_mark_of(bytes).value_or(ByteOrderMark{"", name});
  return Decoder(mark.encoding).decode(bytes.substr(mark.bytes.size()), true);
}

std::string decode_utf8(std::string_view bytes) {
  const std::optional<ByteOrderMark> mark = byte_order_mark_of(bytes);
  return Decoder("UTF-8").decode(bytes.substr(mark && mark->encoding == "UTF-8" ? mark->bytes.size() : 0),
                                 true);
}

}  // namespace bulkhead::encoding
