// HTMLElement and the interfaces of particular tags.

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/interactive_elements.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/node_mixins.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/data/url_parts.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

using dom::Element;

// https://html.spec.whatwg.org/multipage/links.html#htmlhyperlinkelementutils
void bind_hyperlink(js::Interface& interface) {
  using dom::AnchorElement;
  bind_url_parts(
      interface, [](js::Cell& anchor) { return static_cast<AnchorElement&>(anchor).url(); },
      [](js::Cell& anchor, const Url& url) {
        static_cast<AnchorElement&>(anchor).set_attribute("href"_name, url.href());
      });
  js::Binder<AnchorElement>(interface, kWindow).method("toString", [](AnchorElement& anchor) {
    return anchor.url() ? anchor.url()->href() : std::string(anchor.attribute_or_empty("href"_name));
  });
}

// https://html.spec.whatwg.org/multipage/dnd.html#the-draggable-attribute
bool is_draggable(Element& element) {
  const bool by_default = element.is_html("img"_name) || element.is_link();
  return keyword_of(element.attribute_or_empty("draggable"_name), "true false",
                    by_default ? "true" : "false") == "true";
}

// https://html.spec.whatwg.org/multipage/dom.html#the-translate-attribute
bool is_translated(Element& element) {
  for (const Element* at = &element; at != nullptr; at = at->parent_element()) {
    const dom::Name* value = at->is_html() ? at->attribute("translate"_name) : nullptr;
    if (value == nullptr) continue;
    const std::string_view keyword = value->empty() ? "yes" : keyword_of(*value, "yes no", "");
    if (!keyword.empty()) return keyword == "yes";
  }
  return true;
}

void bind_dialog() {
  using dom::DialogElement;
  js::Binder<DialogElement>(kWindow)
      .attribute(
          "returnValue", [](DialogElement& dialog) { return dialog.return_value; },
          [](DialogElement& dialog, std::string value) { dialog.return_value = std::move(value); })
      .method("show", [](DialogElement& dialog) { dialog.show(false); })
      .method("showModal", [](DialogElement& dialog) { dialog.show(true); })
      .method("close", &DialogElement::close)
      .method("requestClose", &DialogElement::request_close);
}

void bind_scripting() {
  js::Binder<dom::ScriptElement>(kWindow)
      .attribute("text", &Element::child_text, dom::replace_children_with_text)
      .attribute("async", &dom::ScriptElement::is_async, [](dom::ScriptElement& script, bool is_async) {
        script.force_async = false;
        script.toggle_attribute("async"_name, is_async);
      });
  js::Binder<dom::TemplateElement>(kWindow).getter("content", &dom::TemplateElement::content);
}

}  // namespace

void bind_html_elements() {
  bind_event_kind(
      dom::toggle_event_interface, kWindow,
      {{"oldState", FieldType::string}, {"newState", FieldType::string}, {"source", FieldType::nullable}});
  js::Binder<Element>(dom::html_element_interface, kWindow)
      .attribute("draggable", is_draggable,
                 [](Element& element, bool is_on) {
                   element.set_attribute("draggable"_name, is_on ? "true" : "false");
                 })
      .attribute(
          "translate", is_translated,
          [](Element& element, bool is_on) { element.set_attribute("translate"_name, is_on ? "yes" : "no"); })
      .method("click", [](Element& element) { element.click(false); });
  bind_event_handlers(dom::html_element_interface, dom::kElementEvents);
  bind_event_handlers(dom::mathml_element_interface, dom::kElementEvents);
  bind_event_handlers(dom::interface_of_tag("body"), dom::kWindowEvents);
  bind_event_handlers(dom::interface_of_tag("frameset"), dom::kWindowEvents);

  js::Binder<Element>(dom::interface_of_tag("title"), kWindow)
      .attribute("text", &Element::child_text, dom::replace_children_with_text);
  bind_dialog();
  bind_hyperlink(dom::interface_of_tag("a"));
  bind_hyperlink(dom::interface_of_tag("area"));
  js::Binder<Element>(dom::interface_of_tag("a"), kWindow)
      .attribute("text", &Element::descendant_text, dom::replace_children_with_text);
  bind_scripting();

  for (js::Interface* interface : js::Interface::all()) {
    if (interface->is_a(Element::own_interface)) interface->exposure |= kWindow;
  }
}

}  // namespace bulkhead::web
