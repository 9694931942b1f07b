// The real network and storage threads. The test's own thread plays ui, and any number of renderers.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "browser-process/network/network_service.h"
#include "browser-process/storage/storage_service.h"
#include "ipc/channel.h"
#include "ipc/messages/network.h"

namespace bulkhead::test {

// An io_context that runs only while a test waits on it.
class TestLoop {
 public:
  TestLoop();
  ~TestLoop();

  boost::asio::io_context& io() { return *io_; }
  void run_until(const std::function<bool()>& condition);  // Fails the test if it never holds.

 private:
  std::unique_ptr<boost::asio::io_context> io_;
};

struct Reply {
  std::optional<msg::ResponseStarted> head;
  std::string body;
  std::string error;
  bool is_finished = false;

  std::string outcome() const { return error.empty() ? body : "error: " + error; }
  std::string header_names() const;
};

// A renderer's end of one channel.
class TestChannel {
 public:
  TestChannel(TestLoop& loop, ipc::Endpoint endpoint);

  RequestId start(DocumentId document, std::string_view url,
                  msg::RequestMode mode = msg::RequestMode::no_cors);
  RequestId start(DocumentId document, msg::Request details);
  RequestId start_reading_body(DocumentId document);
  const Reply& reply(RequestId request) { return replies_[request]; }  // So far.
  const Reply& finish(RequestId request);
  Result<ipc::Endpoint> open_worker_channel();

  void send(msg::ToNetwork message) { channel_.send(std::move(message)); }
  void set_paused(bool paused) { channel_.set_paused(paused); }
  bool is_closed() const { return is_closed_; }

 private:
  void on_message(msg::FromNetwork message);

  TestLoop& loop_;
  ipc::Channel<msg::ToNetwork, msg::FromNetwork> channel_;
  IdMinter<RequestId> ids_;
  std::map<RequestId, Reply> replies_;
  std::optional<msg::ChannelOpened> worker_channel_;
  bool is_closed_ = false;
};

struct TestPage {
  RendererId renderer;
  DocumentId document;
  TestChannel& channel;

  RequestId start(std::string_view url) const { return channel.start(document, url); }
  const Reply& fetch(std::string_view url, msg::RequestMode mode = msg::RequestMode::no_cors) const {
    return channel.finish(channel.start(document, url, mode));
  }
};

struct TestNavigation {
  NavigationId id;
  std::vector<std::string> redirects;
  Result<NavigationResponse> response;
};

class TestNetwork : public TestLoop {
 public:
  // After any rules in `rules`, *.test is loopback and no other name resolves.
  explicit TestNetwork(NetworkOptions options = {}, const std::string& rules = {},
                       const StorageOptions& storage = {});

  StorageService& storage() { return storage_; }
  NetworkService& service() { return *service_; }
  const std::map<RendererId, std::string>& violations() const { return violations_; }
  RendererTraffic traffic(RendererId renderer);

  TestNavigation navigate(std::string_view url);
  // A document of that URL's origin, in a new renderer.
  TestPage open_page(std::string_view url, NavigationId navigation = {},
                     BrowserContextId browser_context = {});
  // Navigates and reads the body, as a tab does. The body, or "error: " and the cause.
  std::string load(std::string_view url);

 private:
  StorageService storage_;
  std::unique_ptr<NetworkService> service_;
  std::list<TestChannel> channels_;
  std::map<RendererId, std::string> violations_;
  std::uint64_t last_id_ = 0;
};

}  // namespace bulkhead::test
