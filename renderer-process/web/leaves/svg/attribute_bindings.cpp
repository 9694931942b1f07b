// The properties of SVG's elements that stand for attributes.

#include <deque>

#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/svg/bindings.h"
#include "renderer-process/web/leaves/svg/interfaces.h"
#include "renderer-process/web/leaves/svg/reflected_values.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

constexpr std::string_view kUnits = "userSpaceOnUse objectBoundingBox";

struct AttributeRow {
  std::string_view owners;  // Tags, or the names in owner_named().
  std::string_view names;
  Reflected kind;
  std::string_view usual = "0";
  std::string_view keywords;
};

constexpr AttributeRow kAttributeRows[] = {
    {"a image use textPath pattern Gradient filter script", "href", Reflected::string},
    {"a", "target", Reflected::string},
    {"Graphics clipPath", "transform", Reflected::transforms},
    {"Gradient", "gradientTransform", Reflected::transforms},
    {"pattern", "patternTransform", Reflected::transforms},
    {"svg symbol marker pattern view", "viewBox", Reflected::rect},
    {"svg symbol marker pattern view image", "preserveAspectRatio", Reflected::aspect_ratio},
    {"polygon polyline", "points", Reflected::points},

    {"svg", "x y", Reflected::length},
    {"svg", "width height", Reflected::length, "100%"},
    {"rect image use foreignObject pattern", "x y width height", Reflected::length},
    {"mask filter", "x y", Reflected::length, "-10%"},
    {"mask filter", "width height", Reflected::length, "120%"},
    {"rect ellipse", "rx ry", Reflected::length},
    {"circle ellipse", "cx cy", Reflected::length},
    {"circle", "r", Reflected::length},
    {"line", "x1 y1 x2 y2", Reflected::length},
    {"linearGradient", "x1 y1 y2", Reflected::length, "0%"},
    {"linearGradient", "x2", Reflected::length, "100%"},
    {"radialGradient", "cx cy r fx fy", Reflected::length, "50%"},
    {"radialGradient", "fr", Reflected::length, "0%"},
    {"marker", "refX refY", Reflected::length},
    {"marker", "markerWidth markerHeight", Reflected::length, "3"},
    {"textPath", "startOffset", Reflected::length},
    {"TextContent", "textLength", Reflected::length},
    {"TextPositioning", "x y dx dy", Reflected::lengths},
    {"TextPositioning", "rotate", Reflected::numbers},
    {"Geometry", "pathLength", Reflected::number},
    {"stop", "offset", Reflected::number},

    {"Gradient", "gradientUnits", Reflected::enumeration, "objectBoundingBox", kUnits},
    {"Gradient", "spreadMethod", Reflected::enumeration, "pad", "pad reflect repeat"},
    {"pattern", "patternUnits", Reflected::enumeration, "objectBoundingBox", kUnits},
    {"pattern", "patternContentUnits", Reflected::enumeration, "userSpaceOnUse", kUnits},
    {"clipPath", "clipPathUnits", Reflected::enumeration, "userSpaceOnUse", kUnits},
    {"mask", "maskUnits", Reflected::enumeration, "objectBoundingBox", kUnits},
    {"mask", "maskContentUnits", Reflected::enumeration, "userSpaceOnUse", kUnits},
    {"filter", "filterUnits", Reflected::enumeration, "objectBoundingBox", kUnits},
    {"filter", "primitiveUnits", Reflected::enumeration, "userSpaceOnUse", kUnits},
    {"marker", "markerUnits", Reflected::enumeration, "strokeWidth", "userSpaceOnUse strokeWidth"},
    {"TextContent", "lengthAdjust", Reflected::enumeration, "spacing", "spacing spacingAndGlyphs"}};

js::Interface& owner_named(std::string_view name) {
  for (js::Interface* shared : {&svg_graphics_interface, &svg_geometry_interface, &svg_gradient_interface,
                                &svg_text_content_interface, &svg_text_positioning_interface}) {
    if (shared->name == "SVG" + std::string(name) + "Element") return *shared;
  }
  return dom::interface_of_svg_tag(name);
}

void bind_reflected(js::Interface& owner, std::string_view property, const ReflectedAttribute& attribute) {
  js::Binder<dom::Element>(owner, kWindow).getter(property, [&attribute](dom::Element& element) {
    return js::Value::of(&reflect(element, attribute));
  });
}

dom::Element* owner_svg_element(dom::Element& element) {
  dom::Element* above = element.parent_element();
  while (above != nullptr && above->is_svg() && !above->is_svg("svg"_name)) {
    above = above->parent_element();
  }
  return above != nullptr && above->is_svg() ? above : nullptr;
}

}  // namespace

void bind_svg_attributes() {
  static std::deque<ReflectedAttribute> attributes;
  bind_reflected(dom::svg_element_interface, "className",
                 attributes.emplace_back(ReflectedAttribute{Reflected::string, "class"_name}));
  for (const AttributeRow& row : kAttributeRows) {
    for (const std::string_view name : split(row.names)) {
      const ReflectedAttribute& attribute =
          attributes.emplace_back(ReflectedAttribute{row.kind, dom::Name(name), row.usual, row.keywords});
      for (const std::string_view owner : split(row.owners)) {
        bind_reflected(owner_named(owner), name, attribute);
        if (row.kind == Reflected::points) bind_reflected(owner_named(owner), "animatedPoints", attribute);
      }
    }
  }
  js::Binder<dom::Element>(dom::svg_element_interface, kWindow)
      .getter("ownerSVGElement", owner_svg_element)
      .getter("viewportElement", owner_svg_element);
  js::Binder<dom::Element>(svg_graphics_interface, kWindow)
      .getter("nearestViewportElement", owner_svg_element);
}

}  // namespace bulkhead::web
