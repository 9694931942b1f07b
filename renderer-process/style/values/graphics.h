// The parsing, serialization and blending of the values in graphics_values.h.
#pragma once

#include <optional>
#include <string>

#include "renderer-process/style/values/graphics_values.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {

// svg_painting.cpp. In SVG a length needs no unit.
Parser<Length> svg_length, positive_svg_length, baseline_shift;
Parser<Reference> element_reference;
Parser<Paint> svg_paint;
Parser<List<Dash>> dash_array;
Parser<List<PaintPhase>> paint_order;
std::string to_css(const Reference& reference);
std::string to_css(const Paint& paint);
std::string to_css(const List<Dash>& dashes);
std::optional<Paint> blend(const Paint& from, const Paint& to, double progress);
std::optional<List<Dash>> blend(const List<Dash>& from, const List<Dash>& to, double progress);

// filters.cpp
Parser<Shadow> plain_shadow;  // With no spread, and never inset.
Parser<FilterFunction> filter_function;
std::string to_css(const List<FilterFunction>& functions);
std::optional<List<FilterFunction>> blend(const List<FilterFunction>& from, const List<FilterFunction>& to,
                                          double progress);

// clip_shapes.cpp. The list has one shape, or none.
Parser<List<ClipShape>> clip_shape;
std::optional<List<ClipShape>> blend(const List<ClipShape>& from, const List<ClipShape>& to, double progress);

}  // namespace bulkhead::style
