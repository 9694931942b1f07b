// Which parts of a document the user may edit, by `contenteditable` and `designMode`:
// https://html.spec.whatwg.org/multipage/interaction.html#contenteditable. None of this runs script.
#pragma once

namespace bulkhead::dom {

class Element;
class Node;

// The states of the `contenteditable` attribute.
enum class Editability { inherited, rich, plain_text, none };

Editability editability_in_attribute(const Element& element);

// Whether the node's contents may be edited.
bool is_editable(const Node& node);

// The outermost element of the editable region that the node is in. Null if it is in none.
Element* editing_host_of(const Node& node);
bool is_editing_host(const Element& element);

}  // namespace bulkhead::dom
