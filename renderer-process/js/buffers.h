// ArrayBuffers and the views on them, for APIs that pass memory on without copying it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "renderer-process/js/value.h"

namespace bulkhead::js {

// A kind of typed array, or DataView.
struct ViewType {
  static ViewType uint8_array();

  int standard_class;
  std::size_t element_bytes;
};

struct BufferView {
  // Nothing for a value that is not a view, or whose memory is shared.
  static std::optional<BufferView> of(const Value& value);

  Value make_object() const;
  std::span<std::uint8_t> bytes() const;  // Valid until anything is allocated.

  Value buffer;
  std::size_t offset = 0;
  std::size_t length = 0;  // In bytes.
  ViewType type = ViewType::uint8_array();
};

Value make_zeroed_buffer(std::size_t bytes);
std::size_t buffer_length(const Value& buffer);
bool is_detached(const Value& buffer);

// A new buffer with the memory of `buffer`, which is left detached. Throws if it cannot be detached.
Value transfer_buffer(const Value& buffer);

}  // namespace bulkhead::js
