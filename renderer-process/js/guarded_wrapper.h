// An object that other origins may hold, and that shows each of them only what it may see: a WindowProxy, or
// a Location. https://html.spec.whatwg.org/multipage/nav-history-apis.html#cross-origin-objects
//
// All of a thread's pages share one compartment, so these checks are what keeps two origins of one site
// apart.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "renderer-process/js/cell.h"

namespace bulkhead::js {

// Each answer is for the current realm, which is that of the script that asks.
class GuardedBehaviour {
 public:
  // The cell that the wrapper stands for, or null if the asker may not have it.
  virtual Cell* target() = 0;

  // What every origin may index.
  virtual std::size_t length() { return 0; }
  virtual Value indexed_item(std::size_t /*index*/) { return {}; }

  // For an asker without a target. What these refuse is a SecurityError.
  virtual std::vector<std::string> cross_origin_names() = 0;
  virtual std::optional<Value> cross_origin_get(const std::string& name) = 0;
  virtual bool cross_origin_set(const std::string& name, const Value& value) = 0;

 protected:
  ~GuardedBehaviour() = default;
};

// Makes scripts see `proxy` wherever they would see `global`.
void set_window_proxy(const Cell& global, const Cell& proxy);

// The current realm's function for a method of `interface`.
Value method_of(const Interface& interface, const char* name);

}  // namespace bulkhead::js
