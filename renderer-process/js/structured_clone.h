// A value on its way to another thread: https://html.spec.whatwg.org/multipage/structured-data.html
#pragma once

#include <memory>
#include <vector>

#include "renderer-process/js/value.h"

namespace bulkhead::js {

class SerializedValue {
 public:
  // Detaches `buffers`. `ports` are objects that the caller transfers itself: they may appear in the value.
  // Throws a DataCloneError for what cannot be cloned.
  SerializedValue(const Value& value, const std::vector<Value>& buffers, const std::vector<Value>& ports);
  SerializedValue(SerializedValue&&) noexcept;
  SerializedValue& operator=(SerializedValue&&) noexcept;
  ~SerializedValue();

  // Once, in the current realm. `ports` take the places of those that were sent.
  Value deserialize(const std::vector<Value>& ports);

  struct Data;

 private:
  std::unique_ptr<Data> data_;
};

}  // namespace bulkhead::js
