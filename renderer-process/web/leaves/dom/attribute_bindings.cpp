// An element's attributes: by name, by namespace, and as nodes.

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/attr.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/names.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::Attr;
using dom::Attribute;
using dom::Element;

bool lowers_attribute_names(const Element& element) {
  return element.is_html() && element.document().is_html;
}

std::string stored_name(const Element& element, std::string name) {
  if (lowers_attribute_names(element))
    std::ranges::transform(name, name.begin(), [](char c) { return to_ascii_lower(c); });
  return name;
}

const Attribute* attribute_named(const Element& element, std::string name) {
  return element.find_attribute_by_qualified_name(stored_name(element, std::move(name)));
}

const Attribute* attribute_in(const Element& element, const NamespaceArgument& space,
                              const std::string& local_name) {
  return element.find_attribute(space.value_or(""), local_name);
}

js::Value value_or_null(const Attribute* attribute) {
  return attribute == nullptr ? js::Value::null() : js::to_js(attribute->value);
}

Attr* node_or_null(Element& element, const Attribute* attribute) {
  return attribute == nullptr ? nullptr : &Attr::of(element, *attribute);
}

Attribute checked_attribute(const NamespaceArgument& space, std::string_view name, std::string_view value) {
  return {dom::Name(name), dom::Name(value),
          checked_qualified_name(space, name, checked_attribute_name).namespace_uri};
}

// https://dom.spec.whatwg.org/#dom-element-setattribute
void set_attribute(Element& element, std::string given_name, const std::string& value) {
  dom::Name name = checked_attribute_name(stored_name(element, std::move(given_name)));
  const Attribute* existing = element.find_attribute_by_qualified_name(name);
  element.set_attribute(
      {std::move(name), dom::Name(value), existing != nullptr ? existing->namespace_uri : dom::Name()});
}

void remove_attribute(Element& element, std::string name) {
  if (const Attribute* attribute = attribute_named(element, std::move(name)))
    element.remove_attribute(*attribute);
}

js::Root<Attr> take_attribute(Element& element, const Attribute* attribute) {
  if (attribute == nullptr) throw js::dom_exception("NotFoundError", "the element has no such attribute");
  js::Root<Attr> node = Attr::of(element, *attribute);
  element.remove_attribute(*attribute);
  return node;
}

bool toggle_attribute(Element& element, const std::string& name, std::optional<bool> force) {
  checked_attribute_name(name);
  const bool is_present = attribute_named(element, name) != nullptr;
  const bool wanted = force.value_or(!is_present);
  if (wanted && !is_present) set_attribute(element, name, "");
  if (!wanted && is_present) remove_attribute(element, name);
  return wanted;
}

std::vector<std::string> attribute_names(Element& element) {
  std::vector<std::string> names;
  for (const Attribute& attribute : element.attributes()) {
    names.emplace_back(attribute.name);
  }
  return names;
}

js::Root<Attr> set_attribute_node(Element& element, Attr& node) {
  return node.attach_to(element);
}

// https://dom.spec.whatwg.org/#interface-namednodemap
class AttributeList final : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("NamedNodeMap", nullptr)

  explicit AttributeList(Element& element) : element_(element) {}

  void trace(js::Tracer& tracer) const override { tracer(&element_); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  std::size_t length() override { return element_.attributes().size(); }
  js::Value indexed_item(std::size_t index) override {
    return index < length() ? js::to_js(item(index)) : js::Value();
  }
  js::Value named_item(const std::string& name) override {
    const Attribute* attribute =
        stored_name(element_, name) == name ? attribute_named(element_, name) : nullptr;
    return attribute != nullptr ? js::to_js(Attr::of(element_, *attribute)) : js::Value();
  }
  std::vector<std::string> names() override {
    std::vector<std::string> distinct;
    for (const std::string& name : attribute_names(element_)) {
      if (stored_name(element_, name) == name && std::ranges::count(distinct, name) == 0)
        distinct.push_back(name);
    }
    return distinct;
  }

  Attr* item(std::uint32_t index) {
    return node_or_null(element_, index < length() ? &element_.attributes()[index] : nullptr);
  }
  Attr* find(const std::string& name) { return node_or_null(element_, attribute_named(element_, name)); }
  Attr* find_in(const NamespaceArgument& space, const std::string& name) {
    return node_or_null(element_, attribute_in(element_, space, name));
  }
  js::Root<Attr> set(Attr& node) { return node.attach_to(element_); }
  js::Root<Attr> remove(const std::string& name) {
    return take_attribute(element_, attribute_named(element_, name));
  }
  js::Root<Attr> remove_in(const NamespaceArgument& space, const std::string& name) {
    return take_attribute(element_, attribute_in(element_, space, name));
  }

 private:
  Element& element_;
};

