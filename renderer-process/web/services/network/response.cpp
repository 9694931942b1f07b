#include "renderer-process/web/services/network/response.h"

#include <utility>

#include "ipc/policies/policy_container.h"
#include "renderer-process/encoding/encodings.h"

namespace bulkhead::web {

bool Response::add(ResponsePart part) {
  if (auto* head = std::get_if<msg::ResponseStarted>(&part)) {
    url = std::move(head->url);
    status = head->status;
    headers = std::move(head->headers);
    status_text = std::move(head->status_text);
    response_type = head->type;
    is_redirected = head->is_redirected;
    type = MimeType::extract(combined_header(headers, "Content-Type"));
    return false;
  }
  if (const auto* chunk = std::get_if<msg::BodyChunk>(&part)) {
    body += chunk->bytes;
    if (body.size() <= kLargestResource) return false;
    body.clear();
    error = resource_is_too_large();
    return true;
  }
  error = std::get<msg::RequestFinished>(part).error;
  return true;
}

void Response::split_into_parts(const std::function<void(ResponsePart)>& on_part) && {
  if (!error) {
    on_part(msg::ResponseStarted{.url = std::move(url),
                                 .status = status,
                                 .headers = std::move(headers),
                                 .status_text = std::move(status_text),
                                 .type = response_type,
                                 .is_redirected = is_redirected});
    if (!body.empty()) on_part(msg::BodyChunk{.bytes = std::move(body)});
  }
  on_part(msg::RequestFinished{.error = std::move(error)});
}

std::optional<Error> Response::failure() const {
  if (error || (status >= 200 && status < 300)) return error;
  return fail("HTTP status {}", status);
}

std::optional<std::string> Response::declared_encoding() const {
  const std::optional<std::string> label = type ? type->parameter("charset") : std::nullopt;
  return label ? encoding::for_label(*label) : std::nullopt;
}

}  // namespace bulkhead::web
