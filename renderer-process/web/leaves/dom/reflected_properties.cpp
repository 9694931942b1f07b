// The properties of HTML elements that only mirror an attribute. Those of forms and tables are bound with
// them.

#include <limits>

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/aria_names.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

struct TagProperties {
  std::string_view tag;
  std::string_view strings;
  std::string_view booleans;
  std::string_view urls;
};

constexpr TagProperties kReflectedProperties[] = {
    {"a", "target rel download hreflang type name ping", "", "href"},
    {"area", "alt coords shape target rel download ping", "", "href"},
    {"base", "target", "", "href"},
    {"blockquote", "", "", "cite"},
    {"body", "text link vLink aLink bgColor background", "", ""},
    {"br", "clear", "", ""},
    {"caption", "align", "", ""},
    {"col", "align vAlign width", "", ""},
    {"data", "value", "", ""},
    {"del", "dateTime", "", "cite"},
    {"details", "name", "open", ""},
    {"dialog", "", "open", ""},
    {"div", "align", "", ""},
    {"embed", "type name width height", "", "src"},
    {"font", "color face size", "", ""},
    {"frame", "name scrolling frameBorder marginWidth marginHeight", "noResize", "src longDesc"},
    {"frameset", "cols rows", "", ""},
    {"h1", "align", "", ""},
    {"hr", "align color size width", "noShade", ""},
    {"iframe", "name srcdoc width height allow scrolling frameBorder", "allowFullscreen", "src"},
    {"img", "alt name srcset sizes useMap align border", "isMap", "src"},
    {"li", "type", "", ""},
    {"link", "rel media type as hreflang integrity", "disabled", "href"},
    {"map", "name", "", ""},
    {"meta", "name content media httpEquiv=http-equiv", "", ""},
    {"object", "type width height", "", "data"},
    {"ol", "type", "reversed", ""},
    {"p", "align", "", ""},
    {"param", "name value", "", ""},
    {"script", "type charset integrity", "defer noModule", "src"},
    {"source", "type srcset sizes media", "", "src"},
    {"style", "media type", "", ""},
    {"table", "align border width bgColor cellPadding cellSpacing summary", "", ""},
    {"tbody", "align vAlign", "", ""},
    {"td", "headers abbr align vAlign width height bgColor", "noWrap", ""},
    {"time", "dateTime", "", ""},
    {"tr", "align vAlign bgColor", "", ""},
    {"ul", "type", "", ""},
};

constexpr int kAnyInteger = std::numeric_limits<int>::min();

}  // namespace

void bind_reflected_properties() {
  js::Interface& html = dom::html_element_interface;
  reflect(html, Reflected::string, "title lang accessKey");
  js::Binder<dom::Element>(html, kWindow)
      .attribute(
          "nonce", [](dom::Element& element) { return element.nonce().view(); },
          [](dom::Element& element, const std::string& nonce) { element.set_nonce(dom::Name(nonce)); });
  reflect(html, Reflected::boolean, "hidden inert");
  reflect_keyword(html, "dir", "ltr rtl auto");
  reflect_keyword(html, "inputMode", "none text tel url email numeric decimal search");

  reflect(dom::Element::own_interface, Reflected::nullable_string, "role");
  for (const std::string_view name : split(kAriaNames)) {
    reflect(dom::Element::own_interface, Reflected::nullable_string,
            std::string("aria").append(name).append("=aria-").append(name));
  }
  reflect_element(dom::Element::own_interface, "ariaActiveDescendantElement", "aria-activedescendant"_name);
  for (const std::string_view name : split(kAriaElementListNames)) {
    reflect_elements(dom::Element::own_interface, std::string("aria").append(name).append("Elements"),
                     dom::Name("aria-" + to_ascii_lower(name)));
  }

  for (const TagProperties& properties : kReflectedProperties) {
    js::Interface& interface = dom::interface_of_tag(properties.tag);
    reflect(interface, Reflected::string, properties.strings);
    reflect(interface, Reflected::boolean, properties.booleans);
    reflect(interface, Reflected::url, properties.urls);
  }
  for (const std::string_view tag : {"img", "link", "script"}) {
    reflect(dom::interface_of_tag(tag), Reflected::nullable_string, "crossOrigin");
  }
  for (const std::string_view tag : {"a", "area", "iframe", "img", "link", "script"}) {
    reflect_keyword(dom::interface_of_tag(tag), "referrerPolicy",
                    "no-referrer no-referrer-when-downgrade same-origin origin strict-origin "
                    "origin-when-cross-origin strict-origin-when-cross-origin unsafe-url");
  }
  reflect_keyword(dom::interface_of_tag("img"), "decoding", "sync async", "auto");
  reflect_integers(dom::interface_of_tag("li"), "value", 0, kAnyInteger);
  reflect_integers(dom::interface_of_tag("ol"), "start", 1, kAnyInteger);
  reflect_keyword(dom::interface_of_tag("td"), "scope", "row col rowgroup colgroup");
}

}  // namespace bulkhead::web
