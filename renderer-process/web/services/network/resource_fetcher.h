// The requests of one global. A response arrives as a task, and keeps the page busy until then.
// It belongs to the global's thread.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "renderer-process/loop/io_pump.h"
#include "renderer-process/loop/task_group.h"
#include "renderer-process/web/services/network/network_client.h"
#include "renderer-process/web/services/network/preload_cache.h"

namespace bulkhead::web {

// What a request for a blob: URL gets. It never leaves this process. Any thread.
Response read_blob_url(const Url& url);

class ResourceFetcher {
 public:
  using Handler = std::function<void(const Response&)>;

  // `referrer` is the global's own URL, which may change.
  ResourceFetcher(NetworkClient& network, loop::IoPump& pump, loop::TaskGroup& tasks, DocumentId document,
                  const Url& referrer)
      : network_(network), pump_(pump), tasks_(tasks), document_(document), referrer_(referrer) {}

  void fetch(const Url& url, msg::RequestMode mode, loop::SourceLine asked_by, Handler on_response,
             msg::Destination destination = msg::Destination::script);
  void read_navigation_body(const Url& url, Handler on_response);

  // Starts a request that an element is expected to make with fetch(), which then gets this response.
  void preload(const Url& url, msg::RequestMode mode, msg::Destination destination);
  PreloadCache& preloads() { return preloads_; }

  // Blocks, and runs no task meanwhile. It gives up when the global's tasks are closed.
  Response fetch_synchronously(const Url& url, msg::RequestMode mode);

  // For a response that is already here.
  void deliver(Response response, loop::SourceLine asked_by, Handler on_response);

  // For fetch() and XMLHttpRequest: each part arrives as a task. A body that is far ahead of what its reader
  // has acknowledged is paused, and does not keep the page busy.
  using StreamId = Id<struct StreamTag>;
  using PartHandler = std::function<void(const ResponsePart&)>;
  StreamId stream(msg::Request request, loop::SourceLine asked_by, PartHandler on_part);
  StreamId stream_navigation_body(const Url& url, PartHandler on_part);
  void acknowledge(StreamId id, std::size_t bytes);
  void cancel(StreamId id);

  // These block, and run no task meanwhile.
  void stream_synchronously(msg::Request request, bool is_worker, const PartHandler& on_part);
  std::string access_cookies(const Url& url, std::optional<std::string> new_cookie);

  void cancel_all();
  std::vector<std::string> describe_pending() const;

 private:
  struct Pending {
    RequestId request;
    Url url;
    loop::SourceLine asked_by;
    Handler on_response;
    loop::Activity::Token keeps_page_busy;
  };

  struct Stream {
    Pending pending;
    PartHandler on_part;
    std::size_t unread_bytes = 0;
    bool is_paused = false;
  };

  RequestId start_stream(msg::Request request, const NetworkClient::PartHandler& on_part);
  void post_part(StreamId id, ResponsePart part);
  void set_paused(Stream& stream, bool is_paused);

  using StartRequest = std::function<RequestId(NetworkClient::ResponseHandler)>;

  void start(const Url& url, loop::SourceLine asked_by, Handler on_response,
             const StartRequest& start_request);

  NetworkClient& network_;
  loop::IoPump& pump_;
  loop::TaskGroup& tasks_;
  DocumentId document_;
  const Url& referrer_;
  std::map<std::uint64_t, Pending> pending_;
  std::map<StreamId, Stream> streams_;
  PreloadCache preloads_;
  std::uint64_t requests_made_ = 0;
};

}  // namespace bulkhead::web
