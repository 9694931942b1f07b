// Forms and their controls are a layer above the rest of the DOM, which makes plain elements for their tags
// until this is called.
#pragma once

namespace bulkhead::dom {

// Call it at start-up, before making any element.
void define_form_elements();

}  // namespace bulkhead::dom
