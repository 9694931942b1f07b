// Every change to the shape of a tree: https://dom.spec.whatwg.org/#mutation-algorithms
// These throw the standard's exceptions, and may run script through the document's observer.
#pragma once

#include <string_view>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

class DocumentFragment;
class Text;

// A fragment stands for its children. A null `child` means the end.
void insert_before(Node& parent, Node& node, Node* child);
void append_child(Node& parent, Node& node);
void replace_child(Node& parent, Node& node, Node& child);
void replace_children(Node& parent, Node* node);
void replace_children_with_text(Node& parent, std::string_view text);

// For the parser, which knows that the result is a valid tree: these check nothing. `node` has no parent.
void parser_insert(Node& parent, Node& node, Node* before = nullptr);
// No script has seen `fragment`, so its children leave it in one pass, and nothing is told of that.
void parser_replace_children(Node& parent, DocumentFragment& fragment);
// Extends the Text node that precedes the place, if there is one. Returns the node that holds the text.
js::Root<Text> parser_insert_text(Node& parent, std::string_view text, Node* before = nullptr);

// Does nothing if it has no parent.
void remove(Node& node);

// Throws if insert_before() would.
void check_can_insert(const Node& parent, Node& node, const Node* child);

void adopt(Document& document, Node& node);
void normalize(Node& node);
js::Root<Node> clone(Node& node, Document& owner, bool deep);

}  // namespace bulkhead::dom
