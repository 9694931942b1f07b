// Selectors as scripts read them: https://drafts.csswg.org/cssom/#serializing-selectors
// It works from their tokens, because parsed selectors keep only what matching needs.
#pragma once

#include <string>

#include "renderer-process/style/selectors/namespaces.h"
#include "renderer-process/style/syntax/token.h"

namespace bulkhead::style {

std::string selector_text(Tokens selectors, const Namespaces& namespaces);

}  // namespace bulkhead::style
