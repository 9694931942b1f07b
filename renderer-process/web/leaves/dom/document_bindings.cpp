// Document, DocumentFragment and DocumentType.

#include <variant>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/shadow_root.h"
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

constexpr std::pair<std::string_view, std::string_view> kLegacyEventNames[] = {
    {"Events", "Event"},           {"HTMLEvents", "Event"},
    {"MouseEvents", "MouseEvent"}, {"MutationEvents", "MutationEvent"},
    {"SVGEvents", "Event"},        {"UIEvents", "UIEvent"}};

// https://dom.spec.whatwg.org/#dom-document-createevent. Like Chromium, we accept more kinds than it lists.
js::Root<dom::Event> create_event(Document& /*document*/, std::string_view name) {
  for (const auto& [legacy_name, interface_name] : kLegacyEventNames) {
    if (equals_ignoring_case(name, legacy_name)) name = interface_name;
  }
  for (const js::Interface* kind : js::Interface::all()) {
    if (!equals_ignoring_case(name, kind->name) || !kind->is_a(dom::Event::own_interface)) continue;
    js::Root<dom::Event> event = make_event(*kind, "", {});
    event->is_initialized = false;
    return event;
  }
  throw js::dom_exception("NotSupportedError", "'" + std::string(name) + "' is not a kind of event");
}

js::Root<dom::CDataSection> create_cdata_section(Document& document, const std::string& data) {
  if (document.is_html)
    throw js::dom_exception("NotSupportedError", "an HTML document has no CDATA sections");
  if (data.find("]]>") != std::string::npos)
    throw js::dom_exception("InvalidCharacterError", "the data holds ']]>'");
  return js::make<dom::CDataSection>(document, data);
}

js::Root<dom::ProcessingInstruction> create_processing_instruction(Document& document, std::string target,
                                                                   const std::string& data) {
  if (data.find("?>") != std::string::npos)
    throw js::dom_exception("InvalidCharacterError", "the data holds '?>'");
  return js::make<dom::ProcessingInstruction>(document, checked_xml_name(std::move(target)), data);
}

js::Root<dom::Node> import_node(Document& document, dom::Node& node, std::optional<bool> deep) {
  if (node.type() == dom::Node::Type::document)
    throw js::dom_exception("NotSupportedError", "a document cannot be imported");
  return dom::clone(node, document, deep.value_or(false));
}

void set_body(Document& document, dom::Element& body) {
  if ((!body.is_html("body"_name) && !body.is_html("frameset"_name)) ||
      document.first_element_child() == nullptr)
    throw js::dom_exception("HierarchyRequestError", "that element cannot be this document's body");
  if (document.body() == nullptr) return dom::append_child(*document.first_element_child(), body);
  if (document.body() != &body) dom::replace_child(*document.body()->parent(), body, *document.body());
}

struct CreationOptions {
  void declare(js::Members& members) { members({{"is", is}}); }

  std::optional<std::string> is;
};

// A string is the form that these once had, and is ignored.
using CreationArgument = std::optional<std::variant<std::string, CreationOptions>>;

// https://dom.spec.whatwg.org/#concept-create-element, for a script.
js::Root<dom::Element> customize(const js::Root<dom::Element>& element, const CreationArgument& argument) {
  if (const auto* options = argument ? std::get_if<CreationOptions>(&*argument) : nullptr;
      options != nullptr && options->is)
    dom::set_is_value(*element, dom::Name(*options->is));
  return dom::can_be_upgraded(*element) ? element->document().custom_elements->construct(*element) : element;
}

js::Root<dom::Element> create_plain_element(Document& document, const std::string& name,
                                            const CreationArgument& options) {
  const bool is_html = document.is_html || document.content_type == "application/xhtml+xml";
  return customize(
      dom::create_element(document, checked_element_name(document.is_html ? to_ascii_lower(name) : name),
                          is_html ? dom::kHtmlNamespace : dom::Name()),
      options);
}

auto element_collection(dom::View view, const dom::NodeQuery& query) {
  return
      [=](Document& document) { return &dom::view_of<dom::HtmlCollection>(document, view, document, query); };
}

void bind_document_searches() {
  using dom::html_elements_query;
  using dom::View;
  js::Binder<Document>(kWindow)
      .getter("anchors", element_collection(View::anchors, html_elements_query("a"_name, {}, "name"_name)))
      .getter("applets",
              element_collection(View::applets, html_elements_query({})))  // Always empty, by the standard.
      .getter("embeds", element_collection(View::embeds, html_elements_query("embed"_name)))
      .getter("plugins", element_collection(View::embeds, html_elements_query("embed"_name)))
      .getter("forms", element_collection(View::forms, html_elements_query("form"_name)))
      .getter("images", element_collection(View::images, html_elements_query("img"_name)))
      .getter("links",
              element_collection(View::links, html_elements_query("a"_name, "area"_name, "href"_name)))
      .getter("scripts", element_collection(View::scripts, html_elements_query("script"_name)))
      .method("getElementById",
              [](Document& document, const std::string& id) { return document.ids().find(id); })
      .method("getElementsByName", dom::elements_by_name);
  bind_element_search(Document::own_interface);
}

std::string_view document_direction(Document& document) {
  const dom::Element* root = document.first_element_child();
  return root == nullptr ? "" : keyword_of(root->attribute_or_empty("dir"_name), "ltr rtl auto", "");
}

void set_document_direction(Document& document, const std::string& direction) {
  if (dom::Element* root = document.first_element_child()) root->set_attribute("dir"_name, direction);
}

void bind_factories() {
  js::Binder<Document>(kWindow)
      .method("createElement", create_plain_element)
      .method("createElementNS",
              [](Document& document, const NamespaceArgument& space, const std::string& qualified_name,
                 const CreationArgument& options) {
                const QualifiedName name =
                    checked_qualified_name(space, qualified_name, checked_element_name);
                return customize(
                    dom::create_element(document, name.local_name, name.namespace_uri, name.prefix), options);
              })
      .method("createTextNode",
              [](Document& document, const std::string& data) { return js::make<dom::Text>(document, data); })
      .method("createComment", [](Document& document,
                                  const std::string& data) { return js::make<dom::Comment>(document, data); })
      .method("createCDATASection", create_cdata_section)
      .method("createProcessingInstruction", create_processing_instruction)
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
      .method("getElementById",
              [](dom::Node& fragment, const std::string& id) { return dom::element_by_id(fragment, id); });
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
