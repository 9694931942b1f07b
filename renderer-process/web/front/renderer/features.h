// The one list of all that scripts can use. A new leaf adds its line here.
#pragma once

namespace bulkhead::web {

// Call it once, before the first realm is made.
void bind_features();

}  // namespace bulkhead::web
