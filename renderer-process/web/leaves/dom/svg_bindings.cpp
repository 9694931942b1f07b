// What SVG and MathML elements have beyond any Element's. They are in the tree, but are not drawn.
// https://svgwg.org/svg2-draft/types.html#InterfaceSVGElement

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

using dom::Element;

// Nothing animates an attribute, so both its values are the same.
class AnimatedString final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("SVGAnimatedString", nullptr)

  AnimatedString(Element& element, dom::Attribute attribute)
      : element_(element), attribute_(std::move(attribute)) {}

  void trace(js::Tracer& tracer) const override { tracer(&element_); }
  std::string_view value() const {
    const dom::Attribute* present =
        element_.find_attribute(attribute_.namespace_uri, attribute_.local_name());
    return present != nullptr ? present->value.view() : "";
  }
  void set_value(const std::string& value) {
    element_.set_attribute({attribute_.name, dom::Name(value), attribute_.namespace_uri});
  }

 private:
  Element& element_;
  dom::Attribute attribute_;  // Only its name and namespace count.
};

Element* owner_svg_element(Element& element) {
  Element* above = element.parent_element();
  while (above != nullptr && !above->is_svg("svg"_name)) {
    above = above->parent_element();
  }
  return above;
}

}  // namespace

void bind_svg() {
  js::Binder<AnimatedString>(kWindow)
      .attribute("baseVal", &AnimatedString::value, &AnimatedString::set_value)
      .getter("animVal", &AnimatedString::value);
  js::Binder<Element>(dom::svg_element_interface, kWindow)
      .getter("className",
              [](Element& element) {
                return js::make<AnimatedString>(element, dom::Attribute("class"_name, {}));
              })
      .getter("ownerSVGElement", owner_svg_element);
  for (const std::string_view tag : {"a", "image", "use"}) {
    js::Binder<Element>(dom::interface_of_svg_tag(tag), kWindow).getter("href", [](Element& element) {
      const bool is_legacy = !element.has_attribute("href"_name) &&
                             element.find_attribute(dom::kXlinkNamespace, "href") != nullptr;
      return js::make<AnimatedString>(element,
                                      is_legacy ? dom::Attribute("xlink:href"_name, {}, dom::kXlinkNamespace)
                                                : dom::Attribute("href"_name, {}));
    });
  }
  bind_event_handlers(dom::svg_element_interface, dom::kElementEvents);
  bind_event_handlers(dom::mathml_element_interface, dom::kElementEvents);
}

}  // namespace bulkhead::web
