// Why a client's call fails. A method throws it, at any depth, and its session turns it into the answer.
#pragma once

#include <string>

#include "common/result.h"

namespace bulkhead::devtools {

// The numbers are those of JSON-RPC, and Chromium's.
enum class ErrorCode {
  server_error = -32000,
  session_not_found = -32001,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  parse_error = -32700,
};

struct ProtocolError {
  std::string message;
  ErrorCode code = ErrorCode::server_error;
};

template <typename T>
T or_throw(Result<T> result) {
  if (!result) throw ProtocolError{result.error().message};
  return std::move(*result);
}

}  // namespace bulkhead::devtools
