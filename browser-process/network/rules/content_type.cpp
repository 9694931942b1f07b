#include "browser-process/network/rules/content_type.h"

#include "browser-process/network/http/memory_body.h"
#include "browser-process/network/rules/content_sniffing.h"
#include "common/http_rules.h"
#include "common/mime_type.h"
#include "common/text.h"

namespace bulkhead {
namespace {

bool has_nosniff(const ResponseHead& head) {
  const std::string options = header_value(head.headers, "X-Content-Type-Options").value_or("");
  return equals_ignoring_case(split_header_value(options).front(), "nosniff");
}

// Departs from the standard as Chromium does, by reading "text/html charset=utf-8" as far as its space.
std::optional<MimeType> declared_type(std::string_view header) {
  std::optional<MimeType> type = MimeType::extract(header);
  if (!type) type = MimeType::extract(header.substr(0, header.find_first_of(" \t(")));
  if (type && (type->essence() == "unknown/unknown" || type->essence() == "application/unknown")) return {};
  return type;
}

// Calling a body HTML lets its scripts run. That is ruled out by nosniff, and by a header that tried to name
// some type and failed.
bool may_sniff_markup(const ResponseHead& head) {
  const std::string header = header_value(head.headers, "Content-Type").value_or("");
  const bool is_garbled = header.find('/') != std::string::npos && !MimeType::parse(header);
  return !has_nosniff(head) && !is_garbled;
}

bool is_cross_site_no_cors(const FetchState& fetch) {
  return fetch.tainting == msg::ResponseType::opaque &&
         Site::of(Origin::of(fetch.url())) != Site::of(*fetch.requester.origin);
}

void read_and_sniff(FetchState& fetch) {
  fetch.hop->body->read([&fetch](const Result<std::string>& chunk) {
    if (!chunk) return fetch.resume(chunk.error());
    Hop& hop = *fetch.hop;
    hop.sniffed_bytes += *chunk;
    if (!chunk->empty() && !is_enough_to_sniff(hop.sniffed_bytes)) return read_and_sniff(fetch);

    // For a resource, to be called HTML is to be blocked, so no header can rule that out.
    hop.content_type =
        sniff_content_type(hop.sniffed_bytes, !fetch.requester.is_navigation() || may_sniff_markup(hop.head));
    // A reader may not be read past its end.
    if (chunk->empty()) hop.body = std::make_unique<MemoryBody>(fetch.environment.io, std::string());
    fetch.resume({});
  });
}

}  // namespace

// https://mimesniff.spec.whatwg.org/#determining-the-computed-mime-type-of-a-resource
Result<Flow> determine_content_type(FetchState& fetch) {
  const std::string header = header_value(fetch.hop->head.headers, "Content-Type").value_or("");
  if (const std::optional<MimeType> type = declared_type(header)) {
    fetch.hop->content_type = type->serialize();
    return Flow::proceed;
  }
  if (!fetch.requester.is_navigation() && !is_cross_site_no_cors(fetch)) return Flow::proceed;
  read_and_sniff(fetch);
  return Flow::wait;
}

Status check_nosniff(const FetchState& fetch) {
  using enum msg::Destination;
  const msg::Destination destination = fetch.request.destination;
  const bool is_script = destination == script || destination == worker;
  if (fetch.requester.is_navigation() || (!is_script && destination != style) ||
      !has_nosniff(fetch.hop->head))
    return {};
  const std::optional<MimeType> type = MimeType::parse(fetch.hop->content_type);
  if (type && (is_script ? type->is_javascript() : type->essence() == "text/css")) return {};
  return fail("blocked by X-Content-Type-Options: nosniff: its content type is \"{:.64}\", not {}",
              type ? type->essence() : "", is_script ? "JavaScript" : "text/css");
}

// Unlike Chromium, this trusts the label: a script that is served as text/html is kept out too.
Status check_cross_site_document(const FetchState& fetch) {
  if (!is_cross_site_no_cors(fetch)) return {};
  const std::optional<MimeType> type = MimeType::parse(fetch.hop->content_type);
  if (!type || !(type->is_html() || type->is_json())) return {};
  return fail("blocked: {} answered with {}, which another site may read only through CORS",
              Origin::of(fetch.url()).serialize(), type->is_html() ? "HTML" : "JSON");
}

}  // namespace bulkhead
