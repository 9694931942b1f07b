// What the tree and the parsers know of custom elements, which web/leaves/custom-elements implements:
// https://html.spec.whatwg.org/multipage/custom-elements.html. Nothing here runs script unless it says so. A
// reaction is only queued, and runs when the script's call into the DOM returns (js/ce_reactions.h).
#pragma once

#include <span>
#include <string_view>

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

// What an element has once a definition applies to it. The first four queue a callback, and are called only
// while it is_custom().
class CustomElement : public js::Cell {
 public:
  virtual void connected() = 0;
  virtual void disconnected() = 0;
  virtual void adopted(Document& from, Document& to) = 0;
  virtual void attribute_changed(const Attribute& attribute, const Name* old_value, bool is_removed) = 0;

  virtual bool refuses_shadow_root() const = 0;
  virtual bool has_custom_state(const Name& state) const = 0;  // For :state().
};

class CustomElementRegistry : public js::Cell {
 public:
  // Whether a definition fits the element's name and `is` value.
  virtual bool defines(const Element& element) const = 0;
  virtual bool refuses_shadow_root(const Element& element) const = 0;

  // These take an undefined element that it defines(). construct() runs the constructor at once, and gives
  // the element to use in place of `blank`. If that is not custom, the constructor failed.
  virtual void queue_upgrade(Element& element) = 0;
  virtual js::Root<Element> construct(Element& blank) = 0;

  // Either may give a form-associated element another form, or disable it. `root` has gained or lost a
  // parent.
  virtual void subtree_moved(Node& root) = 0;
  virtual void attribute_changed(Element& element, const Name& name) = 0;
};

// https://html.spec.whatwg.org/multipage/custom-elements.html#valid-custom-element-name
bool is_valid_custom_element_name(std::string_view name);

// Null until its upgrade is queued.
CustomElement* custom_element_of(const Element& element);

// The name of the definition that is to customize a built-in element. It is empty for most elements, and can
// be set only on a new one.
const Name& is_value_of(const Element& element);
void set_is_value(Element& element, const Name& value);

// Whether the element is undefined, and its document has a definition for it.
bool can_be_upgraded(const Element& element);

// https://html.spec.whatwg.org/multipage/custom-elements.html#concept-try-upgrade
void try_to_upgrade(Element& element);

// For an element that can_be_upgraded(): runs its constructor, and then gives it a start tag's attributes.
// This runs script. https://html.spec.whatwg.org/multipage/parsing.html#create-an-element-for-the-token
js::Root<Element> construct_for_parser(Element& blank, std::span<const Attribute> attributes);

}  // namespace bulkhead::dom
