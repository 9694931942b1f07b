#include "renderer-process/html/script_type.h"

#include "common/mime_type.h"
#include "common/text.h"

namespace bulkhead::html {

ScriptType script_type_of(std::optional<std::string_view> type, std::string_view language) {
  if (type.value_or(language).empty()) return ScriptType::classic;
  const std::string name = type ? to_ascii_lower(trim(*type)) : "text/" + to_ascii_lower(language);
  if (name == "module") return ScriptType::module;
  if (name == "importmap") return ScriptType::import_map;
  const std::optional<MimeType> mime = MimeType::parse(name);
  return mime && mime->essence() == name && mime->is_javascript() ? ScriptType::classic
                                                                  : ScriptType::data_block;
}

}  // namespace bulkhead::html
