#include "common/url/form_urlencoded.h"

#include <unicode/unistr.h>

#include <algorithm>

#include "common/text.h"
#include "common/url/percent_encoding.h"

namespace bulkhead {
namespace {

std::string decode_form_text(std::string_view encoded) {
  std::string spaced(encoded);
  std::ranges::replace(spaced, '+', ' ');
  std::string text;
  icu::UnicodeString::fromUTF8(percent_decode(spaced)).toUTF8String(text);
  return text;
}

}  // namespace

FormFields parse_form_urlencoded(std::string_view text) {
  FormFields fields;
  for (const std::string_view field : split(text, "&")) {
    const std::size_t equals = field.find('=');
    const std::string_view value = equals == std::string_view::npos ? "" : field.substr(equals + 1);
    fields.emplace_back(decode_form_text(field.substr(0, equals)), decode_form_text(value));
  }
  return fields;
}

std::string serialize_form_urlencoded(const FormFields& fields) {
  std::string text;
  for (const auto& [name, value] : fields) {
    if (!text.empty()) text += '&';
    text += percent_encode(name, EncodeSet::form) + '=' + percent_encode(value, EncodeSet::form);
  }
  return text;
}

}  // namespace bulkhead
