// https://drafts.csswg.org/css-text/#text-transform-property. Text is WTF-8.
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/dom/node.h"
#include "renderer-process/style/values/keywords.h"

namespace bulkhead::layout {

// `node` gives the language, and may be null. `follows_letter` says that the text continues a word.
std::string transform_text(std::string_view text, style::TextTransform transform, const dom::Node* node,
                           bool follows_letter);

// Whether a letter that came next would continue a word.
bool ends_within_word(std::string_view text);

}  // namespace bulkhead::layout
