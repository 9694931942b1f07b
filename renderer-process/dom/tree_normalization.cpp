// The part of tree_mutation.h that merges adjacent text nodes.
#include <vector>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/tree_cursor.h"
#include "renderer-process/dom/tree_mutation.h"

namespace bulkhead::dom {

// https://dom.spec.whatwg.org/#dom-node-normalize. Like Chromium, we merge one node at a time.
void normalize(Node& node) {
  std::vector<js::Root<Text>> texts;
  for (Node* at = node.first_child(); at != nullptr; at = at->next_within(node)) {
    if (at->type() == Node::Type::text) texts.emplace_back(static_cast<Text*>(at));
  }
  // The length of the node that last grew, since measuring text that is not ASCII takes a pass over it.
  const Text* grown = nullptr;
  std::uint32_t grown_length = 0;
  for (const js::Root<Text>& text : texts) {
    Node* previous = text->previous_sibling();
    const bool merges = previous != nullptr && previous->type() == Node::Type::text;
    if (merges) {
      auto& first = static_cast<Text&>(*previous);
      const std::uint32_t offset = grown == &first ? grown_length : first.length();
      grown = &first;
      grown_length = offset + text->length();
      if (!text->data().empty()) first.append_data(text->data());
      if (text->previous_sibling() == &first) TreeCursor::text_was_merged(*text, offset);
    }
    if (merges || text->data().empty()) remove(*text);
  }
}

}  // namespace bulkhead::dom
