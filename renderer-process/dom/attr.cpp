#include "renderer-process/dom/attr.h"

#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::dom {

Attr* Attr::existing(const Element& element, const Attribute& attribute) {
  if (element.rare_data_if_any() == nullptr) return nullptr;
  for (Attr* node : element.rare_data_if_any()->attribute_nodes) {
    const Attribute& own = node->attribute_;
    if (own.local_name() == attribute.local_name() && own.namespace_uri == attribute.namespace_uri)
      return node;
  }
  return nullptr;
}

Attr& Attr::of(Element& element, const Attribute& attribute) {
  if (Attr* node = existing(element, attribute)) return *node;
  const js::Root<Attr> node = js::make<Attr>(element.document(), attribute);
  node->belong_to(element);
  return *node;
}

void Attr::detach(Element& element, const Attribute& attribute) {
  Attr* node = existing(element, attribute);
  if (node == nullptr) return;
  node->attribute_ = attribute;
  node->element_ = nullptr;
  std::erase(element.rare_data().attribute_nodes, node);
}

void Attr::trace(js::Tracer& tracer) const {
  Node::trace(tracer);
  tracer(element_);
}

const Attribute& Attr::attribute() const {
  if (element_ == nullptr) return attribute_;
  return *element_->find_attribute(attribute_.namespace_uri, attribute_.local_name());
}

void Attr::set_value(std::string_view value) {
  attribute_.value = Name(value);
  if (element_ != nullptr) element_->set_attribute(attribute_);
}

js::Root<Attr> Attr::attach_to(Element& element) {
  if (element_ == &element) return this;
  if (element_ != nullptr)
    throw js::dom_exception("InUseAttributeError", "the attribute belongs to another element");
  js::Root<Attr> replaced;
  if (const Attribute* old = element.find_attribute(attribute_.namespace_uri, attribute_.local_name())) {
    replaced = &of(element, *old);
    detach(element, *old);
  }
  belong_to(element);
  element.set_attribute(attribute_);
  return replaced;
}

void Attr::belong_to(Element& element) {
  adopt(element.document(), *this);
  element_ = &element;
  element.rare_data().attribute_nodes.push_back(this);
}

}  // namespace bulkhead::dom
