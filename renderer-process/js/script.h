// Compiling and running source text in the current realm. All of it may throw Exception.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/js/promise.h"

namespace bulkhead::js {

struct Source {
  std::string text;      // WTF-8. A lone surrogate is read as U+FFFD.
  std::string file;      // What errors and stacks name.
  std::string base_url;  // What its imports are relative to.
  unsigned line = 1;
  unsigned column = 1;
  bool is_muted = false;  // See ErrorReport.
};

// A classic script. Returns the value of its last statement.
Value evaluate(const Source& source);

// Throws what `evaluate` would throw before running anything.
void check_syntax(const Source& source);

// Names in the body are looked up in `scopes`, the last first, and then in the global.
Value compile_function(const Source& body, const std::string& name,
                       const std::vector<const char*>& parameters, const std::vector<Value>& scopes);

Value compile_module(const Source& source);
std::vector<std::string> imported_specifiers(const Value& module);

// Every module that it imports, however indirectly, must be loaded (see ModuleHost).
Promise evaluate_module(const Value& module);
Value module_namespace(const Value& module);

Value parse_json(std::string_view text);

// "null" for what JSON cannot hold, such as undefined.
std::string to_json(const Value& value);

}  // namespace bulkhead::js
