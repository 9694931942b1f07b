#include "renderer-process/dom/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/gumbo_tree.h"

namespace bulkhead::dom {
namespace {

struct Encoding {
  std::string_view name;
  const char* converter;  // ICU's name for what the web means by it.
  std::string_view other_labels;
};

// https://encoding.spec.whatwg.org/#names-and-labels. ICU knows the remaining spellings of each.
constexpr Encoding kEncodings[] = {
    {"UTF-8", "UTF-8", "unicode-1-1-utf-8"},
    {"UTF-16LE", "UTF-16LE", "utf-16 ucs-2 unicode"},
    {"UTF-16BE", "UTF-16BE", ""},
    {"windows-1252", "windows-1252", "iso-8859-1 us-ascii"},
    {"windows-1254", "windows-1254", "iso-8859-9"},
    {"windows-874", "windows-874", "iso-8859-11 tis-620"},
    {"windows-1250", "windows-1250", ""},
    {"windows-1251", "windows-1251", ""},
    {"windows-1253", "windows-1253", ""},
    {"windows-1255", "windows-1255", ""},
    {"windows-1256", "windows-1256", ""},
    {"windows-1257", "windows-1257", ""},
    {"windows-1258", "windows-1258", ""},
    {"ISO-8859-2", "ISO-8859-2", ""},
    {"ISO-8859-3", "ISO-8859-3", ""},
    {"ISO-8859-4", "ISO-8859-4", ""},
    {"ISO-8859-5", "ISO-8859-5", ""},
    {"ISO-8859-6", "ISO-8859-6", ""},
    {"ISO-8859-7", "ISO-8859-7", ""},
    {"ISO-8859-8", "ISO-8859-8", ""},
    {"ISO-8859-10", "ISO-8859-10", ""},
    {"ISO-8859-13", "ISO-8859-13", ""},
    {"ISO-8859-14", "ISO-8859-14", ""},
    {"ISO-8859-15", "ISO-8859-15", ""},
    {"IBM866", "IBM866", ""},
    {"KOI8-R", "KOI8-R", ""},
    {"KOI8-U", "KOI8-U", ""},
    {"macintosh", "macintosh", ""},
    {"x-mac-cyrillic", "x-mac-cyrillic", ""},
    {"GBK", "gb18030", "gb2312"},
    {"gb18030", "gb18030", ""},
    {"Big5", "Big5-HKSCS", "big5-hkscs"},
    {"EUC-JP", "EUC-JP", ""},
    {"ISO-2022-JP", "ISO-2022-JP", ""},
    {"Shift_JIS", "Shift_JIS", ""},
    {"EUC-KR", "windows-949", "ks_c_5601-1987 windows-949"},
    {kUserDefinedEncoding, "ISO-8859-1", ""},
};

constexpr std::pair<std::string_view, std::string_view> kByteOrderMarks[] = {
    {"\xef\xbb\xbf", "UTF-8"}, {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}};

constexpr std::size_t kPrescanBytes = 1024;

std::string_view icu_identity(std::string_view label) {
  UErrorCode status = U_ZERO_ERROR;
  const char* name = ucnv_getAlias(std::string(label).c_str(), 0, &status);
  return name == nullptr ? std::string_view() : name;
}

// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#extracting-character-encodings-from-meta-elements
std::string label_in_meta(const ParsedNode& meta) {
  const auto value_of = [&](std::string_view name) {
    const auto found = std::ranges::find(meta.attributes, name, &Attribute::name);
    return found == meta.attributes.end() ? std::string() : to_ascii_lower(found->value);
  };
  if (!value_of("charset").empty() || value_of("http-equiv") != "content-type") return value_of("charset");
  const std::string content = value_of("content");
  const std::vector<std::string_view> words = split(content, " \t\n;=\"'");
  const auto keyword = std::ranges::find(words, "charset");
  return std::string(words.end() - keyword >= 2 ? keyword[1] : "");
}

}  // namespace

std::optional<std::string> encoding_for_label(std::string_view label) {
  const std::string_view identity = icu_identity(trim(label));
  for (const Encoding& encoding : kEncodings) {
    std::vector<std::string_view> labels = split(encoding.other_labels);
    labels.push_back(encoding.name);
    const auto matches = [&](std::string_view each) {
      return equals_ignoring_case(each, trim(label)) || (!identity.empty() && icu_identity(each) == identity);
    };
    if (std::ranges::any_of(labels, matches)) return std::string(encoding.name);
  }
  return std::nullopt;
}

const char* converter_name(const std::string& encoding) {
  return std::ranges::find(kEncodings, encoding, &Encoding::name)->converter;
}

DecodedText decode(std::string_view bytes, const std::string& encoding) {
  DecodedText decoded{.encoding = encoding};
  for (const auto& [mark, name] : kByteOrderMarks) {
    if (!bytes.starts_with(mark)) continue;
    bytes.remove_prefix(mark.size());
    decoded.encoding = name;
    break;
  }
  icu::UnicodeString units(bytes.data(), static_cast<std::int32_t>(bytes.size()),
                           converter_name(decoded.encoding));
  for (std::int32_t i = 0; decoded.encoding == kUserDefinedEncoding && i < units.length(); ++i) {
    units.setCharAt(i, to_user_defined(units[i]));
  }
  units.toUTF8String(decoded.text);
  return decoded;
}

std::optional<std::string> encoding_in_meta(std::string_view bytes) {
  for (const ParsedNode& node : parse_html(decode(bytes.substr(0, kPrescanBytes)).text).nodes) {
    if (node.type != Node::Type::element || node.text != "meta") continue;
    // A page that could be read this far as ASCII is not UTF-16, whatever it says.
    if (const auto encoding = encoding_for_label(label_in_meta(node))) {
      if (encoding == kUserDefinedEncoding) return "windows-1252";
      return encoding->starts_with("UTF-16") ? "UTF-8" : *encoding;
    }
  }
  return std::nullopt;
}

std::string encode(const std::string& text, const std::string& encoding) {
  if (encoding == "UTF-8") return text;
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(converter_name(encoding), &error));
  ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_ESCAPE, UCNV_ESCAPE_XML_DEC, nullptr,
                        nullptr, &error);
  if (U_FAILURE(error)) return text;
  const icu::UnicodeString characters = icu::UnicodeString::fromUTF8(text);
  std::string bytes(characters.extract(nullptr, 0, converter.getAlias(), error), '\0');
  error = U_ZERO_ERROR;  // Measuring reports an overflow.
  characters.extract(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(), error);
  return bytes;
}

}  // namespace bulkhead::dom
