// Media queries and container queries as scripts read them:
// https://drafts.csswg.org/cssom/#serializing-media-queries
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer-process/style/syntax/token.h"

namespace bulkhead::style {

// Terms joined by `not`, `and` or `or`. Nothing if they are not well formed.
std::optional<std::string> condition_text(Tokens condition);

// A query that is not well formed becomes "not all".
std::vector<std::string> media_query_texts(Tokens queries);
std::string media_text(Tokens queries);

}  // namespace bulkhead::style
