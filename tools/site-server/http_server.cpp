#include "tools/site-server/http_server.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <thread>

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

void serve_connection(tcp::socket socket, const Site& site) {
  boost::system::error_code error;
  std::ignore = socket.set_option(tcp::no_delay(true), error);
  boost::beast::flat_buffer buffer;
  for (bool keep_alive = true; keep_alive && !error;) {
    http::request_parser<http::string_body> parser;
    parser.header_limit(kLargestRequestHeader);
    http::read(socket, buffer, parser, error);
    if (error == http::error::end_of_stream) return;

    Response response =
        error ? to_response(plain_answer(400, error.message())) : respond_to(parser.get(), site);
    if (error) response.keep_alive(false);
    keep_alive = response.keep_alive();
    http::write(socket, response, error);
  }
}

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

void serve_for_ever(Listener listener, const Site& site) {
  boost::asio::io_context context;
  tcp::acceptor acceptor(context, tcp::v4(), listener.socket.release());
  while (true) {
    try {
      std::thread(serve_connection, tcp::socket(acceptor.accept()), std::cref(site)).detach();
    } catch (const std::runtime_error&) {
      std::this_thread::sleep_for(kPauseWhenExhausted);
    }
  }
}

}  // namespace bulkhead::site_server
