#include "renderer-process/html/tokenizer/tokenizer.h"

#include <catch2/catch.hpp>
#include <fmt/core.h>

namespace bulkhead::html {
namespace {

std::string describe(const Token& token) {
  switch (token.type) {
    case Token::Type::characters:
      return token.data;
    case Token::Type::comment:
      return fmt::format("[comment {}]", token.data);
    case Token::Type::processing_instruction:
      return fmt::format("[instruction {}:{}]", token.name, token.data);
    case Token::Type::end_tag:
      return fmt::format("[/{}]", token.name);
    case Token::Type::doctype:
      return fmt::format("[doctype {} {} {}{}]", token.doctype.name, token.doctype.public_id.value_or("-"),
                         token.doctype.system_id.value_or("-"), token.doctype.forces_quirks ? " quirks" : "");
    default:
      break;
  }
  std::string tag = '[' + token.name;
  for (const auto& [name, value] : token.attributes) {
    tag += fmt::format(" {}={}", name, value);
  }
  return tag + (token.is_self_closing ? "/]" : "]");
}

std::string tokenize(std::string_view source, std::size_t piece_size) {
  InputStream input;
  Tokenizer tokenizer(input);
  std::string tokens;
  while (true) {
    const Token* token = tokenizer.next_token();
    if (token == nullptr) {
      source.empty() ? input.close() : input.append(source.substr(0, piece_size));
      source.remove_prefix(std::min(piece_size, source.size()));
      continue;
    }
    if (token->type == Token::Type::end_of_file) return tokens;
    tokens += describe(*token);
    if (token->type == Token::Type::start_tag) tokenizer.switch_to(text_mode_of(token->name, true));
  }
}

std::string tokens_of(std::string_view source) {
  std::string tokens = tokenize(source, source.size());
  CHECK(tokenize(source, 1) == tokens);
  return tokens;
}

}  // namespace

TEST_CASE("a tag's names are put in lower case, and the first of two attributes with one name wins") {
  CHECK(tokens_of("<A HREF=x B='y' href=\"z\" c =d e/>") == "[a href=x b=y c=d e=/]");
  CHECK(tokens_of("<a =b / c=d/>") == "[a =b= c=d/]");
  CHECK(tokens_of("a<b c='") == "a");
  CHECK(tokens_of("< a</><1</") == "< a<1</");
}

TEST_CASE("duplicates are found among many attributes") {
  std::string attributes;
  for (int i = 0; i < 100; ++i) {
    attributes += fmt::format(" a{}=1", i);
  }
  const std::string tag = "<p" + attributes + " a3=2 a32=2 a99=2>";
  CHECK(tokens_of(tag + tag) == fmt::format("[p{0}][p{0}]", attributes));
}

TEST_CASE("a character reference takes the longest name, except before a query's equals sign") {
  CHECK(tokens_of("&notin; &notit; &amp &AElig &zwnj; &nope; &") ==
        "\u2209 \u00acit; & \u00c6 \u200c &nope; &");
  CHECK(tokens_of("<a href='?a&copy=1&copy;=2&copyx&copy'>") == "[a href=?a&copy=1\u00a9=2&copyx\u00a9]");
  CHECK(tokens_of("&#65&#x42;&#128;&#0;&#xd800;&#99999999999999;&#x;") == "AB\u20ac\ufffd\ufffd\ufffd&#x;");
}

TEST_CASE("newlines are normalized, while control characters and lone surrogates survive") {
  CHECK(tokens_of("a\r\nb\r\rc\n") == "a\nb\n\nc\n");
  CHECK(tokens_of("\x01\x7f\xed\xa0\xbd<p title=\xed\xb8\x80>") ==
        "\x01\x7f\xed\xa0\xbd[p title=\xed\xb8\x80]");
}

TEST_CASE("only its own end tag ends a script, and not within an escaped inner script") {
  CHECK(tokens_of("<script>a</b></scripts></SCRIPT >") == "[script]a</b></scripts>[/script]");
  CHECK(tokens_of("<script><!--<script></script></script>") == "[script]<!--<script></script>[/script]");
  CHECK(tokens_of("<script><!--><script></script>") == "[script]<!--><script>[/script]");
  CHECK(tokens_of("<title><b>&lt;</title><style>&lt;</sty") == "[title]<b><[/title][style]&lt;</sty");
}

TEST_CASE("a comment ends at any of its terminators, or with the file") {
  CHECK(tokens_of("<!--><!---><!--a--!><!--b--->") == "[comment ][comment ][comment a][comment b-]");
  CHECK(tokens_of("<!x></ y><!--a--") == "[comment x][comment  y][comment a]");
}

TEST_CASE("a processing instruction needs a plain target that is not XML's") {
  CHECK(tokens_of("<?Start  a?b?><?end>") == "[instruction Start:a?b][instruction end:]");
  CHECK(tokens_of("<?xml a?><?a:b><?1>") == "[comment ?xml a?][comment ?a:b][comment ?1]");
  CHECK(tokens_of("a<?unfinished b") == "a");
}

TEST_CASE("a malformed doctype forces quirks mode") {
  CHECK(tokens_of("<!DOCTYPE HTML PUBLIC 'a'\"b\" junk>") == "[doctype html a b]");
  CHECK(tokens_of("<!doctype html system 'a>") == "[doctype html - a quirks]");
  CHECK(tokens_of("<!doctype html") == "[doctype html - - quirks]");
}

TEST_CASE("written text is read before the source, and takes up no lines") {
  InputStream input;
  input.append("a\nb|c\nd");
  input.advance(4);
  input.push_insertion_point();
  input.insert("one\ntwo\n");
  CHECK(input.available() == "one\ntwo\n");
  input.advance(1);
  input.pop_insertion_point();
  CHECK(input.available() == "ne\ntwo\nc\nd");
  input.advance(8);
  CHECK(input.position().line == 2);
  CHECK(input.position().column == 4);
}

}  // namespace bulkhead::html
