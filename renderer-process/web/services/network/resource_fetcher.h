// The requests of one global. A response arrives as a task, and keeps the page busy until then. Each
// request is first put to the global's policies, and its integrity is checked. It belongs to the global's
// thread.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer-process/loop/io_pump.h"
#include "renderer-process/loop/task_group.h"
#include "renderer-process/web/scope/environment.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/services/network/network_client.h"
#include "renderer-process/web/services/network/preload_cache.h"

namespace bulkhead::web {

class Policies;

// What a request for a blob: URL gets. It never leaves this process. Any thread.
Response read_blob_url(const Url& url);

class ResourceFetcher {
 public:
  using Handler = std::function<void(const Response&)>;

  ResourceFetcher(GlobalScope& scope, NetworkClient& network, Policies& policies)
      : scope_(scope),
        network_(network),
        pump_(scope.agent().pump()),
        tasks_(scope.tasks()),
        policies_(policies),
        client_(scope.environment()) {}

  // What requests give as their referrer. A srcdoc document has no URL worth giving, so it has its parent's.
  const Url& referrer() const { return inherited_referrer_ ? *inherited_referrer_ : client_.url; }
  void inherit_referrer(const Url& url) { inherited_referrer_ = url; }

  // Gives the request its referrer and its policies, or says which policy blocks it. The rest call this.
  Status authorize(ResourceRequest& request);

  void fetch(ResourceRequest request, loop::SourceLine asked_by, Handler on_response);
  void read_navigation_body(const Url& url, Handler on_response);

  // Both start a request that is expected to be made later, which then gets this response. A guess that a
  // policy objects to is dropped in silence.
  void preload_guess(ResourceRequest request);
  void preload(ResourceRequest request, loop::SourceLine asked_by, Handler on_response);
  PreloadCache& preloads() { return preloads_; }

  // Blocks, and runs no task meanwhile. It gives up when the global's tasks are closed.
  Response fetch_synchronously(ResourceRequest request);

  // For a response that is already here.
  void deliver(Response response, loop::SourceLine asked_by, Handler on_response);

  // For fetch() and XMLHttpRequest: each part arrives as a task. A body that is far ahead of what its reader
  // has acknowledged is paused, and does not keep the page busy.
  using StreamId = Id<struct StreamTag>;
  using PartHandler = std::function<void(const ResponsePart&)>;
  StreamId stream(msg::Request request, loop::SourceLine asked_by, PartHandler on_part,
                  std::string integrity = {});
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

  using StartRequest = std::function<RequestId(const NetworkClient::PartHandler&)>;

  RequestId send(ResourceRequest request, NetworkClient::PartHandler on_part);
  void send_whole(ResourceRequest request, loop::SourceLine asked_by, Handler on_response);
  void collect(const Url& url, loop::SourceLine asked_by, Handler on_response,
               const StartRequest& start_request);
  void fill_preload(ResourceRequest request, const std::shared_ptr<PreloadCache::Entry>& entry);
  void await_preload(const std::shared_ptr<PreloadCache::Entry>& entry, loop::SourceLine asked_by,
                     Handler on_response);
  void wait_for_parts(ResourceRequest request, bool is_worker,
                      const std::function<bool(ResponsePart)>& on_part);
  void post_part(StreamId id, ResponsePart part);
  void set_paused(Stream& stream, bool is_paused);

  GlobalScope& scope_;
  NetworkClient& network_;
  loop::IoPump& pump_;
  loop::TaskGroup& tasks_;
  Policies& policies_;
  const Environment& client_;
  std::optional<Url> inherited_referrer_;
  std::map<std::uint64_t, Pending> pending_;
  std::map<StreamId, Stream> streams_;
  PreloadCache preloads_;
  std::uint64_t requests_made_ = 0;
};

}  // namespace bulkhead::web
