#include "renderer-process/html/tree/parsed_nodes.h"

#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/tree_mutation.h"

namespace bulkhead::html {

void mark_if_parsed_script(dom::Element& element, ScriptingMode scripting) {
  dom::ScriptElement* script = dom::ScriptElement::from(&element);
  if (script == nullptr) return;
  script->force_async = false;
  script->is_parser_inserted = scripting != ScriptingMode::fragment;
  script->already_started = scripting == ScriptingMode::inert;
}

js::Root<dom::ScriptElement> finish_if_script(dom::Element& element, ScriptingMode scripting) {
  dom::ScriptElement* script = dom::ScriptElement::from(&element);
  if (script == nullptr || scripting != ScriptingMode::disabled) {
    return scripting == ScriptingMode::normal ? script : nullptr;
  }
  // It stays dead if it is moved to a document that runs scripts.
  script->already_started = true;
  return nullptr;
}

js::Root<dom::Element> construct_custom_element(const dom::Element& parsed, ScriptingMode scripting) {
  const js::Root<dom::Element> blank =
      dom::create_element(parsed.document(), parsed.local_name(), parsed.namespace_uri(), parsed.prefix());
  dom::set_is_value(*blank, dom::is_value_of(parsed));
  mark_if_parsed_script(*blank, scripting);
  return dom::construct_for_parser(*blank, parsed.attributes());
}

bool has_room_for(const dom::Node& parent, const dom::Node& node) {
  using Type = dom::Node::Type;
  if (parent.type() != Type::document || (node.type() != Type::element && node.type() != Type::doctype))
    return true;
  for (const dom::Node* child = parent.first_child(); child != nullptr; child = child->next_sibling()) {
    if (child->type() == Type::element || child->type() == node.type()) return false;
  }
  return true;
}

void TextInserter::insert(dom::Node& parent, std::string_view text, dom::Node* before) {
  if (parent.type() == dom::Node::Type::document) return;
  const js::Root<dom::Text> node = dom::parser_insert_text(parent, text, before);
  const bool was_extended = node->data().size() > text.size();
  if (was_extended && (extended_.empty() || extended_.back().get() != node.get())) extended_.push_back(node);
}

void TextInserter::finish() {
  for (const js::Root<dom::Text>& node : extended_) {
    node->shrink_to_fit();
  }
  extended_.clear();
}

}  // namespace bulkhead::html
