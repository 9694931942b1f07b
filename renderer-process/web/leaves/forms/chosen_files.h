// The files of an <input type=file>, which only scripts can set, since there is no file picker.
// https://html.spec.whatwg.org/multipage/input.html#dom-input-files
#pragma once

#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/web/values/data/file_list.h"

namespace bulkhead::web {

// Null for any other kind of input.
FileList* files_of(dom::InputElement& input);
void set_files(dom::InputElement& input, FileList* files);

}  // namespace bulkhead::web
