#include "browser-process/network/models/models.h"

namespace bulkhead {

std::unique_ptr<NetworkModel> make_network_model(NetworkModelKind kind, boost::asio::io_context& io) {
  switch (kind) {
    case NetworkModelKind::thread_pool:
      return make_thread_pool_model(io);
    case NetworkModelKind::thread_per_request:
      return make_thread_per_request_model(io);
    case NetworkModelKind::blocking_select:
      return make_blocking_select_model(io);
    case NetworkModelKind::event_loop:
      break;
  }
  return make_event_loop_model(io);
}

}  // namespace bulkhead
