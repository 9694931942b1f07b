// Document, DocumentFragment and DocumentType.

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/web/bindings.h"
#include "renderer-process/web/dom_bindings/event_kinds.h"
#include "renderer-process/web/dom_bindings/names.h"
#include "renderer-process/web/dom_bindings/node_mixins.h"
#include "renderer-process/web/input/frame_links.h"

namespace bulkhead::web {
namespace {

using dom::Document;

bool is_hidden(Document& document) {
  return window_of(document) == nullptr || !window_of(document)->is_visible();
}

dom::Node* doctype_of(Document& document) {
  dom::Node* child = document.first_child();
  while (child != nullptr && child->type() != dom::Node::Type::doctype) {
    child = child->next_sibling();
  }
  return child;
}

// https://dom.spec.whatwg.org/#dom-document-createevent
js::Root<dom::Event> create_event(Document& /*document*/, const std::string& name) {
  for (const js::Interface* kind : js::Interface::all()) {
    const bool is_named = equals_ignoring_case(name, kind->name) ||
                          equals_ignoring_case(name, kind->name + 's') ||
                          (kind == &dom::Event::own_interface && equals_ignoring_case(name, "HTMLEvents"));
    if (is_named && kind->is_a(dom::Event::own_interface)) return make_event(*kind, "", {});
  }
  throw js::dom_exception("NotSupportedError", "'" + name + "' is not a kind of event");
}

js::Root<dom::Node> import_node(Document& document, dom::Node& node, std::optional<bool> deep) {
  if (node.type() == dom::Node::Type::document)
    throw js::dom_exception("NotSupportedError", "a document cannot be imported");
  return dom::clone(node, document, deep.value_or(false));
}

auto writer(std::string_view ending) {
  return [ending](Document& document, const js::Rest& pieces) {
    std::string text;
    for (const js::Value& piece : pieces) {
      text += piece.to_string();
    }
    if (Window* window = window_of(document)) window->loader().write(text.append(ending));
  };
}

void bind_factories() {
  js::Binder<Document>(kWindow)
      .method("createElement",
              [](Document& document, const std::string& name) {
                return dom::create_element(document, checked_element_name(to_ascii_lower(name)));
              })
      .method("createElementNS",
              [](Document& document, const js::Value& space, std::string name) {
                return dom::create_element(document, checked_element_name(std::move(name)),
                                           dom::Namespace::of(text_or_empty(space)));
              })
      .method(
          "createTextNode",
          [](Document& document, std::string data) { return js::make<dom::Text>(document, std::move(data)); })
      .method("createComment",
              [](Document& document, std::string data) {
                return js::make<dom::Comment>(document, std::move(data));
              })
      .method("createDocumentFragment",
              [](Document& document) { return js::make<dom::DocumentFragment>(document); })
      .method("createEvent", create_event)
      .method("importNode", import_node)
      .method("adoptNode", [](Document& document, dom::Node& node) {
        dom::adopt(document, node);
        return &node;
      });
}

void bind_small_nodes() {
  js::Binder<dom::DocumentFragment>(kWindow)
      .constructor([] { return js::make<dom::DocumentFragment>(Window::current().document()); })
      .method("getElementById", [](dom::Node& fragment, const std::string& id) {
        return fragment.find_descendant(
            [&](const dom::Element& element) { return !id.empty() && element.id() == id; });
      });
  bind_parent_node(dom::DocumentFragment::own_interface);
  js::Binder<dom::DocumentType>(kWindow).getter("name", &dom::DocumentType::node_name);
  bind_child_node(dom::DocumentType::own_interface);
}

}  // namespace

void bind_document() {
  js::Binder<Document>{Document::html_interface, kWindow};
  js::Binder<Document>(kWindow)
      .getter("URL", [](Document& document) { return document.url().href(); })
      .getter("documentURI", [](Document& document) { return document.url().href(); })
      .getter("characterSet", [](Document& document) { return document.encoding; })
      .getter("contentType", [](Document& document) { return document.content_type; })
      .getter("compatMode",
              [](Document& document) { return document.is_in_quirks_mode ? "BackCompat" : "CSS1Compat"; })
      .getter("readyState", [](Document& document) { return enum_name(document.ready_state); })
      .getter("currentScript", [](Document& document) { return document.current_script; })
      .getter("defaultView", &Document::window)
      .getter("hidden", is_hidden)
      .getter("visibilityState",
              [](Document& document) { return is_hidden(document) ? "hidden" : "visible"; })
      .getter("doctype", doctype_of)
      .getter("documentElement", &Document::first_element_child)
      .getter("head", &Document::head)
      .getter("body", &Document::body)
      .getter("scripts", [](Document& document) { return dom::elements_by_tag_name(document, "script"); })
      .attribute("title", &Document::title, &Document::set_title)
      .method("getElementById",
              [](Document& document, const std::string& id) { return document.ids().find(id); })
      .method("write", writer(""))
      .method("writeln", writer("\n"));
  bind_factories();
  bind_parent_node(Document::own_interface);
  bind_element_search(Document::own_interface);
  bind_event_handlers(Document::own_interface, dom::kElementEvents);
  bind_event_handlers(Document::own_interface, {"readystatechange", "visibilitychange"});
  bind_small_nodes();
}

}  // namespace bulkhead::web
