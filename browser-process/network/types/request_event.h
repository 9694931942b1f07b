// What the network thread tells an observer on the ui thread of each request. Values; any thread.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "common/ids.h"
#include "ipc/messages/network.h"

namespace bulkhead {

// A request is Started, then Redirected any number of times, then Responded and Finished. It may have Failed
// at any point, which includes being cancelled.
struct RequestEvent {
  static constexpr std::size_t kLargestBody = std::size_t{8} << 20;  // It is held until the request ends.

  struct Request {
    Url url;
    std::string method;
    std::vector<msg::Header> headers;         // Without cookies and CORS's own.
    std::shared_ptr<const std::string> body;  // Null if there is none.
  };

  struct Response {
    Url url;
    std::uint16_t status = 0;
    std::string status_text;
    std::vector<msg::Header> headers;  // All of them, even those that the page may not see.
    bool is_from_cache = false;
  };

  struct Started {
    Request request;
    msg::Destination destination;  // It means nothing for a navigation.
  };
  struct Redirected {
    Response response;
    Request next;
  };
  struct Responded {
    Response response;
  };
  struct Finished {
    std::uint64_t body_bytes = 0;
    std::shared_ptr<const std::string> body;  // Decompressed. Null if it was too large.
  };
  struct Failed {
    Error error;
    bool was_cancelled = false;
  };
  using What = std::variant<Started, Redirected, Responded, Finished, Failed>;

  std::uint64_t id = 0;
  TabId tab;
  DocumentId document;      // For a page's request. A blank frame has its creator's.
  NavigationId navigation;  // For a navigation's.
  What what;
};

using RequestObserver = std::function<void(RequestEvent)>;

}  // namespace bulkhead
