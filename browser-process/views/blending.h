// Puts pixels on other pixels, with Pixman. An `area` lies inside its target. Any thread.
#pragma once

#include "browser-process/views/bitmap.h"

namespace bulkhead {

void fill(const PixelSpan& target, const Rect& area, std::uint32_t color);

// They are of one size.
void copy(const PixelSpan& target, const PixelSpan& source);

void blend(const PixelSpan& target, const Rect& area, const PixelSpan& source, const Affine& source_to_target,
           float opacity);

}  // namespace bulkhead
