// The members that several kinds of form control share.
#pragma once

#include "renderer-process/dom/forms/form_control.h"

namespace bulkhead::web {

// `form`, `name`, and the constraint validation API.
void bind_form_control(js::Interface& interface);

// Its ValidityState.
js::Cell& validity_of(dom::FormControl& control);

void bind_labels(js::Interface& interface);

// `formAction` and the other ways in which a button overrides its form.
void bind_form_overrides(js::Interface& interface);

}  // namespace bulkhead::web
