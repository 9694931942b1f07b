#include "browser-process/shell/control_server.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include <list>

#include "browser-process/commands/json_rendering.h"
#include "browser-process/shell/shell_line.h"
#include "browser-process/terminal/line_source.h"
#include "common/control_socket.h"
#include "common/io_timer.h"
#include "common/log.h"
#include "common/overloaded.h"

namespace bulkhead {
namespace {

using LocalStream = boost::asio::local::stream_protocol;
using AsioError = boost::system::error_code;

// Out of descriptors, accepting would fail again at once and keep the thread spinning.
constexpr auto kPauseAfterFailedAccept = std::chrono::milliseconds(200);

}  // namespace

// Its next line is read only when its last reply has been written, so nothing piles up for a stalled client.
class ControlServer::Client {
 public:
  Client(const FrontEndContext& context, LocalStream::socket socket)
      : context_(context), socket_(std::move(socket)) {}

  // `on_end` destroys it.
  void start(std::function<void()> on_end) {
    on_end_ = std::move(on_end);
    read_line();
  }

 private:
  void read_line() {
    boost::asio::async_read_until(
        socket_, boost::asio::dynamic_buffer(buffers_->unread, kLongestLine), '\n',
        lifetime_.guard(
            [this, kept = buffers_](AsioError error, std::size_t length) { on_read(error, length); }));
  }

  void on_read(AsioError error, std::size_t length) {
    if (error == boost::asio::error::not_found) {
      const Error too_long = fail("the line is longer than {} MiB", kLongestLine >> 20);
      return send(reply_to_json(reply::Failure{too_long.message}), [this] { end(); });
    }
    if (error) return end();
    const Result<ShellLine> line =
        parse_shell_line(std::string_view(buffers_->unread).substr(0, length), context_.options.folder);
    buffers_->unread.erase(0, length);
    if (!line) return answer(reply_to_json(reply::Failure{line.error().message}));
    std::visit(Overloaded{
                   [this](const Command& command) { execute(command); },
                   [this](const shell::Blank&) { read_line(); },
                   [this](const shell::Help& help) { answer(help_to_json(help)); },
                   [this](const shell::Quit&) {
                     send(reply_to_json(reply::Done{}), [this] { context_.exit(Outcome::done); });
                   },
               },
               *line);
  }

  void execute(const Command& command) {
    const auto on_reply = [this](const Reply& reply) {
      pending_.reset();
      answer(reply_to_json(reply));
    };
    pending_ = context_.commands.execute(command, {.handler = on_reply, .timeout = context_.options.timeout});
  }

  void answer(const JsonObject& reply) {
    send(reply, [this] { read_line(); });
  }

  void send(const JsonObject& reply, std::function<void()> then) {
    buffers_->unwritten = reply.text() + "\n";
    boost::asio::async_write(socket_, boost::asio::buffer(buffers_->unwritten),
                             lifetime_.guard([this, kept = buffers_, then = std::move(then)](
                                                 AsioError error, std::size_t) { error ? end() : then(); }));
  }

  void end() { std::exchange(on_end_, nullptr)(); }

  // Asio touches them until its handler has run, which may be after this client has gone.
  struct Buffers {
    std::string unread;
    std::string unwritten;
  };

  const FrontEndContext& context_;
  LocalStream::socket socket_;
  std::shared_ptr<Buffers> buffers_ = std::make_shared<Buffers>();
  std::unique_ptr<PendingReply> pending_;
  std::function<void()> on_end_;
  Lifetime lifetime_;
};

class ControlServer::Acceptor {
 public:
  Acceptor(const FrontEndContext& context, ControlListener listener)
      : context_(context),
        path_(std::move(listener.path)),
        socket_(context.ui.io(), LocalStream(), listener.socket.release()),
        pause_(context.ui.io()) {
    accept();
  }
  ~Acceptor() { ::unlink(path_.c_str()); }

 private:
  void accept() {
    socket_.async_accept(lifetime_.guard([this](AsioError error, LocalStream::socket socket) {
      if (error) return pause_.start(kPauseAfterFailedAccept, [this] { accept(); });
      if (peer_is_our_user(socket.native_handle())) {
        const auto client = clients_.emplace(clients_.end(), context_, std::move(socket));
        client->start([this, client] { clients_.erase(client); });
      }
      accept();
    }));
  }

  const FrontEndContext context_;
  const std::filesystem::path path_;
  LocalStream::acceptor socket_;
  IoTimer pause_;
  std::list<Client> clients_;
  Lifetime lifetime_;
};

ControlServer::ControlServer(const FrontEndContext& context) {
  Result<ControlListener> listener = ControlListener::open();
  if (listener) {
    acceptor_ = std::make_unique<Acceptor>(context, std::move(*listener));
  } else {
    log::info("`bulkhead top` cannot attach: {}", listener.error().message);
  }
}

ControlServer::~ControlServer() = default;

}  // namespace bulkhead
