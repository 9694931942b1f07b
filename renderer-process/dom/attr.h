// An attribute as a node: https://dom.spec.whatwg.org/#interface-attr
// An Attr is made only when a script asks for it. While the Attr has an element, the element holds the value.
#pragma once

#include <string>

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

class Attr final : public Node {
 public:
  BULKHEAD_INTERFACE("Attr", &Node::own_interface)

  // The node for an attribute that `element` has.
  static Attr& of(Element& element, const Attribute& attribute);

  // `element` is losing this attribute, so its node, if it has one, takes the value with it.
  static void detach(Element& element, const Attribute& attribute);

  Attr(Document& document, Attribute attribute)
      : Node(Type::attribute, &document), attribute_(std::move(attribute)) {}

  void trace(js::Tracer& tracer) const override;
  std::string node_name() const override { return std::string(attribute_.name); }
  js::Root<Node> shallow_clone(Document& owner) const override { return js::make<Attr>(owner, attribute()); }

  Element* element() const { return element_; }
  const Attribute& attribute() const;
  void set_value(std::string_view value);

  // Returns the node that it replaces, if any. https://dom.spec.whatwg.org/#concept-element-attributes-set
  js::Root<Attr> attach_to(Element& element);

 private:
  static Attr* existing(const Element& element, const Attribute& attribute);

  void belong_to(Element& element);

  Attribute attribute_;
  Element* element_ = nullptr;
};

}  // namespace bulkhead::dom
