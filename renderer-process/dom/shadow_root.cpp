#include "renderer-process/dom/shadow_root.h"

#include <algorithm>
#include <array>

#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::dom {
namespace {

// https://dom.spec.whatwg.org/#valid-shadow-host-name
constexpr std::array kHostTags{"article"_name, "aside"_name,   "blockquote"_name, "body"_name, "div"_name,
                               "footer"_name,  "h1"_name,      "h2"_name,         "h3"_name,   "h4"_name,
                               "h5"_name,      "h6"_name,      "header"_name,     "main"_name, "nav"_name,
                               "p"_name,       "section"_name, "span"_name};

js::Exception refusal(std::string_view reason) {
  return js::dom_exception("NotSupportedError", reason);
}

void check_can_be_host(const Element& element) {
  const Name& tag = element.local_name();
  if (!element.is_html() || (std::ranges::count(kHostTags, tag) == 0 && !is_valid_custom_element_name(tag)))
    throw refusal("this kind of element cannot have a shadow root");
  const CustomElement* custom = custom_element_of(element);
  const CustomElementRegistry* registry = element.document().custom_elements;
  if (custom != nullptr ? custom->refuses_shadow_root()
                        : registry != nullptr && registry->refuses_shadow_root(element))
    throw refusal("the custom element's class has disabled shadow roots");
}

// A script takes over a root that the parser made, as if it were new.
ShadowRoot& claim(ShadowRoot& root, const ShadowRootOptions& options) {
  if (!root.is_declarative || root.options.is_closed != options.is_closed)
    throw refusal("the element already has a shadow root");
  root.is_declarative = false;
  replace_children(root, nullptr);
  return root;
}

}  // namespace

ShadowRoot& ShadowRoot::attach(Element& host, const ShadowRootOptions& options) {
  check_can_be_host(host);
  if (ShadowRoot* existing = host.shadow_root()) return claim(*existing, options);
  const js::Root<ShadowRoot> made = js::make<ShadowRoot>(host, options);
  ShadowRoot& root = *made;
  root.is_available_to_internals = host.is_custom() || host.custom_state() == CustomState::precustomized;
  host.rare_data().shadow_root = &root;
  host.is_shadow_host_ = true;
  DocumentObserver* observer = host.is_connected() ? host.document().observer() : nullptr;
  if (observer == nullptr) return root;
  for (Element* child = host.first_element_child(); child != nullptr; child = child->next_element_sibling()) {
    observer->flat_parent_changed(*child);
  }
  observer->flat_children_changed(host);
  observer->shadow_root_connected(root);
  return root;
}

ShadowRoot::ShadowRoot(Element& host, const ShadowRootOptions& root_options)
    : DocumentFragment(host.document(), &host),
      options(root_options),
      ids_(*this, [](const Element& element) -> const Name& { return element.id(); }),
      slots_(*this) {
  is_in_shadow_tree_ = true;
  is_connected_ = host.is_connected();
}

void ShadowRoot::trace(js::Tracer& tracer) const {
  DocumentFragment::trace(tracer);
  slots_.trace(tracer);
}

js::Root<Node> ShadowRoot::shallow_clone(Document& /*owner*/) const {
  throw refusal("a shadow root cannot be cloned");
}

EventTarget* ShadowRoot::parent_for(const Event& event) const {
  const Node* origin = event.flags.composed ? nullptr : event.path.front().current_target->as_node();
  return origin != nullptr && origin->containing_shadow_root() == this ? nullptr : host();
}

bool ShadowRoot::subtree_entered(Node& root) {
  bool has_slot = false;
  for (Node* node = &root; node != nullptr; node = node->next_within(root)) {
    node->is_in_shadow_tree_ = true;
    has_slot |= node->is_slot();
    if (Element* element = node->as_element()) ids_.add(element->id(), *element);
  }
  return has_slot;
}

bool ShadowRoot::subtree_left(Node& root) {
  bool has_slot = false;
  for (Node* node = &root; node != nullptr; node = node->next_within(root)) {
    node->is_in_shadow_tree_ = false;
    has_slot |= node->is_slot();
    if (Element* element = node->as_element()) ids_.remove(element->id(), *element);
  }
  return has_slot;
}

void ShadowRoot::key_attribute_changed(Element& element, const Name& name, const Name& old_value) {
  if (name == "slot"_name) {
    if (const Element* parent = element.parent_element(); parent != nullptr && parent->is_shadow_host())
      parent->shadow_root()->slots_.slot_attribute_changed(element, old_value);
  } else if (ShadowRoot* root = element.containing_shadow_root()) {
    root->ids_.remove(old_value, element);
    root->ids_.add(element.id(), element);
  }
}

Element* element_by_id(const Node& node, std::string_view id) {
  if (ShadowRoot* root = node.containing_shadow_root()) return root->ids().find(id);
  if (node.is_connected()) return node.document().ids().find(id);
  if (id.empty()) return nullptr;
  Node& root = const_cast<Node&>(node).root();
  const auto has_id = [&](const Element& element) { return element.id() == id; };
  return root.as_element() != nullptr && has_id(*root.as_element()) ? root.as_element()
                                                                    : root.find_descendant(has_id);
}

Node* next_shadow_including(const Node& node, const Node& subtree) {
  if (node.is_shadow_host()) return node.as_element()->shadow_root();
  if (Node* child = node.first_child()) return child;
  for (const Node* at = &node; at != &subtree; at = parent_or_host(*at)) {
    if (Node* next = at->is_shadow_root() ? parent_or_host(*at)->first_child() : at->next_sibling())
      return next;
  }
  return nullptr;
}

bool is_shadow_including_ancestor(const Node& ancestor, const Node& node) {
  const Node* at = &node;
  while (at != nullptr && at != &ancestor) {
    at = parent_or_host(*at);
  }
  return at != nullptr;
}

Node& retarget(Node& node, const Node* viewer) {
  Node* shown = &node;
  while (const ShadowRoot* root = shown->containing_shadow_root()) {
    if (viewer != nullptr && viewer->is_in_shadow_tree() && is_shadow_including_ancestor(*root, *viewer))
      break;
    shown = root->host();
  }
  return *shown;
}

std::vector<Element*> retarget_all(std::span<Element* const> elements, const Node& viewer) {
  std::vector<Element*> shown;
  for (Element* element : elements) {
    Element* visible = retarget(*element, &viewer).as_element();
    if (std::ranges::find(shown, visible) == shown.end()) shown.push_back(visible);
  }
  return shown;
}

}  // namespace bulkhead::dom
