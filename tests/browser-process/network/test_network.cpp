#include "tests/browser-process/network/test_network.h"

#include <boost/asio/io_context.hpp>

#include <csignal>
#include <stdexcept>

#include "common/overloaded.h"
#include "tests/support/must.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {

TestLoop::TestLoop() : io_(std::make_unique<boost::asio::io_context>()) {
  io_->get_executor().on_work_started();  // It never runs out of work.
}

TestLoop::~TestLoop() = default;

void TestLoop::run_until(const std::function<bool()>& condition) {
  const TimePoint deadline = SteadyClock().now() + kTestPatience;
  while (!condition()) {
    if (SteadyClock().now() > deadline) throw std::runtime_error("the condition never held");
    io_->run_one_for(std::chrono::milliseconds(2));  // Another thread may be what makes it hold.
  }
}

std::string Reply::header_names() const {
  std::string names;
  for (const msg::Header& header : head.value().headers) {
    names += (names.empty() ? "" : " ") + header.name;
  }
  return names;
}

TestChannel::TestChannel(TestLoop& loop, ipc::Endpoint endpoint)
    : loop_(loop),
      channel_(must(decltype(channel_)::open(
          loop.io(), std::move(endpoint), ipc::WhenFull::wait,
          [this](msg::FromNetwork message) { on_message(std::move(message)); },
          [this](const std::optional<Error>& /*fault*/) { is_closed_ = true; }))) {}

void TestChannel::on_message(msg::FromNetwork message) {
  std::visit(Overloaded{
                 [&](msg::ResponseStarted& head) { replies_[head.request].head = head; },
                 [&](msg::BodyChunk& chunk) { replies_[chunk.request].body += chunk.bytes; },
                 [&](msg::RequestFinished& end) {
                   Reply& reply = replies_[end.request];
                   BULKHEAD_CHECK(!reply.is_finished);
                   reply.is_finished = true;
                   if (end.error) reply.error = end.error->message;
                 },
                 [](msg::CookiesAccessed&) {},
                 [&](msg::ChannelOpened& opened) { worker_channel_ = std::move(opened); },
             },
             message);
}

RequestId TestChannel::start(DocumentId document, std::string_view url, msg::RequestMode mode) {
  return start(document, msg::Request{must(Url::parse(url)), mode});
}

RequestId TestChannel::start(DocumentId document, msg::Request details) {
  const RequestId request = ids_.next();
  send(msg::StartRequest{request, document, std::move(details)});
  return request;
}

RequestId TestChannel::start_reading_body(DocumentId document) {
  const RequestId request = ids_.next();
  send(msg::ReadNavigationBody{request, document});
  return request;
}

const Reply& TestChannel::finish(RequestId request) {
  loop_.run_until([&] { return reply(request).is_finished; });
  return reply(request);
}

Result<ipc::Endpoint> TestChannel::open_worker_channel() {
  worker_channel_.reset();
  send(msg::OpenWorkerChannel{ids_.next()});
  loop_.run_until([&] { return worker_channel_.has_value(); });
  if (const Error* error = std::get_if<Error>(&worker_channel_->endpoint)) return *error;
  return std::get<ipc::Endpoint>(std::move(worker_channel_->endpoint));
}

TestNetwork::TestNetwork(NetworkOptions options, const std::string& rules, const StorageOptions& storage) {
  must(storage_.open_profile(storage));
  std::signal(SIGPIPE, SIG_IGN);  // As the browser does.
  options.host_resolver_rules = must(HostResolverRules::parse(
      rules + ", MAP *.test 127.0.0.1, EXCLUDE 127.0.0.1, EXCLUDE *.localhost, MAP * ~NOTFOUND"));
  service_ = must(NetworkService::start(io(), storage_, std::move(options)));
  service_->on_violation(
      [this](RendererId renderer, const Error& reason) { violations_[renderer] = reason.message; });
}

RendererTraffic TestNetwork::traffic(RendererId renderer) {
  std::optional<TrafficByRenderer> all;
  service_->read_traffic([&](TrafficByRenderer read) { all = std::move(read); });
  run_until([&] { return all.has_value(); });
  return all->at(renderer);
}

TestNavigation TestNetwork::navigate(std::string_view url) {
  TestNavigation navigation{.id = {++last_id_}};
  bool is_answered = false;
  service_->start_navigation(
      navigation.id, must(Url::parse(url)),
      {.on_redirect = [&](const Url& location) { navigation.redirects.push_back(location.href()); },
       .on_response =
           [&](Result<NavigationResponse> response) {
             navigation.response = std::move(response);
             is_answered = true;
           }});
  run_until([&] { return is_answered; });
  return navigation;
}

TestPage TestNetwork::open_page(std::string_view url, NavigationId navigation,
                                BrowserContextId browser_context) {
  auto [browser_end, renderer_end] = must(ipc::make_endpoints(ipc::kStreamQueueBytes));
  const TestPage page{{++last_id_}, {++last_id_}, channels_.emplace_back(*this, std::move(renderer_end))};
  service_->add_renderer(page.renderer, std::move(browser_end));

  const Origin origin = Origin::of(must(Url::parse(url)));
  bool is_registered = false;
  service_->register_document(
      {page.document, page.renderer, origin, Site::of(origin), navigation, {}, browser_context},
      [&] { is_registered = true; });
  run_until([&] { return is_registered; });
  return page;
}

std::string TestNetwork::load(std::string_view url) {
  const TestNavigation navigation = navigate(url);
  if (!navigation.response) return "error: " + navigation.response.error().message;
  const TestPage page = open_page(navigation.response->url.href(), navigation.id);
  return page.channel.finish(page.channel.start_reading_body(page.document)).outcome();
}

}  // namespace bulkhead::test
