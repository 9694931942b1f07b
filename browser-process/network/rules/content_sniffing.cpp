#include "browser-process/network/rules/content_sniffing.h"

#include <algorithm>
#include <array>

#include "common/mime_type.h"
#include "common/text.h"

namespace bulkhead {
namespace {

constexpr std::size_t kSniffedBytes = 1445;

constexpr auto kHtmlOpenings = std::to_array<std::string_view>(
    {"<!doctype html", "<html", "<head", "<script", "<iframe", "<h1", "<div", "<font", "<table", "<a",
     "<style", "<title", "<b", "<body", "<br", "<p", "<!--"});

bool looks_like_html(std::string_view start) {
  const std::string text = to_ascii_lower(trim(start));
  return std::ranges::any_of(kHtmlOpenings, [&](std::string_view opening) {
    return text.starts_with(opening) && text.find_first_of(" >", opening.size()) == opening.size();
  });
}

bool is_binary_byte(char c) {
  return static_cast<unsigned char>(c) < ' ' && !is_ascii_whitespace(c) && c != '\x1b';
}

}  // namespace

bool is_enough_to_sniff(std::string_view start) {
  if (start.size() >= kSniffedBytes) return true;
  const std::string text =
      to_ascii_lower(start.substr(std::min(start.find_first_not_of(kAsciiWhitespace), start.size())));
  return std::ranges::none_of(kHtmlOpenings,
                              [&](std::string_view opening) { return opening.starts_with(text); });
}

std::string_view sniff_content_type(std::string_view start, bool may_be_markup) {
  start = start.substr(0, kSniffedBytes);
  if (may_be_markup && looks_like_html(start)) return "text/html";
  if (may_be_markup && trim(start).starts_with("<?xml")) return "text/xml";
  const bool is_utf16 = start.starts_with("\xfe\xff") || start.starts_with("\xff\xfe");
  return !is_utf16 && std::ranges::any_of(start, is_binary_byte) ? kUnknownMimeType : "text/plain";
}

}  // namespace bulkhead
