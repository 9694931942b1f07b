#include "browser-process/network/fetch/request_reporter.h"

#include <atomic>

#include "common/log.h"
#include "common/trace.h"

namespace bulkhead {
namespace {

std::uint64_t next_request_number() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

// Empty unless the request has failed or has an error status. A cancelled request is no longer wanted.
std::string cause_of_failure(const RequestEvent::What& what) {
  if (const auto* failed = std::get_if<RequestEvent::Failed>(&what))
    return failed->was_cancelled ? "" : failed->error.message;
  const auto* responded = std::get_if<RequestEvent::Responded>(&what);
  if (responded == nullptr || responded->response.status < 400) return "";
  return fmt::format("the server answered with status {}", responded->response.status);
}

}  // namespace

std::string url_for_logs(const Url& url) {
  return fmt::format("{:.200}", url.protocol() + (url.host() ? "//" : "") + url.host_and_port() +
                                    url.pathname() + url.search());
}

RequestReporter::RequestReporter(RequestObserver observer, RequestEvent identity, const Url& url)
    : observer_(std::move(observer)), identity_(std::move(identity)), url_(url) {
  identity_.id = next_request_number();
  if (is_observed()) body_ = std::make_shared<std::string>();
  trace::record(trace::Phase::async_begin, identity_.id, "network", "request", url_for_logs(url_));
}

RequestReporter::~RequestReporter() {
  failed(fail("cancelled"), true);
}

void RequestReporter::report(RequestEvent::What what) const {
  // docs/network.md gives the form of this line, which the experiments read.
  if (const std::string cause = cause_of_failure(what); !cause.empty())
    log::info("request failed in tab {}: {}: {}", identity_.tab.value, url_for_logs(url_), cause);
  if (is_observed())
    observer_({identity_.id, identity_.tab, identity_.document, identity_.navigation, std::move(what)});
}

void RequestReporter::received(const std::string& chunk) {
  body_bytes_ += chunk.size();
  if (body_bytes_ > RequestEvent::kLargestBody) body_.reset();
  if (body_) *body_ += chunk;
}

void RequestReporter::finished(std::uint16_t status) {
  end(fmt::format("status {}, {} bytes", status, body_bytes_),
      RequestEvent::Finished{body_bytes_, std::move(body_)});
}

void RequestReporter::failed(const Error& error, bool was_cancelled) {
  end(error.message, RequestEvent::Failed{error, was_cancelled});
}

void RequestReporter::end(const std::string& outcome, RequestEvent::What what) {
  if (std::exchange(has_ended_, true)) return;
  trace::record(trace::Phase::async_end, identity_.id, "network", "request", outcome);
  log::debug("{}: {}", url_for_logs(url_), outcome);
  report(std::move(what));
}

}  // namespace bulkhead
