// Between a text field's characters and its pixels. Points are in the field's own coordinates, and offsets
// are in bytes of the text that it shows. The tree must be up to date.
#pragma once

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

Rect caret_rect(const Box& field, std::size_t offset);
std::size_t offset_nearest(const Box& field, Point point);

}  // namespace bulkhead::layout
