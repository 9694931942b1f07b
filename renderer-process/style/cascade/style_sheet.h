// A parsed style sheet: https://drafts.csswg.org/css-syntax/#parsing. For the main thread.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer-process/style/properties/declaration_block.h"
#include "renderer-process/style/selectors/selector.h"

namespace bulkhead::style {

struct Rule;
using Rules = std::vector<std::shared_ptr<Rule>>;

struct Rule {
  enum class Kind { style, media, supports, layer, import, keyframes, keyframe, font_face };

  std::string text() const;

  Kind kind = Kind::style;
  std::string prelude;  // As it was written: the selectors, the condition or the name.
  std::string name;     // Of an import's URL, a layer or an animation.
  std::vector<Token> condition;
  SelectorList selectors;
  DeclarationBlock declarations;
  Rules children;  // An import's are those of its sheet, once that has come.
};

struct SheetOrigin {
  std::shared_ptr<const Url> base_url;
  bool is_in_quirks_mode = false;
};

// Whatever is invalid or not supported is skipped.
Rules parse_style_sheet(std::string_view css, const SheetOrigin& origin = {});

}  // namespace bulkhead::style
