// What a <script> holds, by its attributes:
// https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
#pragma once

#include <optional>
#include <string_view>

namespace bulkhead::html {

enum class ScriptType { classic, module, import_map, data_block };

ScriptType script_type_of(std::optional<std::string_view> type, std::string_view language);

}  // namespace bulkhead::html
