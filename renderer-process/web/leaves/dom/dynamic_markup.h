// Markup that scripts give as text: https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html
#pragma once

#include <string_view>

#include "renderer-process/dom/document.h"
#include "renderer-process/html/tree/parsed_nodes.h"

namespace bulkhead::web {

// `markup` as the content of `context`, in the syntax of its document. Bad XML throws a SyntaxError.
js::Root<dom::DocumentFragment> parse_markup(dom::Element& context, std::string_view markup,
                                             html::ScriptingMode scripting = html::ScriptingMode::inert);

// The same for a place that need not be an element. A <body> stands in for it then, and for <html>.
js::Root<dom::DocumentFragment> parse_markup_for(dom::Node& parent, std::string_view markup,
                                                 html::ScriptingMode scripting = html::ScriptingMode::inert);

}  // namespace bulkhead::web
