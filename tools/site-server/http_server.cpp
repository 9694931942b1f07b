#include "tools/site-server/http_server.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <sys/eventfd.h>

#include <algorithm>
#include <deque>
#include <sstream>
#include <thread>

#include "common/pipe.h"

namespace bulkhead::site_server {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using Request = http::request<http::string_body>;
using Response = http::response<http::string_body>;

// Room for any URL that a page is likely to make. Beast's own limit is 8 KiB.
constexpr std::uint32_t kLargestRequestHeader = 60 * 1024;

// Out of descriptors or threads, we give the open connections time to end.
constexpr std::chrono::milliseconds kPauseWhenExhausted(50);

// Requests that are read ahead of their answers. Beyond this the client has to wait.
constexpr std::size_t kMostWaitingAnswers = 256;

bool may_have_body(unsigned status) {
  return status != 204 && status != 304;
}

Response to_response(Answer answer) {
  Response response;
  response.result(answer.status);
  for (const auto& [name, value] : answer.headers) {
    response.insert(name, value);
  }
  if (response.count(http::field::content_type) == 0) {
    response.set(http::field::content_type, answer.content_type);
  }
  if (may_have_body(answer.status)) {
    response.body() = std::move(answer.body);
    response.prepare_payload();
  }
  return response;
}

Response respond_to(const Request& request, const Site& site) {
  const bool is_read = request.method() == http::verb::get || request.method() == http::verb::head;
  Answer answer = is_read ? site.answer(request[http::field::host], request.target())
                          : plain_answer(405, "only GET and HEAD are served");
  if (!is_read) answer.headers.emplace_back("Allow", "GET, HEAD");
  std::this_thread::sleep_for(answer.delay);

  Response response = to_response(std::move(answer));
  if (request.method() == http::verb::head) response.body().clear();
  if (!request.keep_alive() || request.version() < 11) response.keep_alive(false);
  return response;
}

class Connection {
 public:
  Connection(tcp::socket socket, const Site& site, const Conditions& conditions)
      : socket_(std::move(socket)), site_(site), conditions_(conditions) {}

  void serve() {
    boost::system::error_code error;
    std::ignore = socket_.set_option(tcp::no_delay(true), error);
    while (expects_more_ || !waiting_.empty()) {
      if (waiting_.empty() || has_request_before(waiting_.front().due)) {
        read_request();
      } else if (!write_answer()) {
        return;
      }
    }
  }

 private:
  struct WaitingAnswer {
    Response response;
    TimePoint due;
  };

  bool has_request_before(TimePoint due) {
    if (!expects_more_ || waiting_.size() == kMostWaitingAnswers || SteadyClock().now() >= due) return false;
    return buffer_.size() > 0 || wait_until_readable(socket_.native_handle(), due);
  }

  void read_request() {
    http::request_parser<http::string_body> parser;
    parser.header_limit(kLargestRequestHeader);
    boost::system::error_code error;
    http::read(socket_, buffer_, parser, error);
    expects_more_ = false;
    if (error == http::error::end_of_stream) return;

    const TimePoint arrived = std::max(SteadyClock().now(), established_);
    Response response =
        error ? to_response(plain_answer(400, error.message())) : respond_to(parser.get(), site_);
    if (error) response.keep_alive(false);
    expects_more_ = response.keep_alive();
    waiting_.push_back({std::move(response), arrived + conditions_.latency});
  }

  bool write_answer() {
    const WaitingAnswer answer = std::move(waiting_.front());
    waiting_.pop_front();
    std::this_thread::sleep_until(answer.due);
    boost::system::error_code error;
    if (conditions_.stall.count() == 0) {
      http::write(socket_, answer.response, error);
      return !error;
    }
    const std::string bytes = (std::ostringstream() << answer.response).str();
    const std::size_t status_line = bytes.find('\n') + 1;
    boost::asio::write(socket_, boost::asio::buffer(bytes, status_line), error);
    std::this_thread::sleep_for(conditions_.stall);
    boost::asio::write(socket_, boost::asio::buffer(bytes) + status_line, error);
    return !error;
  }

  tcp::socket socket_;
  const Site& site_;
  const Conditions& conditions_;
  const TimePoint established_ = SteadyClock().now() + conditions_.latency;
  boost::beast::flat_buffer buffer_;
  std::deque<WaitingAnswer> waiting_;
  bool expects_more_ = true;
};

}  // namespace

Result<Listener> Listener::open(std::uint16_t port) {
  try {
    boost::asio::io_context context;
    tcp::acceptor acceptor(context, {boost::asio::ip::address_v4::loopback(), port});
    const std::uint16_t bound = acceptor.local_endpoint().port();
    return Listener{UniqueFd(acceptor.release()), bound};
  } catch (const boost::system::system_error& error) {
    return fail("cannot listen on port {}: {}", port, error.code().message());
  }
}

void serve_for_ever(Listener listener, const Site& site, const Conditions& conditions) {
  boost::asio::io_context context;
  tcp::acceptor acceptor(context, tcp::v4(), listener.socket.release());
  while (true) {
    try {
      Connection connection(acceptor.accept(), site, conditions);
      if (conditions.connection_counter >= 0) ::eventfd_write(conditions.connection_counter, 1);
      std::thread(&Connection::serve, std::move(connection)).detach();
    } catch (const std::runtime_error&) {
      std::this_thread::sleep_for(kPauseWhenExhausted);
    }
  }
}

}  // namespace bulkhead::site_server
