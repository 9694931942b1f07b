// Undoes a response's Content-Encoding as its body is read, a chunk at a time. Network thread.
#pragma once

#include <memory>

#include "browser-process/network/http/response.h"
#include "common/task_scope.h"

namespace bulkhead {

// As in Chromium, an encoding that is not known leaves the body as it is.
Result<std::unique_ptr<BodyReader>> decode_content(boost::asio::io_context& io, const ResponseHead& head,
                                                   std::unique_ptr<BodyReader> body);

}  // namespace bulkhead
