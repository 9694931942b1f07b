// Document, DocumentFragment and DocumentType.

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/names.h"
#include "renderer-process/web/leaves/dom/node_mixins.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/local-window/local_window.h"
#include "renderer-process/web/values/events/event_kinds.h"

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
    if (!is_named || !kind->is_a(dom::Event::own_interface)) continue;
    js::Root<dom::Event> event = make_event(*kind, "", {});
    event->is_initialized = false;
    return event;
  }
  throw js::dom_exception("NotSupportedError", "'" + name + "' is not a kind of event");
}

js::Root<dom::Node> import_node(Document& document, dom::Node& node, std::optional<bool> deep) {
  if (node.type() == dom::Node::Type::document)
    throw js::dom_exception("NotSupportedError", "a document cannot be imported");
  return dom::clone(node, document, deep.value_or(false));
}

void set_body(Document& document, dom::Element& body) {
  if ((!body.is_html("body") && !body.is_html("frameset")) || document.first_element_child() == nullptr)
    throw js::dom_exception("HierarchyRequestError", "that element cannot be this document's body");
  if (document.body() == nullptr) return dom::append_child(*document.first_element_child(), body);
  if (document.body() != &body) dom::replace_child(*document.body()->parent(), body, *document.body());
}

js::Root<dom::Element> create_plain_element(Document& document, const std::string& name) {
  const bool is_html = document.is_html || document.content_type == "application/xhtml+xml";
  return dom::create_element(document, checked_element_name(document.is_html ? to_ascii_lower(name) : name),
                             is_html ? dom::kPlainHtml : dom::kNoNamespace);
}

js::Root<dom::NodeList> elements_by_name(Document& document, const std::string& name) {
  return js::make<dom::NodeList>(document, [name](const dom::Node& root) {
    return root.filter_descendants([&](const dom::Element& element) {
      return element.is_html() && element.has_attribute("name") && *element.attribute("name") == name;
    });
  });
}

// The elements with this tag, and with `attribute` if one is given.
auto element_collection(dom::View view, const char* tag, const char* attribute = nullptr) {
  const auto find = [=](const dom::Node& root) {
    return root.filter_descendants([=](const dom::Element& element) {
      return element.is_html(tag) && (attribute == nullptr || element.has_attribute(attribute));
    });
  };
  return
      [=](Document& document) { return &dom::view_of<dom::HtmlCollection>(document, view, document, find); };
}

void bind_document_searches() {
  js::Binder<Document>(kWindow)
      .getter("anchors", element_collection(dom::View::anchors, "a", "name"))
      .getter("forms", element_collection(dom::View::forms, "form"))
      .getter("images", element_collection(dom::View::images, "img"))
      .getter("links", element_collection(dom::View::links, "a", "href"))
      .getter("scripts", element_collection(dom::View::scripts, "script"))
      .method("getElementById",
              [](Document& document, const std::string& id) { return document.ids().find(id); })
      .method("getElementsByName", elements_by_name);
  bind_element_search(Document::own_interface);
}

std::string_view document_direction(Document& document) {
  const dom::Element* root = document.first_element_child();
  return root == nullptr ? "" : keyword_of(root->attribute_or_empty("dir"), "ltr rtl auto", "");
}

void set_document_direction(Document& document, std::string direction) {
  if (dom::Element* root = document.first_element_child()) root->set_attribute("dir", std::move(direction));
}

void bind_factories() {
  js::Binder<Document>(kWindow)
      .method("createElement", create_plain_element)
      .method("createElementNS",
              [](Document& document, const js::Value& space, const std::string& qualified_name) {
                QualifiedName name = checked_qualified_name(space, qualified_name, checked_element_name);
                return dom::create_element(document, std::move(name.local_name), name.space);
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
  js::Binder<dom::DocumentType>(kWindow)
      .getter("name", &dom::DocumentType::node_name)
      .getter("publicId", [](dom::DocumentType& doctype) { return doctype.public_id; })
      .getter("systemId", [](dom::DocumentType& doctype) { return doctype.system_id; });
  bind_child_node(dom::DocumentType::own_interface);
}

}  // namespace

void bind_document() {
  js::Binder<Document>{Document::html_interface, kWindow};
  js::Binder<Document>{Document::xml_interface, kWindow};
  js::Binder<Document>(kWindow)
      .getter("URL", [](Document& document) { return document.url().href(); })
      .getter("documentURI", [](Document& document) { return document.url().href(); })
      .getter("domain", [](Document& document) { return document.url().hostname(); })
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
      .attribute("body", &Document::body, set_body)
      .attribute("title", &Document::title, &Document::set_title)
      .attribute("dir", document_direction, set_document_direction);
  bind_document_writing();
  for (const char* name : {"characterSet", "charset", "inputEncoding"}) {
    js::Binder<Document>(kWindow).getter(name, [](Document& document) { return document.encoding; });
  }
  bind_factories();
  bind_parent_node(Document::own_interface);
  bind_document_searches();
  bind_event_handlers(Document::own_interface, dom::kElementEvents);
  bind_event_handlers(Document::own_interface, {"readystatechange", "visibilitychange"});
  bind_small_nodes();
}

}  // namespace bulkhead::web
