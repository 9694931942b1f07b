#include "tests/browser-process/network/scripted_server.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>

#include "common/check.h"
#include "common/text.h"

namespace bulkhead::test {

LoopbackPort::LoopbackPort() : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const int on = 1;
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  BULKHEAD_CHECK(::bind(fd(), reinterpret_cast<sockaddr*>(&address), size) == 0);
  BULKHEAD_CHECK(::getsockname(fd(), reinterpret_cast<sockaddr*>(&address), &size) == 0);
  // So that a program that the test starts can listen on the port, while nobody else is given it.
  BULKHEAD_CHECK(::setsockopt(fd(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0);
  number_ = ntohs(address.sin_port);
}

std::string LoopbackPort::url(std::string_view path, std::string_view host) const {
  return fmt::format("http://{}:{}{}", host, number_, path);
}

std::string Peer::next_path() {
  constexpr std::string_view kEndOfHead = "\r\n\r\n";
  std::size_t end = unread_.find(kEndOfHead);
  while (end == std::string::npos) {
    std::array<char, 4096> buffer{};
    const ssize_t size = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
    if (size <= 0) return {};
    const std::size_t searched = unread_.size() - std::min(unread_.size(), kEndOfHead.size());
    end = unread_.append(buffer.data(), static_cast<std::size_t>(size)).find(kEndOfHead, searched);
  }
  const std::string head = unread_.substr(0, end + kEndOfHead.size());
  unread_.erase(0, head.size());
  const std::scoped_lock lock(server_.mutex_);
  server_.requests_.push_back(head);
  return std::string(split(head).at(1));
}

bool Peer::send(std::string_view bytes) {
  return ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

void Peer::reset() {
  const linger at_once{.l_onoff = 1, .l_linger = 0};
  BULKHEAD_CHECK(::setsockopt(socket_.get(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once) == 0);
}

ScriptedServer::ScriptedServer(Script script) : script_(std::move(script)) {
  BULKHEAD_CHECK(::listen(port_.fd(), SOMAXCONN) == 0);
  acceptor_ = std::thread([this] { accept_connections(); });
}

ScriptedServer::ScriptedServer(const Routes& routes)
    : ScriptedServer([routes](Peer& peer) {
        for (std::string path = peer.next_path(); !path.empty(); path = peer.next_path()) {
          if (routes.contains(path)) peer.send(routes.at(path));
        }
      }) {}

ScriptedServer::~ScriptedServer() {
  ::shutdown(port_.fd(), SHUT_RDWR);
  acceptor_.join();
  for (const Peer& peer : peers_) {
    const std::scoped_lock lock(mutex_);
    if (peer.socket_) ::shutdown(peer.socket_.get(), SHUT_RDWR);
  }
  for (std::thread& thread : peer_threads_) {
    thread.join();
  }
}

void ScriptedServer::accept_connections() {
  while (UniqueFd socket{::accept4(port_.fd(), nullptr, nullptr, SOCK_CLOEXEC)}) {
    Peer& peer = peers_.emplace_back(*this, std::move(socket), ++opened_);
    peer_threads_.emplace_back([this, &peer] {
      script_(peer);
      close(peer);
    });
  }
}

void ScriptedServer::close(Peer& peer) {
  const std::scoped_lock lock(mutex_);
  peer.socket_.reset();
  ++closed_;
}

std::vector<std::string> ScriptedServer::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

std::string response(std::string_view body, const std::vector<std::string>& headers, int status) {
  std::string text = fmt::format("HTTP/1.1 {} Reason\r\nContent-Length: {}\r\n", status, body.size());
  for (const std::string& header : headers) {
    text += header + "\r\n";
  }
  return text.append("\r\n").append(body);
}

std::string redirect(std::string_view location, std::vector<std::string> headers) {
  headers.push_back(fmt::format("Location: {}", location));
  return response("moved", headers, 302);
}

}  // namespace bulkhead::test
