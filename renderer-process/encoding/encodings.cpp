#include "renderer-process/encoding/encodings.h"

#include <algorithm>

#include "common/text.h"

namespace bulkhead::encoding {
namespace {

// A line for each encoding: its name, which is also a label, and its other labels.
constexpr std::string_view kLabels =
    "UTF-8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 utf8 x-unicode20utf8\n"
    "IBM866 866 cp866 csibm866\n"
    "ISO-8859-2 csisolatin2 iso-ir-101 iso8859-2 iso88592 iso_8859-2 iso_8859-2:1987 l2 latin2\n"
    "ISO-8859-3 csisolatin3 iso-ir-109 iso8859-3 iso88593 iso_8859-3 iso_8859-3:1988 l3 latin3\n"
    "ISO-8859-4 csisolatin4 iso-ir-110 iso8859-4 iso88594 iso_8859-4 iso_8859-4:1988 l4 latin4\n"
    "ISO-8859-5 csisolatincyrillic cyrillic iso-ir-144 iso8859-5 iso88595 iso_8859-5 iso_8859-5:1988\n"
    "ISO-8859-6 arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 iso-8859-6-e "
    "iso-8859-6-i iso-ir-127 iso8859-6 iso88596 iso_8859-6 iso_8859-6:1987\n"
    "ISO-8859-7 csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126 iso8859-7 iso88597 iso_8859-7 "
    "iso_8859-7:1987 sun_eu_greek\n"
    "ISO-8859-8 csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138 iso8859-8 iso88598 iso_8859-8 "
    "iso_8859-8:1988 visual\n"
    "ISO-8859-8-I csiso88598i logical\n"
    "ISO-8859-10 csisolatin6 iso-ir-157 iso8859-10 iso885910 l6 latin6\n"
    "ISO-8859-13 iso8859-13 iso885913\n"
    "ISO-8859-14 iso8859-14 iso885914\n"
    "ISO-8859-15 csisolatin9 iso8859-15 iso885915 iso_8859-15 l9\n"
    "ISO-8859-16\n"
    "KOI8-R cskoi8r koi koi8 koi8_r\n"
    "KOI8-U koi8-ru\n"
    "macintosh csmacintosh mac x-mac-roman\n"
    "windows-874 dos-874 iso-8859-11 iso8859-11 iso885911 tis-620\n"
    "windows-1250 cp1250 x-cp1250\n"
    "windows-1251 cp1251 x-cp1251\n"
    "windows-1252 ansi_x3.4-1968 ascii cp1252 cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 iso8859-1 "
    "iso88591 iso_8859-1 iso_8859-1:1987 l1 latin1 us-ascii x-cp1252\n"
    "windows-1253 cp1253 x-cp1253\n"
    "windows-1254 cp1254 csisolatin5 iso-8859-9 iso-ir-148 iso8859-9 iso88599 iso_8859-9 iso_8859-9:1989 "
    "l5 latin5 x-cp1254\n"
    "windows-1255 cp1255 x-cp1255\n"
    "windows-1256 cp1256 x-cp1256\n"
    "windows-1257 cp1257 x-cp1257\n"
    "windows-1258 cp1258 x-cp1258\n"
    "x-mac-cyrillic x-mac-ukrainian\n"
    "GBK chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 iso-ir-58 x-gbk\n"
    "gb18030\n"
    "Big5 big5-hkscs cn-big5 csbig5 x-x-big5\n"
    "EUC-JP cseucpkdfmtjapanese x-euc-jp\n"
    "ISO-2022-JP csiso2022jp\n"
    "Shift_JIS csshiftjis ms932 ms_kanji shift-jis sjis windows-31j x-sjis\n"
    "EUC-KR cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 "
    "windows-949\n"
    "replacement csiso2022kr hz-gb-2312 iso-2022-cn iso-2022-cn-ext iso-2022-kr\n"
    "UTF-16BE unicodefffe\n"
    "UTF-16LE csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16\n"
    "x-user-defined\n";

// ICU lacks ISO-8859-16. These are the places where it differs from Latin-1.
constexpr std::u16string_view kLatin1Units =
    u"\u00a1\u00a2\u00a3\u00a4\u00a5\u00a6\u00a8\u00aa\u00ac\u00ae\u00af\u00b2\u00b3\u00b4\u00b5\u00b8"
    u"\u00b9\u00ba\u00bc\u00bd\u00be\u00bf\u00c3\u00c5\u00d0\u00d1\u00d5\u00d7\u00d8\u00dd\u00de\u00e3"
    u"\u00e5\u00f0\u00f1\u00f5\u00f7\u00f8\u00fd\u00fe";
constexpr std::u16string_view kLatin10Units =
    u"\u0104\u0105\u0141\u20ac\u201e\u0160\u0161\u0218\u0179\u017a\u017b\u010c\u0142\u017d\u201d\u017e"
    u"\u010d\u0219\u0152\u0153\u0178\u017c\u0102\u0106\u0110\u0143\u0150\u015a\u0170\u0118\u021a\u0103"
    u"\u0107\u0111\u0144\u0151\u015b\u0171\u0119\u021b";

// IBM's code pages exchange three control characters.
constexpr std::u16string_view kIbmControls = u"\x1c\x7f\x1a";
constexpr std::u16string_view kAsciiControls = u"\x1a\x1c\x7f";

constexpr char16_t kUserDefinedOffset = 0xf700;

}  // namespace

std::optional<std::string> for_label(std::string_view label) {
  label = trim(label);
  for (const std::string_view line : split(kLabels, "\n")) {
    const std::vector<std::string_view> labels = split(line, " ");
    if (std::ranges::any_of(labels,
                            [&](std::string_view each) { return equals_ignoring_case(each, label); })) {
      return std::string(labels.front());
    }
  }
  return std::nullopt;
}

Conversion conversion_for(std::string_view name) {
  if (name == "GBK") return {"gb18030"};
  if (name == "Big5") return {"Big5-HKSCS"};
  if (name == "EUC-KR") return {"windows-949"};
  if (name == "ISO-8859-8-I") return {"ISO-8859-8"};
  if (name == "ISO-8859-16") return {"ISO-8859-1", kLatin1Units, kLatin10Units};
  if (name == "IBM866" || name == "Shift_JIS") return {std::string(name), kIbmControls, kAsciiControls};
  if (name == "KOI8-U") return {"KOI8-U", u"\u255d\u256c", u"\u045e\u040e"};
  if (name == kUserDefined) return {.converter = "ISO-8859-1", .is_user_defined = true};
  return {std::string(name)};
}

char16_t Conversion::correct(char16_t unit) const {
  if (is_user_defined && unit >= 0x80) return static_cast<char16_t>(unit + kUserDefinedOffset);
  const std::size_t found = icu_units.find(unit);
  return found == std::u16string_view::npos ? unit : standard_units[found];
}

// Nothing if the correction has taken the character's byte for another.
std::optional<char16_t> Conversion::undo_correction(char16_t unit) const {
  if (is_user_defined && unit >= kUserDefinedOffset + 0x80 && unit <= kUserDefinedOffset + 0xff) {
    return static_cast<char16_t>(unit - kUserDefinedOffset);
  }
  if (const std::size_t found = standard_units.find(unit); found != std::u16string_view::npos)
    return icu_units[found];
  const bool is_taken = is_user_defined ? unit >= 0x80 && unit <= 0xff : correct(unit) != unit;
  return is_taken ? std::nullopt : std::optional(unit);
}

}  // namespace bulkhead::encoding
