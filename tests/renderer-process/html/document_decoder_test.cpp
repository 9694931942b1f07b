#include "renderer-process/html/document_decoder.h"

#include <catch2/catch.hpp>

namespace bulkhead::html {
namespace {

using Syntax = DocumentDecoder::Syntax;

std::string encoding_of(std::string_view bytes, Syntax syntax = Syntax::html,
                        const std::optional<std::string>& declared = {}) {
  DocumentDecoder whole(syntax, declared, "windows-1252");
  DocumentDecoder bytewise(syntax, declared, "windows-1252");
  std::string text;
  for (const char& byte : bytes) {
    text += bytewise.decode({&byte, 1}, false);
  }
  text += bytewise.decode("", true);
  CHECK(text == whole.decode(bytes, true));
  CHECK(bytewise.encoding() == whole.encoding());
  return whole.encoding();
}

}  // namespace

TEST_CASE("a byte order mark wins over the header, and the header over the content") {
  CHECK(encoding_of("\xef\xbb\xbf<meta charset=koi8>", Syntax::html, "GBK") == "UTF-8");
  CHECK(encoding_of("<meta charset=koi8>\xb1", Syntax::html, "GBK") == "GBK");
  CHECK(encoding_of("<meta charset=koi8>\xb1") == "KOI8-R");
  CHECK(encoding_of("<meta charset=koi8>\xb1", Syntax::text) == "windows-1252");
}

TEST_CASE("a meta element names an encoding only in the standard's ways") {
  CHECK(encoding_of("<meta content='text/html; charset = \"GBK\"' http-equiv=Content-Type>") == "GBK");
  CHECK(encoding_of("<meta content='charset=gbk'><!-- <meta charset=gbk> -->") == "windows-1252");
  CHECK(encoding_of("<meta charset=unknown><meta charset=utf-16>") == "UTF-8");
}

TEST_CASE("a late meta element counts until the head ends") {
  const std::string padding(3000, ' ');
  CHECK(encoding_of("<title>\xb1</title>" + padding + "<meta charset=koi8>") == "KOI8-R");
  CHECK(encoding_of("<p><meta charset=koi8>") == "KOI8-R");
  CHECK(encoding_of("<p>" + padding + "<meta charset=koi8>") == "windows-1252");
}

TEST_CASE("ASCII is passed on while the encoding is still unknown") {
  DocumentDecoder decoder(Syntax::html, std::nullopt, "windows-1252");
  CHECK(decoder.decode("<title>a\xdc</title>", false) == "<title>a");
  CHECK(decoder.decode("<meta charset=cyrillic>", false) == "\u043c</title><meta charset=cyrillic>");
}

TEST_CASE("an XML declaration names an encoding") {
  CHECK(encoding_of("<?xml version='1.0' encoding='Shift_JIS'?><a/>", Syntax::xml) == "Shift_JIS");
  CHECK(encoding_of(std::string_view("<\0?\0x\0m\0l\0", 10), Syntax::xml) == "UTF-16LE");
}

}  // namespace bulkhead::html
