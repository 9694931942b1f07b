// The computed values of SVG's painting properties, and of filters, clips and masks. They are immutable.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "renderer-process/path/measures.h"
#include "renderer-process/style/values/values.h"

namespace bulkhead::path {
BOOST_DESCRIBE_ENUM(FillRule, nonzero, evenodd)
BOOST_DESCRIBE_ENUM(LineCap, butt, round, square)
BOOST_DESCRIBE_ENUM(LineJoin, miter, round, bevel)
}  // namespace bulkhead::path

namespace bulkhead::style {

BULKHEAD_KEYWORDS(PaintKind, none, context_fill, context_stroke, color)
BULKHEAD_KEYWORDS(PaintPhase, fill, stroke, markers)
BULKHEAD_KEYWORDS(TextAnchor, start, middle, end)
BULKHEAD_KEYWORDS(Baseline, auto_, baseline, alphabetic, ideographic, middle, central, mathematical, hanging,
                  before_edge, text_before_edge, text_top, after_edge, text_after_edge, text_bottom)
BULKHEAD_KEYWORDS(ShapeRendering, auto_, optimizespeed, crispedges, geometricprecision)
BULKHEAD_KEYWORDS(VectorEffect, none, non_scaling_stroke)
BULKHEAD_KEYWORDS(GeometryBox, border_box, padding_box, content_box, margin_box, fill_box, stroke_box,
                  view_box)
BULKHEAD_KEYWORDS(MaskMode, match_source, alpha, luminance)
// The last four are what `-webkit-mask-composite` calls the first four.
BULKHEAD_KEYWORDS(MaskComposite, add, subtract, intersect, exclude, source_over, source_out, source_in, xor_)
BULKHEAD_KEYWORDS(FilterKind, url, blur, drop_shadow, hue_rotate, grayscale, invert, sepia, opacity,
                  brightness, contrast, saturate)
BULKHEAD_KEYWORDS(ShapeKind, url, box, inset, circle, ellipse, polygon, path)

// A url() that names an element, as it was written. Empty for `none`.
struct Reference {
  std::string url;

  bool operator==(const Reference&) const = default;
};

struct Paint {
  Reference server;
  PaintKind kind = PaintKind::none;  // With a server, this is the fallback.
  Color color;

  bool operator==(const Paint&) const = default;
};

struct Dash {
  Length length;

  bool operator==(const Dash&) const = default;
};

struct FilterFunction {
  FilterKind kind = FilterKind::url;
  float amount = 0;  // In pixels for a blur, and in degrees for a turn of the hue.
  Shadow shadow;
  Reference reference;

  bool operator==(const FilterFunction&) const = default;
};

// https://drafts.csswg.org/css-shapes/#basic-shape-functions
struct ClipShape {
  ShapeKind kind = ShapeKind::box;
  GeometryBox box = GeometryBox::border_box;
  path::FillRule rule = path::FillRule::nonzero;

  // An inset's four sides and then its four radii; a circle's or an ellipse's centre and then its radii, in
  // which `contain` is the closest side and `cover` the farthest; or a polygon's coordinates.
  std::vector<Length> lengths;
  std::string text;  // The URL, or the path's data.

  bool operator==(const ClipShape&) const = default;
};

}  // namespace bulkhead::style
