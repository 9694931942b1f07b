// How a view comes by its document's web fonts, without knowing the leaf that loads them.
#pragma once

#include <memory>
#include <span>

#include "renderer-process/style/sheets/rule.h"

namespace bulkhead::web {

class View;

struct WebFontHooks {
  // Whenever the rules may have changed. Null if there are no web fonts. It runs no script.
  std::shared_ptr<const text::FontCollection> (*collection_for)(View& view,
                                                                std::span<const style::RuleRef> font_faces);

  // Once the document has been parsed and has its sheets.
  bool (*delay_load_event)(View& view);
};

// The leaf sets these in the zygote.
inline WebFontHooks web_font_hooks;

}  // namespace bulkhead::web
