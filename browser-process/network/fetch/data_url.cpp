#include "browser-process/network/fetch/data_url.h"

#include "common/base64.h"
#include "common/mime_type.h"
#include "common/text.h"
#include "common/url/percent_encoding.h"

namespace bulkhead {
namespace {

bool take_base64_marker(std::string_view& label) {
  const std::size_t semicolon = label.rfind(';');
  if (semicolon == std::string_view::npos ||
      !equals_ignoring_case(trim(label.substr(semicolon + 1)), "base64")) {
    return false;
  }
  label = label.substr(0, semicolon);
  return true;
}

std::string content_type_of_label(std::string_view label) {
  const std::optional<MimeType> type =
      MimeType::parse((label.starts_with(';') ? "text/plain" : "") + std::string(label));
  return type ? type->serialize() : "text/plain;charset=US-ASCII";
}

}  // namespace

Result<DataUrlContent> parse_data_url(const Url& url) {
  const std::string text = url.without_fragment().href().substr(url.protocol().size());
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos) return fail("the data: URL has no comma before its content");
  std::string_view label = trim(std::string_view(text).substr(0, comma));
  std::string body = percent_decode(std::string_view(text).substr(comma + 1));
  if (take_base64_marker(label)) {
    std::optional<std::string> decoded = decode_base64(body);
    if (!decoded) return fail("the data: URL's content is not base64");
    body = std::move(*decoded);
  }
  return DataUrlContent{content_type_of_label(label), std::move(body)};
}

}  // namespace bulkhead
