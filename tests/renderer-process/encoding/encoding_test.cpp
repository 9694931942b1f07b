#include <catch2/catch.hpp>

#include "common/text.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/encoding/encoder.h"

namespace bulkhead::encoding {

TEST_CASE("a label is one of the standard's, in any case and with any space around it") {
  CHECK(for_label(" Latin1\n") == "windows-1252");
  CHECK(for_label("x-sjis") == "Shift_JIS");
  CHECK(for_label("iso-2022-kr") == "replacement");
  for (const char* unknown : {"", "utf-7", "utf-32", "latin-1", "ibm437", "utf 8", "utf-8 utf8"}) {
    CHECK_FALSE(for_label(unknown));
  }
}

TEST_CASE("every encoding that extends ASCII leaves ASCII alone") {
  const std::string ascii = "a~\\\x1a\x1c\x7f";
  for (const std::string_view name :
       split("UTF-8 IBM866 ISO-8859-2 ISO-8859-3 ISO-8859-4 ISO-8859-5 ISO-8859-6 ISO-8859-7 ISO-8859-8 "
             "ISO-8859-8-I "
             "ISO-8859-10 ISO-8859-13 ISO-8859-14 ISO-8859-15 ISO-8859-16 KOI8-R KOI8-U macintosh "
             "windows-874 windows-1250 "
             "windows-1251 windows-1252 windows-1253 windows-1254 windows-1255 windows-1256 windows-1257 "
             "windows-1258 "
             "x-mac-cyrillic GBK gb18030 Big5 EUC-JP ISO-2022-JP Shift_JIS EUC-KR x-user-defined")) {
    INFO(name);
    CHECK(for_label(name) == name);
    CHECK(decode(ascii, name) == ascii);
    CHECK(encode(ascii, name) == ascii);
  }
}

TEST_CASE("the encodings that ICU lacks are decoded and encoded") {
  CHECK(decode("\xa1\xe8", "ISO-8859-16") == "\u0104\u00e8");
  CHECK(encode("\u0104\u00a1\u4e00", "ISO-8859-16") == "\xa1&#161;&#19968;");
  CHECK(decode("a\x80", kUserDefined) == "a\uf780");
  CHECK(decode("abc", kReplacement) == "\ufffd");
}

TEST_CASE("a character may be split between pieces, and what is invalid is replaced") {
  Decoder utf8("UTF-8");
  CHECK(utf8.decode("a\xe2\x82", false) == "a");
  CHECK(utf8.decode("\xac", false) == "\u20ac");
  CHECK_FALSE(utf8.has_failed());
  CHECK(utf8.decode("\xed\xa0z\xf0\x9f", true) == "\ufffd\ufffdz\ufffd");
  CHECK(utf8.has_failed());

  Decoder japanese("Shift_JIS");
  CHECK(japanese.decode("\x82", false).empty());
  CHECK(japanese.decode("\xa0\xff", true) == "\u3042\ufffd");
}

TEST_CASE("a byte order mark chooses the encoding") {
  CHECK(decode(std::string_view("\xfe\xff\0a", 4), "GBK") == "a");
  CHECK(decode_utf8("\xef\xbb\xbfz") == "z");
  CHECK(decode_utf8("\xfe\xffz") == "\ufffd\ufffdz");
}

}  // namespace bulkhead::encoding
