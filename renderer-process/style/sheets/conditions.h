// Media queries and @supports: https://drafts.csswg.org/css-conditional/. The device is a light, colour
// screen with a mouse and one pixel to each CSS pixel.
#pragma once

#include "common/geometry.h"
#include "renderer-process/style/syntax/token.h"

namespace bulkhead::style {

bool media_matches(Tokens queries, Size viewport);
bool is_supported(Tokens condition);

}  // namespace bulkhead::style
