// The kinds of value that a ValueList holds.
#pragma once

#include "renderer-process/web/leaves/svg/value_list.h"

namespace bulkhead::web {

// For any kind of attribute but a string or an enumeration.
const ItemKind& item_kind_of(Reflected kind);

void bind_svg_list_items();

}  // namespace bulkhead::web
