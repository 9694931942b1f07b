// A value on its way to another realm, thread or process:
// https://html.spec.whatwg.org/multipage/structured-data.html
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/js/value.h"

namespace bulkhead::js {

// Within a process a transferred buffer is moved. For any other it has to be copied.
enum class Reach { this_process, any_process };

class SerializedValue {
 public:
  // Detaches `buffers`. `ports` are objects that the caller transfers itself: they may appear in the value.
  // Throws a DataCloneError for what cannot be cloned.
  SerializedValue(const Value& value, Reach reach, const std::vector<Value>& buffers = {},
                  const std::vector<Value>& ports = {});

  // The bytes may come from a hostile process. If they are bad, deserialize() throws.
  explicit SerializedValue(std::string_view bytes);

  SerializedValue(SerializedValue&&) noexcept;
  SerializedValue& operator=(SerializedValue&&) noexcept;
  ~SerializedValue();

  std::size_t size() const;
  std::string bytes() const;  // It must reach any process.

  // Once, in the current realm. `ports` take the places of those that were sent.
  Value deserialize(const std::vector<Value>& ports = {});

 private:
  struct Buffer;

  std::unique_ptr<Buffer> buffer_;
};

}  // namespace bulkhead::js
