// The network models: the ways in which user agents have waited for their sockets. `io` is the network
// thread's. A model that starts threads ends them when it is destroyed.
#pragma once

#include <memory>

#include "browser-process/network/transport/network_model.h"
#include "browser-process/network/types/network_types.h"

namespace bulkhead {

std::unique_ptr<NetworkModel> make_network_model(NetworkModelKind kind, boost::asio::io_context& io);

std::unique_ptr<NetworkModel> make_event_loop_model(boost::asio::io_context& io);
std::unique_ptr<NetworkModel> make_thread_pool_model(boost::asio::io_context& io);
std::unique_ptr<NetworkModel> make_thread_per_request_model(boost::asio::io_context& io);
std::unique_ptr<NetworkModel> make_blocking_select_model(boost::asio::io_context& io);

}  // namespace bulkhead
