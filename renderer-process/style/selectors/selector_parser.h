// https://drafts.csswg.org/selectors/#grammar
#pragma once

#include <optional>
#include <string_view>

#include "renderer-process/style/selectors/namespaces.h"
#include "renderer-process/style/selectors/selector.h"

namespace bulkhead::style {

// Parsing and matching recurse, so a complex selector may hold no more compounds than this, nested ones
// included. A list may hold any number of selectors.
inline constexpr int kMostCompounds = 1000;

// Nothing if the text is not a valid selector list.
std::optional<SelectorList> parse_selectors(std::string_view text, const Namespaces& namespaces = {});

}  // namespace bulkhead::style
