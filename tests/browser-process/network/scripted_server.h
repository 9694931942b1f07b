// A loopback server whose every byte is chosen by a test. Each connection runs the script on its own thread.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "common/unique_fd.h"

namespace bulkhead::test {

// A socket on a free loopback port. Until it listens, the port refuses connections.
class LoopbackPort {
 public:
  LoopbackPort();

  int fd() const { return socket_.get(); }
  std::uint16_t number() const { return number_; }
  std::string url(std::string_view path = "/", std::string_view host = "127.0.0.1") const;

 private:
  UniqueFd socket_;
  std::uint16_t number_ = 0;
};

class ScriptedServer;

// The server's end of one connection. It closes when the script returns.
class Peer {
 public:
  Peer(ScriptedServer& server, UniqueFd socket, int number)
      : server_(server), socket_(std::move(socket)), number_(number) {}

  int number() const { return number_; }  // 1 for the server's first connection.
  std::string next_path();                // That of the next request. Empty once the client has closed.
  bool send(std::string_view bytes);      // False once the client has closed.
  void reset();                           // Makes that close a TCP reset.

 private:
  friend class ScriptedServer;

  ScriptedServer& server_;
  UniqueFd socket_;
  int number_;
  std::string unread_;
};

class ScriptedServer {
 public:
  using Script = std::function<void(Peer&)>;
  using Routes = std::map<std::string, std::string>;

  explicit ScriptedServer(Script script);
  // Answers each path with its bytes, and keeps the connection. Any other path is never answered.
  explicit ScriptedServer(const Routes& routes);
  ~ScriptedServer();

  std::uint16_t port() const { return port_.number(); }
  std::string url(std::string_view path = "/", std::string_view host = "127.0.0.1") const {
    return port_.url(path, host);
  }

  std::vector<std::string> requests() const;  // Their whole heads.
  int connections_opened() const { return opened_; }
  int connections_closed() const { return closed_; }

 private:
  friend class Peer;

  void accept_connections();
  void close(Peer& peer);

  Script script_;
  LoopbackPort port_;
  std::atomic<int> opened_ = 0;
  std::atomic<int> closed_ = 0;
  mutable std::mutex mutex_;  // For the requests, and for closing a peer's socket.
  std::vector<std::string> requests_;
  std::list<Peer> peers_;
  std::vector<std::thread> peer_threads_;
  std::thread acceptor_;
};

// A whole response. Each of `headers` is a line without its ending.
std::string response(std::string_view body, const std::vector<std::string>& headers = {}, int status = 200);
std::string redirect(std::string_view location, std::vector<std::string> headers = {});

}  // namespace bulkhead::test
