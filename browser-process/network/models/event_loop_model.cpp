// Netscape's and w3-libwww's way, and the default: non-blocking sockets on the one thread that it is handed.
#include <boost/asio/io_context.hpp>

#include "browser-process/network/models/async_socket.h"
#include "browser-process/network/models/models.h"

namespace bulkhead {
namespace {

class EventLoopModel final : public NetworkModel {
 public:
  explicit EventLoopModel(boost::asio::io_context& io) : io_(io) {}

  std::unique_ptr<Socket> make_socket(Route route) override {
    return make_async_socket(io_.get_executor(), std::move(route));
  }
  bool keeps_connections() const override { return true; }

 private:
  boost::asio::io_context& io_;
};

}  // namespace

std::unique_ptr<NetworkModel> make_event_loop_model(boost::asio::io_context& io) {
  return std::make_unique<EventLoopModel>(io);
}

}  // namespace bulkhead
