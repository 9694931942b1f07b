// The input is SVG path data, which is parsed and then measured in every way.
#include "common/check.h"
#include "renderer-process/path/measures.h"
#include "renderer-process/path/path_data.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  const path::Path outline = path::parse_path_data(input).path;
  const double length = path::length_of(outline);
  BULKHEAD_CHECK(!(length < 0));
  BULKHEAD_CHECK(path::vertices_of(outline).size() <= outline.size());
  const Point middle = path::point_at(outline, length / 2).point;
  const bool is_inside_oddly = path::fill_contains(outline, path::FillRule::evenodd, middle);
  BULKHEAD_CHECK(!is_inside_oddly || path::fill_contains(outline, path::FillRule::nonzero, middle));
  path::stroke_contains(outline, {}, path::bounds_of(outline).center());

  path::Path copy;
  copy.add_path(outline);
  BULKHEAD_CHECK(copy.size() == outline.size());
}

}  // namespace bulkhead
