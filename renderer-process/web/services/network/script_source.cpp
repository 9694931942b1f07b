#include "renderer-process/web/services/network/script_source.h"

#include "renderer-process/encoding/decoder.h"

namespace bulkhead::web {
namespace {

// https://fetch.spec.whatwg.org/#should-response-to-request-be-blocked-due-to-mime-type?
// Without an `encoding` it is UTF-8, whatever byte order mark it has.
Result<js::Source> source_from(const Response& response, TypeCheck check,
                               const std::optional<std::string>& encoding) {
  if (std::optional<Error> failure = response.failure()) return std::move(*failure);
  const std::string type = response.type ? response.type->essence() : "";
  const bool is_media = type.starts_with("image/") || type.starts_with("audio/") ||
                        type.starts_with("video/") || type == "text/csv";
  if (is_media || (check == TypeCheck::strict && !(response.type && response.type->is_javascript()))) {
    return fail("its content type is \"{}\", not JavaScript", type);
  }
  std::string text =
      encoding ? encoding::decode(response.body, *encoding) : encoding::decode_utf8(response.body);
  return js::Source{std::move(text), response.url.href(), response.url.href()};
}

}  // namespace

Result<js::Source> classic_source(const Response& response, TypeCheck check, const std::string& encoding) {
  // Only a server is held to the strict check: a blob or a file often has no type.
  return source_from(response, response.url.is_http() ? check : TypeCheck::lenient,
                     response.declared_encoding().value_or(encoding));
}

Result<js::Source> module_source(const Response& response) {
  return source_from(response, TypeCheck::strict, std::nullopt);
}

}  // namespace bulkhead::web
