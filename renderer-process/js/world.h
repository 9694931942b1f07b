// Isolated worlds: further globals for a page, whose scripts share its objects but none of its variables,
// prototypes or added properties. Only a DevTools client makes one. They belong to their Runtime's thread.
//
// A cell's own wrapper is the page's. A world gets a wrapper of its own for a cell when it first sees it, and
// keeps it for as long as the cell lives. Bound C++ always runs in the page's realm and knows nothing of
// worlds: values are translated where they pass from C++ to a script.
#pragma once

#include "renderer-process/js/cell.h"

namespace bulkhead::js {

// The same number names a world in every frame of a thread.
using World = unsigned;
inline constexpr World kPageWorld = 0;

// The global object that stands for `global` in a world, for a RealmScope. It is made on first use.
Value global_in(World world, const Cell& global);

// The world of the script that is running.
World calling_world();

// A cell becomes the current world's wrapper. Another world's array or promise becomes one of this world's,
// with its contents translated. Anything else stays as it is.
Value in_current_world(const Value& value);

}  // namespace bulkhead::js
