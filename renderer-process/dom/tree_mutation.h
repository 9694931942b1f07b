// Every change to the shape of a tree: https://dom.spec.whatwg.org/#mutation-algorithms
// These throw the standard's exceptions, and may run script through the document's observer.
#pragma once

#include <string>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

// A fragment stands for its children. A null `child` means the end.
void insert_before(Node& parent, Node& node, Node* child);
void append_child(Node& parent, Node& node);
void replace_child(Node& parent, Node& node, Node& child);
void replace_children(Node& parent, Node* node);
void replace_children_with_text(Node& parent, const std::string& text);

// Does nothing if it has no parent.
void remove(Node& node);

void adopt(Document& document, Node& node);
void normalize(Node& node);
js::Root<Node> clone(Node& node, Document& owner, bool deep);

}  // namespace bulkhead::dom
