// XPath's core function library: https://www.w3.org/TR/xpath-10/#corelib
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "renderer-process/web/leaves/xpath/value.h"

namespace bulkhead::web::xpath {

// What an expression is evaluated against.
struct Context {
  Item item;
  std::size_t position = 1;
  std::size_t size = 1;
};

using Arguments = std::vector<Value>;

struct Function {
  std::string_view name;
  std::size_t least_arguments;
  std::size_t most_arguments;
  Value (*call)(const Context& context, const Arguments& arguments);
};

// Null if there is none.
const Function* function_named(std::string_view name);

}  // namespace bulkhead::web::xpath
