// A non-blocking socket, as a state machine of continuations. It starts no thread: it runs on whichever
// executor it is handed, and is used and destroyed there. Only is_quiet() may be asked from another thread.
#pragma once

#include <boost/asio/any_io_executor.hpp>

#include "browser-process/network/transport/network_model.h"

namespace bulkhead {

std::unique_ptr<Socket> make_async_socket(const boost::asio::any_io_executor& executor, Route route);

}  // namespace bulkhead
