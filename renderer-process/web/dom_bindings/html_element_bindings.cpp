// HTMLElement and the interfaces of particular tags.

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/web/bindings.h"
#include "renderer-process/web/data/url_parts.h"
#include "renderer-process/web/dom_bindings/event_kinds.h"
#include "renderer-process/web/dom_bindings/node_mixins.h"
#include "renderer-process/web/dom_bindings/reflection.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::Element;

struct TagProperties {
  std::string_view tag;
  std::string_view strings;
  std::string_view booleans;
  std::string_view urls;
};

constexpr TagProperties kReflectedProperties[] = {
    {"a", "target rel download", "", "href"},
    {"base", "target", "", "href"},
    {"details", "", "open", ""},
    {"iframe", "name srcdoc sandbox width height", "", "src"},
    {"img", "alt", "", "src"},
    {"link", "rel media type", "", "href"},
    {"meta", "name content httpEquiv=http-equiv", "", ""},
    {"script", "type charset crossOrigin", "defer noModule", "src"},
};

void bind_anchor() {
  using dom::AnchorElement;
  bind_url_parts(
      AnchorElement::own_interface,
      [](js::Cell& anchor) { return static_cast<AnchorElement&>(anchor).url(); },
      [](js::Cell& anchor, const Url& url) {
        static_cast<AnchorElement&>(anchor).set_attribute("href", url.href());
      });
  js::Binder<AnchorElement>(kWindow).method("toString", [](AnchorElement& anchor) {
    return anchor.url() ? anchor.url()->href() : std::string(anchor.attribute_or_empty("href"));
  });
}

void bind_scripting() {
  js::Binder<dom::ScriptElement>(kWindow)
      .attribute("text", &Element::child_text, dom::replace_children_with_text)
      .attribute("async", &dom::ScriptElement::is_async, [](dom::ScriptElement& script, bool is_async) {
        script.force_async = false;
        script.toggle_attribute("async", is_async);
      });
  js::Binder<dom::TemplateElement>(kWindow).getter("content", &dom::TemplateElement::content);
}

}  // namespace

void bind_html_elements() {
  js::Binder<Element>(dom::html_element_interface, kWindow).method("click", [](Element& element) {
    element.click(false);
  });
  reflect(dom::html_element_interface, Reflected::string, "title lang dir");
  reflect(dom::html_element_interface, Reflected::boolean, "hidden");
  bind_event_handlers(dom::html_element_interface, dom::kElementEvents);
  bind_event_handlers(dom::interface_of_tag("body"), dom::kWindowEvents);

  for (const TagProperties& properties : kReflectedProperties) {
    js::Interface& interface = dom::interface_of_tag(properties.tag);
    reflect(interface, Reflected::string, properties.strings);
    reflect(interface, Reflected::boolean, properties.booleans);
    reflect(interface, Reflected::url, properties.urls);
  }
  bind_anchor();
  bind_scripting();

  dom::interface_of_svg_tag("svg");  // The first look-up makes them all.
  for (js::Interface* interface : js::Interface::all()) {
    if (interface->is_a(Element::own_interface)) interface->exposure |= kWindow;
  }
}

}  // namespace bulkhead::web
