#include "renderer-process/html/document_decoder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/text.h"
#include "renderer-process/html/tree/tag.h"

namespace bulkhead::html {
namespace {

using namespace std::string_view_literals;

// Within this many bytes, the standard counts a <meta> wherever it is.
constexpr std::size_t kPrescanBytes = 1024;
constexpr std::string_view kXmlDeclaration = "<?xml";

// A document that could be read this far as ASCII is not UTF-16, whatever it says.
std::optional<std::string> encoding_named_in_content(std::string_view label) {
  std::optional<std::string> name = encoding::for_label(label);
  if (name == encoding::kUserDefined) return "windows-1252";
  if (name && name->starts_with("UTF-16")) return "UTF-8";
  return name;
}

// The value in `keyword=value`, with or without quotes.
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#extracting-character-encodings-from-meta-elements
std::string_view value_after(std::string_view keyword, std::string_view text) {
  do {
    const std::size_t found = text.find(keyword);
    if (found == std::string_view::npos) return {};
    text = trim(text.substr(found + keyword.size()));
  } while (!text.starts_with('='));
  text = trim(text.substr(1));
  if (!text.starts_with('"') && !text.starts_with('\''))
    return text.substr(0, text.find_first_of("\t\n\f\r ;"));
  const std::size_t end = text.find(text.front(), 1);
  return end == std::string_view::npos ? std::string_view() : text.substr(1, end - 1);
}

std::optional<std::string> encoding_in_meta(const Token& meta) {
  if (const std::string* charset = meta.attribute("charset")) return encoding_named_in_content(*charset);
  const std::string* pragma = meta.attribute("http-equiv");
  const std::string* content = meta.attribute("content");
  if (pragma == nullptr || content == nullptr || !equals_ignoring_case(*pragma, "content-type"))
    return std::nullopt;
  return encoding_named_in_content(value_after("charset", to_ascii_lower(*content)));
}

bool belongs_in_head(const Token& tag_token) {
  const Tag tag = tag_named(tag_token.name);
  return is_in(tag, kHeadContent) || is_one_of(tag, Tag::noscript, Tag::object) ||
         (tag_token.type == Token::Type::start_tag && is_one_of(tag, Tag::html, Tag::head));
}

}  // namespace

DocumentDecoder::DocumentDecoder(Syntax syntax, std::optional<std::string> declared, std::string fallback)
    : syntax_(syntax), is_declared_(declared), encoding_(std::move(declared).value_or(std::move(fallback))) {}

std::string DocumentDecoder::decode(std::string_view bytes, bool is_last) {
  if (decoder_) return decoder_->decode(bytes, is_last);
  held_ += bytes;
  if (!has_read_start_) {
    if (!read_start(is_last)) return {};
    has_read_start_ = true;
    bytes = held_;
  }
  // In steps, so that the search ends at about the same place however the bytes arrive.
  while (!is_settled_ && !bytes.empty()) {
    const std::string_view step = bytes.substr(0, kPrescanBytes - scanned_size_ % kPrescanBytes);
    scanned_.append(step);
    scanned_size_ += step.size();
    bytes.remove_prefix(step.size());
    is_settled_ = scan_for_meta();
  }
  if (is_settled_ || is_last) return decoder_.emplace(encoding_).decode(std::exchange(held_, {}), is_last);

  // An escape starts a run of other characters in ISO-2022-JP.
  const auto ambiguous =
      std::ranges::find_if(held_, [](char byte) { return (byte & 0x80) != 0 || byte == '\x1b'; });
  std::string ascii(held_.begin(), ambiguous);
  held_.erase(0, ascii.size());
  return ascii;
}

// Looks for a byte order mark and an XML declaration. False if it needs more bytes.
bool DocumentDecoder::read_start(bool is_last) {
  const auto is_part_of = [&](std::string_view start) {
    return held_.size() < start.size() && start.starts_with(held_);
  };
  const bool is_in_declaration = held_.starts_with(kXmlDeclaration) && held_.size() < kPrescanBytes &&
                                 held_.find('>') == std::string::npos;
  const bool is_too_short = std::ranges::any_of(
      std::array{"\xef\xbb\xbf"sv, "\xff\xfe"sv, "\xfe\xff"sv, "<\0?\0x\0"sv, "\0<\0?\0x"sv, kXmlDeclaration},
      is_part_of);
  if (!is_last && (is_too_short || is_in_declaration)) return false;

  is_settled_ = true;
  if (const std::optional<encoding::ByteOrderMark> mark = encoding::byte_order_mark_of(held_)) {
    encoding_ = mark->encoding;
    held_.erase(0, mark->bytes.size());
  } else if (is_declared_ || syntax_ == Syntax::text) {
    return true;
  } else if (held_.starts_with("<\0?\0x\0"sv) || held_.starts_with("\0<\0?\0x"sv)) {
    encoding_ = held_.front() == '<' ? "UTF-16LE" : "UTF-16BE";
  } else {
    if (held_.starts_with(kXmlDeclaration)) {
      const std::string_view declaration = std::string_view(held_).substr(0, held_.find('>'));
      encoding_ = encoding_named_in_content(value_after("encoding", declaration)).value_or(encoding_);
    }
    is_settled_ = syntax_ == Syntax::xml;
  }
  return true;
}

// True once it has found an encoding, or has given up.
bool DocumentDecoder::scan_for_meta() {
  while (const Token* token = scanner_.next_token()) {
    const bool is_start = token->type == Token::Type::start_tag;
    if (!is_start && token->type != Token::Type::end_tag) continue;
    if (auto name = is_start && token->name == "meta" ? encoding_in_meta(*token) : std::nullopt) {
      encoding_ = std::move(*name);
      return true;
    }
    if (is_start) scanner_.switch_to(text_mode_of(token->name, false));
    if (!belongs_in_head(*token)) has_left_head_ = true;
  }
  return has_left_head_ && scanned_size_ >= kPrescanBytes;
}

}  // namespace bulkhead::html
