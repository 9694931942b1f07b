// Media queries, @container and @supports: https://drafts.csswg.org/css-conditional/. The device is a light,
// colour screen with a mouse and one pixel to each CSS pixel.
#pragma once

#include "common/geometry.h"
#include "renderer-process/style/syntax/token.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {

bool media_matches(Tokens queries, Size viewport);
bool is_supported(Tokens condition);

// `units` has the container's own font.
bool container_matches(Tokens condition, Size size, const ValueContext& units);
bool asks_for_height(Tokens condition);

}  // namespace bulkhead::style
