// Element: its names and its markup.

#include "common/text.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_serializer.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/dom/xml_serializer.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/dynamic_markup.h"
#include "renderer-process/web/leaves/dom/node_mixins.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::Element;
using dom::Node;

bool element_matches(Element& element, const std::string& text) {
  return selectors_from(text)->matches(element);
}

Element* closest(Element& element, const std::string& text) {
  return selectors_from(text)->closest(element);
}

// Markup for the children of `parent`, which need not be an element.
js::Root<dom::DocumentFragment> parse_for(Node& parent, std::string_view markup) {
  if (parent.type() == Node::Type::document) {
    throw js::dom_exception("NoModificationAllowedError", "the element's parent is the document");
  }
  return parse_markup_for(parent, markup);
}

void set_outer_html(Element& element, const js::NullToEmpty& markup) {
  if (element.parent() == nullptr) return;
  const js::Root<dom::DocumentFragment> fragment = parse_for(*element.parent(), markup);
  dom::replace_child(*element.parent(), *fragment, element);
}

struct AdjacentPlace {
  Node* parent;  // Null if the place does not exist.
  Node* before;
};

// https://dom.spec.whatwg.org/#insert-adjacent
AdjacentPlace adjacent_place(Element& element, const std::string& position) {
  if (equals_ignoring_case(position, "beforebegin")) return {element.parent(), &element};
  if (equals_ignoring_case(position, "afterbegin")) return {&element, element.first_child()};
  if (equals_ignoring_case(position, "beforeend")) return {&element, nullptr};
  if (equals_ignoring_case(position, "afterend")) return {element.parent(), element.next_sibling()};
  throw js::dom_exception("SyntaxError", "'" + position + "' is not a position");
}

Node* insert_adjacent(Element& element, const std::string& position, Node& node) {
  const AdjacentPlace place = adjacent_place(element, position);
  if (place.parent == nullptr) return nullptr;
  dom::insert_before(*place.parent, node, place.before);
  return &node;
}

void insert_adjacent_html(Element& element, const std::string& position, const std::string& markup) {
  const AdjacentPlace place = adjacent_place(element, position);
  if (place.parent == nullptr)
    throw js::dom_exception("NoModificationAllowedError", "the element has no parent");
  dom::insert_before(*place.parent, *parse_for(*place.parent, markup), place.before);
}

}  // namespace

void bind_element() {
  js::Binder<Element>(kWindow)
      .getter("tagName", &Element::node_name)
      .getter("localName", &Element::local_name)
      .getter("namespaceURI", [](Element& element) { return null_if_empty(element.namespace_uri()); })
      .getter("prefix", [](Element& element) { return null_if_empty(element.prefix()); })
      .method("matches", element_matches)
      .method("webkitMatchesSelector", element_matches)
      .method("closest", closest)
      .attribute(
          "innerHTML",
          [](Element& element) {
            return element.document().is_html ? dom::inner_html(element) : dom::inner_xml(element);
          },
          [](Element& element, const js::NullToEmpty& markup) {
            const js::Root<dom::DocumentFragment> fragment = parse_markup(element, markup);
            dom::parser_replace_children(element.content(), *fragment);
          })
      .attribute(
          "outerHTML",
          [](Element& element) {
            return element.document().is_html ? dom::outer_html(element) : dom::outer_xml(element);
          },
          set_outer_html)
      .method("insertAdjacentElement", insert_adjacent)
      .method("insertAdjacentHTML", insert_adjacent_html)
      .method("insertAdjacentText",
              [](Element& element, const std::string& position, const std::string& text) {
                insert_adjacent(element, position, *js::make<dom::Text>(element.document(), text));
              });
  reflect(Element::own_interface, Reflected::string, "id className=class");
  bind_parent_node(Element::own_interface);
  bind_child_node(Element::own_interface);
  bind_element_siblings(Element::own_interface);
  bind_element_search(Element::own_interface);
}

}  // namespace bulkhead::web
