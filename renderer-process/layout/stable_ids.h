// The names by which the compositor knows a box from one display list to the next. They belong to the main
// thread.
#pragma once

#include "renderer-process/display/display_list.h"

namespace bulkhead::layout {

class Box;

// Names one of the box's spaces, for as long as its element keeps the box.
enum class IdUse { scroller, sticky, transform, opacity, count };
display::StableId stable_id(const Box& box, IdUse use = IdUse::scroller);

// Null if the box has gone. The box may belong to any document of this process.
const Box* box_with_id(display::StableId scroller);

// Call it when the box that had the id is destroyed.
void release_id(display::StableId id);

}  // namespace bulkhead::layout
