// The `autocomplete` property of a control. Nothing is filled in here, but scripts read what the page asks
// for.
#pragma once

#include "renderer-process/js/interface.h"

namespace bulkhead::web {

void bind_autocomplete(js::Interface& interface);

}  // namespace bulkhead::web
