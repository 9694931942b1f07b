// Makes the right kind of element for a name:
// https://html.spec.whatwg.org/multipage/dom.html#elements-in-the-dom
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

js::Root<Element> create_element(Document& document, const Name& local_name,
                                 const Name& namespace_uri = kHtmlNamespace, const Name& prefix = {});

// Elements with this name are made by `make` from now on. If `make` or `interface` is null, the tag keeps
// the one that it has.
using ElementMaker = js::Root<Element> (*)(Document&, const ElementKind&);
void define_element(const Name& namespace_uri, const Name& local_name, ElementMaker make,
                    js::Interface* interface);

// The elements whose names a script could define are made by `make` from now on.
void define_autonomous_elements(ElementMaker make);

// Gives a tag its class. A higher layer calls this at start-up, before it binds the tag's interface. An HTML
// element takes the class's `own_interface`, if it declares one.
template <std::derived_from<Element> T>
void define_element(const Name& local_name, const Name& namespace_uri = kHtmlNamespace) {
  const bool has_own_interface =
      namespace_uri == kHtmlNamespace && &T::own_interface != &Element::own_interface;
  define_element(
      namespace_uri, local_name,
      [](Document& document, const ElementKind& kind) -> js::Root<Element> {
        return js::make<T>(document, kind);
      },
      has_own_interface ? &T::own_interface : nullptr);
}

// What stands in for a custom element whose constructor failed.
js::Root<Element> create_failed_element(Document& document, const Name& local_name, const Name& prefix);

inline js::Interface svg_element_interface{"SVGElement", &Element::own_interface};
inline js::Interface mathml_element_interface{"MathMLElement", &Element::own_interface};

// The interface of the HTML element with this name.
js::Interface& interface_of_tag(std::string_view name);

// The interface of the SVG element with this name.
js::Interface& interface_of_svg_tag(std::string_view name);

}  // namespace bulkhead::dom
