// What the HTML and XML parsers do alike when they make nodes.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/html_elements.h"

namespace bulkhead::html {

// As in Chromium, what is nested deeper becomes a sibling.
inline constexpr std::size_t kDeepestParsedElement = 512;

// https://html.spec.whatwg.org/multipage/parsing.html#scripting-mode
enum class ScriptingMode {
  normal,    // The parser stops at each script, for its owner to run it.
  disabled,  // No script runs, and the content of <noscript> is markup.
  inert,     // For innerHTML: its scripts never run.
  fragment   // For createContextualFragment(): its scripts run when they are inserted.
};

// Call it on a new element, in case it is a script.
void mark_if_parsed_script(dom::Element& element, ScriptingMode scripting);

// Call it at the end tag. Gives the element if it is a script for the parser's owner to prepare.
js::Root<dom::ScriptElement> finish_if_script(dom::Element& element, ScriptingMode scripting);

// For an element that dom::can_be_upgraded(), in a document's parser: a copy that its constructor has seen
// before the attributes. This runs script.
js::Root<dom::Element> construct_custom_element(const dom::Element& parsed, ScriptingMode scripting);

// False if a script has given a document the doctype or root element that `node` would be.
bool has_room_for(const dom::Node& parent, const dom::Node& node);

// Adds text in time linear in its size, however many pieces it comes in.
class TextInserter {
 public:
  void insert(dom::Node& parent, std::string_view text, dom::Node* before = nullptr);

  // Takes back the spare room of the nodes that grew.
  void finish();

 private:
  std::vector<js::Root<dom::Text>> extended_;
};

}  // namespace bulkhead::html
