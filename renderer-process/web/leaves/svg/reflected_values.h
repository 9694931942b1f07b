// The objects through which scripts read and write SVG's attributes: https://svgwg.org/svg2-draft/types.html
// The attribute is the only state. An object parses it again when it has changed, and writes it after each
// edit. Nothing animates an attribute, so `animVal` is the same as `baseVal`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/element.h"
#include "renderer-process/svg/attributes.h"
#include "renderer-process/web/leaves/geometry/dom_matrix.h"
#include "renderer-process/web/leaves/geometry/dom_point.h"

namespace bulkhead::web {

// The kinds of attribute. Each has an interface named "SVGAnimated" and so on, but for a list of points.
enum class Reflected {
  string,
  enumeration,
  number,
  length,
  lengths,
  numbers,
  transforms,
  rect,
  aspect_ratio,
  points
};

// One attribute of one kind of element.
struct ReflectedAttribute {
  Reflected kind;
  dom::Name name;
  std::string_view usual;     // Its value when it is absent.
  std::string_view keywords;  // An enumeration's, from the one numbered 1.
};

// The same object each time. `attribute` lasts for ever.
js::Cell& reflect(dom::Element& element, const ReflectedAttribute& attribute);

// These belong to no attribute until they are put in a list.
js::Value make_svg_length();
js::Value make_svg_number();
js::Value make_svg_point(Point point);
js::Value make_svg_transform(const Affine& matrix);

// What an element's lengths are relative to, with style and layout brought up to date. In
// geometry_bindings.cpp.
float pixels_of(const svg::Length& length, svg::Axis axis, dom::Element* element);

}  // namespace bulkhead::web
