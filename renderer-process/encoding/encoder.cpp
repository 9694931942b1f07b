#include "renderer-process/encoding/encoder.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "common/check.h"
#include "renderer-process/encoding/encodings.h"

namespace bulkhead::encoding {
namespace {

icu::UnicodeString undo_corrections(const icu::UnicodeString& text, const Conversion& conversion) {
  icu::UnicodeString result;
  for (const char16_t unit : std::u16string_view(text.getBuffer(), text.length())) {
    const std::optional<char16_t> original = conversion.undo_correction(unit);
    result += original ? icu::UnicodeString(*original)
                       : icu::UnicodeString::fromUTF8("&#" + std::to_string(unit) + ";");
  }
  return result;
}

}  // namespace

std::string output_encoding(std::string_view name) {
  return std::string(name == kReplacement || name.starts_with("UTF-16") ? "UTF-8" : name);
}

std::string encode(std::string_view text, std::string_view name) {
  if (output_encoding(name) == "UTF-8") return std::string(text);
  const Conversion conversion = conversion_for(name);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(conversion.converter.c_str(), &status));
  ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_ESCAPE, UCNV_ESCAPE_XML_DEC, nullptr,
                        nullptr, &status);
  BULKHEAD_CHECK(U_SUCCESS(status));
  const icu::UnicodeString characters = undo_corrections(icu::UnicodeString::fromUTF8(text), conversion);
  std::string bytes(characters.extract(nullptr, 0, converter.getAlias(), status), '\0');
  status = U_ZERO_ERROR;  // Measuring reports an overflow.
  characters.extract(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(), status);
  return bytes;
}

}  // namespace bulkhead::encoding
