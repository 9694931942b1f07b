// A whole response, and how it is put together from the parts in which it arrives. Any thread.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/mime_type.h"
#include "ipc/messages/network.h"

namespace bulkhead::web {

// A document or a script is used only when it is whole, so its size has to be bounded.
inline constexpr std::size_t kLargestResource = std::size_t{64} << 20;

inline Error resource_is_too_large() {
  return fail("it is larger than {} MiB", kLargestResource >> 20);
}

// A head, any number of chunks, and an end. The end may come at any point.
using ResponsePart = std::variant<msg::ResponseStarted, msg::BodyChunk, msg::RequestFinished>;

struct Response {
  // True once the response is whole, or has failed.
  bool add(ResponsePart part);

  // The reverse of add(). A response with an error has only an end.
  void split_into_parts(const std::function<void(ResponsePart)>& on_part) &&;

  // Why it cannot be used, if it cannot: the error, or an HTTP status that is not a success.
  std::optional<Error> failure() const;

  // The standard name of its charset, if it has one that exists.
  std::optional<std::string> declared_encoding() const;

  // It came from another origin without CORS, so scripts may not learn what is in it.
  bool is_opaque() const { return response_type == msg::ResponseType::opaque; }

  Url url;
  std::uint16_t status = 0;
  std::optional<MimeType> type;
  std::string body;
  std::optional<Error> error;  // The body is then whatever had arrived.
  std::vector<msg::Header> headers;
  std::string status_text;
  msg::ResponseType response_type = msg::ResponseType::basic;
  bool is_redirected = false;
};

}  // namespace bulkhead::web
