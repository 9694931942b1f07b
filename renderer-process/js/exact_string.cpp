#include "renderer-process/js/exact_string.h"

namespace bulkhead::js {

std::string to_wtf8(const Value& value) {
  return value.to_wtf8();
}

Value from_wtf8(std::string_view text) {
  return Value::string(text);
}

}  // namespace bulkhead::js
