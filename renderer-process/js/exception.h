// JavaScript exceptions, as C++ exceptions. The binding layer converts them in both directions, so none
// crosses the engine's own frames. They belong to their Runtime's thread.
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/js/cell.h"

namespace bulkhead::js {

struct Exception {
  Value value;
  Value stack;                  // Where it was thrown, in the engine's form, if that is known.
  bool is_termination = false;  // The script is being stopped. No script can catch this.
};

Exception type_error(std::string_view message);
Exception range_error(std::string_view message);
Exception dom_exception(std::string_view name, std::string_view message);

// What to tell a user, or an error event, of an exception.
struct ErrorReport {
  std::string message;
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  bool is_muted = false;  // It comes from another origin's script, so the page may not see the details.
};

ErrorReport describe(const Exception& exception);

// https://webidl.spec.whatwg.org/#idl-DOMException
class DomException final : public Cell {
 public:
  BULKHEAD_INTERFACE("DOMException", nullptr)

  DomException(std::string name, std::string message)
      : name_(std::move(name)), message_(std::move(message)) {}

  const std::string& name() const { return name_; }
  const std::string& message() const { return message_; }
  int code() const;

 private:
  std::string name_;
  std::string message_;
};

}  // namespace bulkhead::js