void bind_attributes_by_name() {
  js::Binder<Element>(kWindow)
      .method("getAttribute",
              [](Element& element, std::string name) {
                return value_or_null(attribute_named(element, std::move(name)));
              })
      .method("hasAttribute",
              [](Element& element, std::string name) {
                return attribute_named(element, std::move(name)) != nullptr;
              })
      .method("setAttribute", set_attribute)
      .method("removeAttribute", remove_attribute)
      .method("toggleAttribute", toggle_attribute)
      .method("hasAttributes", [](Element& element) { return !element.attributes().empty(); })
      .method("getAttributeNames", attribute_names);
}

void bind_attributes_by_namespace() {
  js::Binder<Element>(kWindow)
      .method("getAttributeNS",
              [](Element& element, const NamespaceArgument& space, const std::string& name) {
                return value_or_null(attribute_in(element, space, name));
              })
      .method("hasAttributeNS",
              [](Element& element, const NamespaceArgument& space, const std::string& name) {
                return attribute_in(element, space, name) != nullptr;
              })
      .method("setAttributeNS",
              [](Element& element, const NamespaceArgument& space, const std::string& name,
                 const std::string& value) { element.set_attribute(checked_attribute(space, name, value)); })
      .method("removeAttributeNS",
              [](Element& element, const NamespaceArgument& space, const std::string& name) {
                if (const Attribute* attribute = attribute_in(element, space, name))
                  element.remove_attribute(*attribute);
              });
}

void bind_attribute_nodes() {
  js::Binder<Element>(kWindow)
      .getter("attributes",
              [](Element& element) {
                return &dom::view_of<AttributeList>(element, dom::View::attributes, element);
              })
      .method("getAttributeNode",
              [](Element& element, const std::string& name) {
                return node_or_null(element, attribute_named(element, name));
              })
      .method("getAttributeNodeNS",
              [](Element& element, const NamespaceArgument& space, const std::string& name) {
                return node_or_null(element, attribute_in(element, space, name));
              })
      .method("setAttributeNode", set_attribute_node)
      .method("setAttributeNodeNS", set_attribute_node)
      .method("removeAttributeNode", [](Element& element, Attr& node) {
        return take_attribute(element, node.element() == &element ? &node.attribute() : nullptr);
      });
  js::Binder<dom::Document>(kWindow)
      .method("createAttribute",
              [](dom::Document& document, const std::string& name) {
                return js::make<Attr>(
                    document,
                    Attribute(checked_attribute_name(document.is_html ? to_ascii_lower(name) : name), {}));
              })
      .method("createAttributeNS",
              [](dom::Document& document, const NamespaceArgument& space, const std::string& name) {
                return js::make<Attr>(document, checked_attribute(space, name, ""));
              });
  js::Binder<Attr>(kWindow)
      .getter("name", &Attr::node_name)
      .getter("localName", [](Attr& node) { return node.attribute().local_name(); })
      .getter("prefix", [](Attr& node) { return null_if_empty(node.attribute().prefix()); })
      .getter("namespaceURI", [](Attr& node) { return null_if_empty(node.attribute().namespace_uri); })
      .getter("ownerElement", &Attr::element)
      .getter("specified", [](Attr& /*node*/) { return true; })
      .attribute("value", [](Attr& node) { return node.attribute().value; }, &Attr::set_value);
}

}  // namespace

void bind_attributes() {
  bind_attributes_by_name();
  bind_attributes_by_namespace();
  bind_attribute_nodes();
  js::Binder<AttributeList>(kWindow)
      .kind(js::Interface::Kind::indexed)
      .getter("length", &AttributeList::length)
      .method("item", &AttributeList::item)
      .method("getNamedItem", &AttributeList::find)
      .method("getNamedItemNS", &AttributeList::find_in)
      .method("setNamedItem", &AttributeList::set)
      .method("setNamedItemNS", &AttributeList::set)
      .method("removeNamedItem", &AttributeList::remove)
      .method("removeNamedItemNS", &AttributeList::remove_in);
}

}  // namespace bulkhead::web
