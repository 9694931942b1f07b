// Turns a submitted form into a navigation. It belongs to the main thread.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-submission-algorithm
#pragma once

#include <string_view>

#include "renderer-process/dom/forms/form_element.h"

namespace bulkhead::web {

class Window;

// The keywords of the `method` and `enctype` attributes, and what any other value means.
inline constexpr std::string_view kFormMethods = "get post dialog";
inline constexpr std::string_view kUrlencoded = "application/x-www-form-urlencoded";
inline constexpr std::string_view kFormEnctypes =
    "application/x-www-form-urlencoded multipart/form-data text/plain";

void submit_form(Window& window, dom::FormElement& form, dom::FormControl* submitter);

}  // namespace bulkhead::web
