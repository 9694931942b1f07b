// An element's attributes: by name, by namespace, and as nodes.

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

std::string stored_name(const Element& element, const std::string& name) {
  return element.is_html() && element.document().is_html ? to_ascii_lower(name) : name;
}

const Attribute* attribute_named(const Element& element, const std::string& name) {
  const auto found = std::ranges::find(element.attributes(), stored_name(element, name), &Attribute::name);
  return found == element.attributes().end() ? nullptr : &*found;
}

const Attribute* attribute_in(const Element& element, const js::Value& space, const std::string& local_name) {
  return element.find_attribute(space.is_nullish() ? "" : space.to_string(), local_name);
}

js::Value value_or_null(const Attribute* attribute) {
  return attribute == nullptr ? js::Value::null() : js::to_js(attribute->value);
}

Attr* node_or_null(Element& element, const Attribute* attribute) {
  return attribute == nullptr ? nullptr : &Attr::of(element, *attribute);
}

Attribute checked_attribute(const js::Value& space, const std::string& name, std::string value) {
  return {name, std::move(value), &checked_qualified_name(space, name, checked_attribute_name).space};
}

js::Root<Attr> take_attribute(Element& element, const Attribute* attribute) {
  if (attribute == nullptr) throw js::dom_exception("NotFoundError", "the element has no such attribute");
  js::Root<Attr> node = Attr::of(element, *attribute);
  element.remove_attribute(*attribute);
  return node;
}

bool toggle_attribute(Element& element, const std::string& given_name, std::optional<bool> force) {
  const std::string name = checked_attribute_name(stored_name(element, given_name));
  const bool wanted = force.value_or(!element.has_attribute(name));
  if (wanted != element.has_attribute(name)) element.toggle_attribute(name, wanted);
  return wanted;
}

std::vector<std::string> attribute_names(Element& element) {
  std::vector<std::string> names;
  std::ranges::transform(element.attributes(), std::back_inserter(names), &Attribute::name);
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
    return element_.has_attribute(name) ? js::to_js(find(name)) : js::Value();
  }

  Attr* item(std::uint32_t index) {
    return node_or_null(element_, index < length() ? &element_.attributes()[index] : nullptr);
  }
  Attr* find(const std::string& name) { return node_or_null(element_, attribute_named(element_, name)); }
  Attr* find_in(const js::Value& space, const std::string& name) {
    return node_or_null(element_, attribute_in(element_, space, name));
  }
  js::Root<Attr> set(Attr& node) { return node.attach_to(element_); }
  js::Root<Attr> remove(const std::string& name) {
    return take_attribute(element_, attribute_named(element_, name));
  }
  js::Root<Attr> remove_in(const js::Value& space, const std::string& name) {
    return take_attribute(element_, attribute_in(element_, space, name));
  }

 private:
  Element& element_;
};

void bind_attributes_by_name() {
  js::Binder<Element>(kWindow)
      .method("getAttribute",
              [](Element& element, const std::string& name) {
                return value_or_null(attribute_named(element, name));
              })
      .method(
          "hasAttribute",
          [](Element& element, const std::string& name) { return attribute_named(element, name) != nullptr; })
      .method("setAttribute",
              [](Element& element, const std::string& name, std::string value) {
                element.set_attribute(checked_attribute_name(stored_name(element, name)), std::move(value));
              })
      .method("removeAttribute",
              [](Element& element, const std::string& name) {
                element.remove_attribute(stored_name(element, name));
              })
      .method("toggleAttribute", toggle_attribute)
      .method("hasAttributes", [](Element& element) { return !element.attributes().empty(); })
      .method("getAttributeNames", attribute_names);
}

void bind_attributes_by_namespace() {
  js::Binder<Element>(kWindow)
      .method("getAttributeNS",
              [](Element& element, const js::Value& space, const std::string& name) {
                return value_or_null(attribute_in(element, space, name));
              })
      .method("hasAttributeNS",
              [](Element& element, const js::Value& space, const std::string& name) {
                return attribute_in(element, space, name) != nullptr;
              })
      .method("setAttributeNS",
              [](Element& element, const js::Value& space, const std::string& name, std::string value) {
                element.set_attribute(checked_attribute(space, name, std::move(value)));
              })
      .method("removeAttributeNS", [](Element& element, const js::Value& space, const std::string& name) {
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
              [](Element& element, const js::Value& space, const std::string& name) {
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
                    Attribute{checked_attribute_name(document.is_html ? to_ascii_lower(name) : name)});
              })
      .method("createAttributeNS",
              [](dom::Document& document, const js::Value& space, const std::string& name) {
                return js::make<Attr>(document, checked_attribute(space, name, ""));
              });
  js::Binder<Attr>(kWindow)
      .getter("name", &Attr::node_name)
      .getter("localName", [](Attr& node) { return node.attribute().local_name(); })
      .getter("prefix", [](Attr& node) { return null_if_empty(node.attribute().space->prefix); })
      .getter("namespaceURI", [](Attr& node) { return null_if_empty(node.attribute().space->uri); })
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
