// Which doctypes ask for the rendering of old browsers:
// https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode
#pragma once

#include "renderer-process/html/tokenizer/token.h"

namespace bulkhead::html {

enum class DocumentMode { no_quirks, limited_quirks, quirks };

DocumentMode mode_for_doctype(const Doctype& doctype);

}  // namespace bulkhead::html
