// What a form holds, as names and values. It belongs to the main thread.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set
#pragma once

#include <optional>

#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/web/values/data/form_data.h"

namespace bulkhead::web {

inline js::Interface form_data_event_interface{"FormDataEvent", &dom::Event::own_interface};

// Fires `formdata`, whose listeners may change the result. `submitter` may be null.
js::Root<FormData> list_entries(dom::FormElement& form, const dom::FormControl* submitter,
                                const std::string& encoding = "UTF-8");

// A script's argument that is either missing or one of the form's submit buttons. It throws otherwise.
dom::FormControl* checked_submitter(const dom::FormElement& form, std::optional<dom::Element*> given);

}  // namespace bulkhead::web
