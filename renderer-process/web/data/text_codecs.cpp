// TextEncoder and TextDecoder: https://encoding.spec.whatwg.org/#api

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "common/check.h"
#include "common/text.h"
#include "renderer-process/dom/encoding.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/bindings.h"

namespace bulkhead::web {
namespace {

class TextEncoder final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("TextEncoder", nullptr)
};

class TextDecoder final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("TextDecoder", nullptr)

  TextDecoder(const std::string& name, bool fatal, bool ignore_bom)
      : encoding(to_ascii_lower(name)), is_fatal(fatal), keeps_byte_order_mark(ignore_bom) {
    UErrorCode status = U_ZERO_ERROR;
    converter_.adoptInstead(ucnv_open(dom::converter_name(name), &status));
    if (is_fatal)
      ucnv_setToUCallBack(converter_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    BULKHEAD_CHECK(U_SUCCESS(status));
  }

  std::string decode(const js::Value& input, const js::Value& options) {
    const bool is_last = !options.get("stream").to_boolean();
    const std::optional<std::string> bytes = input.is_undefined() ? std::string() : js::bytes_of(input);
    if (!bytes) throw js::type_error("the input is not an ArrayBuffer or a view of one");
    std::u16string units = convert(*bytes, is_last);
    const bool is_first = !has_started_;
    has_started_ = !is_last && (has_started_ || !units.empty());
    if (is_first && !keeps_byte_order_mark && units.starts_with(u'\ufeff')) units.erase(0, 1);
    std::string text;
    return icu::UnicodeString(units.data(), static_cast<std::int32_t>(units.size())).toUTF8String(text);
  }

  const std::string encoding;
  const bool is_fatal;
  const bool keeps_byte_order_mark;

 private:
  std::u16string convert(const std::string& bytes, bool is_last) {
    // No byte makes more than two units, and the converter holds back only part of one character.
    std::u16string units(2 * (bytes.size() + 8), u'\0');
    char16_t* end = units.data();
    const char* next = bytes.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(converter_.getAlias(), &end, end + units.size(), &next, next + bytes.size(), nullptr,
                   static_cast<UBool>(is_last), &status);
    if (U_FAILURE(status)) {
      ucnv_reset(converter_.getAlias());
      throw js::type_error("the data is not valid " + encoding);
    }
    units.resize(end - units.data());
    return units;
  }

  icu::LocalUConverterPointer converter_;
  bool has_started_ = false;
};

js::Root<TextDecoder> construct_decoder(const std::optional<std::string>& label, const js::Value& options) {
  const std::optional<std::string> name = dom::encoding_for_label(label.value_or("utf-8"));
  if (!name) throw js::range_error("there is no encoding with this label");
  return js::make<TextDecoder>(*name, options.get("fatal").to_boolean(),
                               options.get("ignoreBOM").to_boolean());
}

}  // namespace

void bind_text_codecs() {
  js::Binder<TextEncoder>(js::kEverywhere)
      .constructor([] { return js::make<TextEncoder>(); })
      .getter("encoding", [](TextEncoder& /*self*/) { return std::string("utf-8"); })
      .method("encode", [](TextEncoder& /*self*/, const std::optional<std::string>& text) {
        return js::make_uint8_array(text.value_or(""));
      });
  js::Binder<TextDecoder>(js::kEverywhere)
      .constructor(construct_decoder)
      .getter("encoding", [](TextDecoder& self) { return self.encoding; })
      .getter("fatal", [](TextDecoder& self) { return self.is_fatal; })
      .getter("ignoreBOM", [](TextDecoder& self) { return self.keeps_byte_order_mark; })
      .method("decode", &TextDecoder::decode);
}

}  // namespace bulkhead::web
