// An object that is nothing but some read-only fields, such as an observer's entry.
#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include "renderer-process/js/cell.h"

namespace bulkhead::web {

// The names must be literals.
js::Value make_record(const js::Interface& kind,
                      std::initializer_list<std::pair<std::string_view, js::Value>> fields);

// `fields` is a literal list of names, with spaces between.
void bind_record(js::Interface& kind, std::string_view fields);

}  // namespace bulkhead::web
