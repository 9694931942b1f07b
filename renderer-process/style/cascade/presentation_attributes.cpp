// https://svgwg.org/svg2-draft/styling.html#PresentationAttributes, and the rules that its user-agent style
// sheet has for every SVG element.

#include <algorithm>
#include <array>

#include "common/numbers.h"
#include "common/text.h"
#include "renderer-process/style/cascade/presentational_hints.h"

namespace bulkhead::style {
namespace {

// `transform` and most geometry are not here. They differ from one element to the next and scripts change
// them at every frame, so they are read when the element is drawn, and make no styles.
constexpr auto kProperties = std::to_array<std::string_view>({"alignment-baseline",
                                                              "baseline-shift",
                                                              "clip-path",
                                                              "clip-rule",
                                                              "color",
                                                              "cursor",
                                                              "direction",
                                                              "display",
                                                              "dominant-baseline",
                                                              "fill",
                                                              "fill-opacity",
                                                              "fill-rule",
                                                              "filter",
                                                              "flood-color",
                                                              "flood-opacity",
                                                              "font-family",
                                                              "font-size",
                                                              "font-style",
                                                              "font-weight",
                                                              "letter-spacing",
                                                              "marker-end",
                                                              "marker-mid",
                                                              "marker-start",
                                                              "mask",
                                                              "mask-type",
                                                              "opacity",
                                                              "overflow",
                                                              "paint-order",
                                                              "pointer-events",
                                                              "r",
                                                              "rx",
                                                              "ry",
                                                              "shape-rendering",
                                                              "stop-color",
                                                              "stop-opacity",
                                                              "stroke",
                                                              "stroke-dasharray",
                                                              "stroke-dashoffset",
                                                              "stroke-linecap",
                                                              "stroke-linejoin",
                                                              "stroke-miterlimit",
                                                              "stroke-opacity",
                                                              "stroke-width",
                                                              "text-anchor",
                                                              "text-decoration",
                                                              "transform-origin",
                                                              "vector-effect",
                                                              "visibility",
                                                              "word-spacing"});
static_assert(std::ranges::is_sorted(kProperties));

// An attribute may leave out the unit that CSS asks for.
std::string in_pixels(std::string_view value) {
  std::string lengths;
  for (const std::string_view part : split(value)) {
    lengths.append(part).append(parse_number<double>(part) ? "px " : " ");
  }
  return lengths;
}

void add_outer_size(const dom::Element& svg, std::vector<Hint>& hints) {
  for (const dom::Name* side : {&"width"_name, &"height"_name}) {
    if (svg.parent()->type() == dom::Node::Type::document) hints.push_back({side->view(), "100%"});
    if (const dom::Name* value = svg.attribute(*side)) hints.push_back({side->view(), in_pixels(*value)});
  }
}

}  // namespace

std::vector<Hint> presentation_attributes(const dom::Element& element) {
  std::vector<Hint> hints;
  const dom::Name& tag = element.local_name();
  const dom::Element* parent = element.parent_element();
  const bool is_outer = parent == nullptr || !parent->is_svg() || parent->is_svg("foreignObject"_name);
  if (!is_outer) hints.push_back({"transform-origin", "0 0"});
  if (tag == "symbol"_name || tag == "marker"_name || tag == "foreignObject"_name ||
      (tag == "svg"_name && (parent != nullptr || !element.is_connected())))
    hints.push_back({"overflow", "hidden"});
  if (tag == "svg"_name && is_outer && element.parent() != nullptr) add_outer_size(element, hints);
  if (tag == "text"_name || tag == "foreignObject"_name) hints.push_back({"display", "block"});
  if (tag == "text"_name) hints.push_back({"white-space", "nowrap"});

  for (const dom::Attribute& attribute : element.attributes()) {
    if (attribute.name == "xml:space"_name && attribute.value == "preserve"_name)
      hints.push_back({"white-space", "pre"});
    const auto property = std::ranges::lower_bound(kProperties, attribute.name.view());
    if (property == kProperties.end() || *property != attribute.name.view() ||
        !attribute.namespace_uri.empty())
      continue;
    const bool needs_unit =
        *property == "font-size" || property->ends_with("-spacing") || *property == "transform-origin";
    hints.push_back(
        {*property, needs_unit ? in_pixels(attribute.value) : std::string(attribute.value.view())});
  }
  return hints;
}

}  // namespace bulkhead::style
