// The two constructs that always end at the first ">". The tokenizer gathers each whole, and reads it here.
#pragma once

#include <string_view>

#include "renderer-process/html/tokenizer/token.h"

namespace bulkhead::html {

// `source` is what follows "<!DOCTYPE". `is_closed` is false if the file ended before the ">".
// https://html.spec.whatwg.org/multipage/parsing.html#doctype-state
Doctype read_doctype(std::string_view source, bool is_closed);

// `token` is a comment that holds what follows the "<" of "<?". It becomes a processing instruction if its
// target is one that HTML allows. https://html.spec.whatwg.org/multipage/parsing.html#tag-open-state
void read_processing_instruction(Token& token, bool is_closed);

}  // namespace bulkhead::html
