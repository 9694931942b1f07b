// The interfaces that several of SVG's elements derive from. Each tag's own is dom::interface_of_svg_tag().
#pragma once

#include "renderer-process/dom/element_factory.h"

namespace bulkhead::web {

inline js::Interface svg_graphics_interface{"SVGGraphicsElement", &dom::svg_element_interface};
inline js::Interface svg_geometry_interface{"SVGGeometryElement", &svg_graphics_interface};
inline js::Interface svg_gradient_interface{"SVGGradientElement", &dom::svg_element_interface};
inline js::Interface svg_text_content_interface{"SVGTextContentElement", &svg_graphics_interface};
inline js::Interface svg_text_positioning_interface{"SVGTextPositioningElement", &svg_text_content_interface};

}  // namespace bulkhead::web
