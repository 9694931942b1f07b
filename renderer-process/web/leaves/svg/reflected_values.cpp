#include "renderer-process/web/leaves/svg/reflected_values.h"

#include <algorithm>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/namespace.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/web/leaves/svg/bindings.h"
#include "renderer-process/web/leaves/svg/list_items.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {
namespace {

// In the order of Reflected.
js::Interface animated_interfaces[] = {{"SVGAnimatedString", nullptr},
                                       {"SVGAnimatedEnumeration", nullptr},
                                       {"SVGAnimatedNumber", nullptr},
                                       {"SVGAnimatedLength", nullptr},
                                       {"SVGAnimatedLengthList", nullptr},
                                       {"SVGAnimatedNumberList", nullptr},
                                       {"SVGAnimatedTransformList", nullptr},
                                       {"SVGAnimatedRect", nullptr},
                                       {"SVGAnimatedPreserveAspectRatio", nullptr}};

js::Interface unit_types_interface{"SVGUnitTypes", nullptr};

class AnimatedValue final : public js::Cell {
 public:
  AnimatedValue(dom::Element& element, const ReflectedAttribute& attribute)
      : element_(element), attribute_(attribute) {}

  const js::Interface& interface() const override {
    return animated_interfaces[static_cast<std::size_t>(attribute_.kind)];
  }
  void trace(js::Tracer& tracer) const override {
    tracer(&element_);
    tracer(list_);
  }

  js::Value base_value() {
    if (attribute_.kind == Reflected::string)
      return js::Value::string(present() != nullptr ? present()->value.view() : "");
    if (attribute_.kind == Reflected::enumeration) return js::Value::number(keyword_number());
    if (attribute_.kind == Reflected::number)
      return js::Value::number(svg::read_number(element_, attribute_.name).value_or(0));
    const bool is_single = attribute_.kind == Reflected::length || attribute_.kind >= Reflected::rect;
    ValueList& list = js::lazily(list_, item_kind_of(attribute_.kind), element_, attribute_, is_single);
    return is_single ? list.indexed_item(0) : js::Value::of(&list);
  }

  void set_text(const std::string& text) {
    const dom::Attribute* old = present();
    element_.set_attribute(old != nullptr ? dom::Attribute(old->name, dom::Name(text), old->namespace_uri)
                                          : dom::Attribute(attribute_.name, dom::Name(text)));
  }

  void set_keyword(std::uint16_t number) {
    const std::vector<std::string_view> keywords = split(attribute_.keywords);
    if (number == 0 || number > keywords.size())
      throw js::type_error(fmt::format("{} has no value numbered {}", attribute_.name.view(), number));
    set_text(std::string(keywords[number - 1]));
  }

 private:
  const dom::Attribute* present() const {
    const dom::Attribute* found = element_.find_attribute("", attribute_.name);
    return found == nullptr && attribute_.name == "href"_name
               ? element_.find_attribute(dom::kXlinkNamespace, "href")
               : found;
  }

  double keyword_number() const {
    const std::vector<std::string_view> keywords = split(attribute_.keywords);
    auto found = std::ranges::find(keywords, element_.attribute_or_empty(attribute_.name));
    if (found == keywords.end()) found = std::ranges::find(keywords, attribute_.usual);
    return static_cast<double>(found - keywords.begin() + 1);
  }

  dom::Element& element_;
  const ReflectedAttribute& attribute_;
  ValueList* list_ = nullptr;
};

// The objects that scripts have asked of one element.
struct ReflectedValues final : js::Cell {
  BULKHEAD_INTERFACE("ReflectedValues", nullptr)

  void trace(js::Tracer& tracer) const override {
    for (const auto& [attribute, cell] : cells) {
      tracer(cell);
    }
  }

  std::vector<std::pair<const ReflectedAttribute*, js::Cell*>> cells;
};

}  // namespace

js::Cell& reflect(dom::Element& element, const ReflectedAttribute& attribute) {
  auto& cells = dom::view_of<ReflectedValues>(element, dom::View::svg_values).cells;
  for (const auto& [known, cell] : cells) {
    if (known == &attribute) return *cell;
  }
  const js::Root<js::Cell> made =
      attribute.kind == Reflected::points
          ? js::Root<js::Cell>(js::make<ValueList>(item_kind_of(attribute.kind), element, attribute, false))
          : js::make<AnimatedValue>(element, attribute);
  return *cells.emplace_back(&attribute, made.get()).second;
}

void bind_svg_values() {
  bind_svg_list_items();
  for (js::Interface& interface : animated_interfaces) {
    js::Binder<AnimatedValue> binder(interface, kWindow);
    const auto kind = static_cast<Reflected>(&interface - animated_interfaces);
    if (kind == Reflected::string) {
      binder.attribute("baseVal", &AnimatedValue::base_value, &AnimatedValue::set_text);
    } else if (kind == Reflected::enumeration) {
      binder.attribute("baseVal", &AnimatedValue::base_value, &AnimatedValue::set_keyword);
    } else if (kind == Reflected::number) {
      binder.attribute("baseVal", &AnimatedValue::base_value, [](AnimatedValue& value, js::Finite number) {
        value.set_text(fmt::format("{:g}", number.value));
      });
    } else {
      binder.getter("baseVal", &AnimatedValue::base_value);
    }
    binder.getter("animVal", &AnimatedValue::base_value);
  }
  js::Binder<js::Cell>(unit_types_interface, kWindow)
      .constant("SVG_UNIT_TYPE_UNKNOWN", 0)
      .constant("SVG_UNIT_TYPE_USERSPACEONUSE", 1)
      .constant("SVG_UNIT_TYPE_OBJECTBOUNDINGBOX", 2);

  // https://drafts.fxtf.org/geometry/#historical
  for (const char* name : {"Matrix", "Point", "Rect"}) {
    js::Binder<Window>(kWindow).replaceable(fmt::format("SVG{}", name),
                                            [modern = fmt::format("DOM{}", name)](Window& window) {
                                              return js::Value::of(&window).get(modern.c_str());
                                            });
  }
}

}  // namespace bulkhead::web
