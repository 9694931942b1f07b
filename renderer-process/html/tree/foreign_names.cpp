#include "renderer-process/html/tree/foreign_names.h"

#include <algorithm>
#include <span>

#include "common/text.h"

namespace bulkhead::html {
namespace {

using MixedCaseName = char[20];

// Both are sorted without regard to case.
// clang-format off
constexpr MixedCaseName kSvgElementNames[] = {
    "altGlyph", "altGlyphDef", "altGlyphItem", "animateColor", "animateMotion", "animateTransform",
    "clipPath", "feBlend", "feColorMatrix", "feComponentTransfer", "feComposite", "feConvolveMatrix",
    "feDiffuseLighting", "feDisplacementMap", "feDistantLight", "feDropShadow", "feFlood", "feFuncA",
    "feFuncB", "feFuncG", "feFuncR", "feGaussianBlur", "feImage", "feMerge", "feMergeNode", "feMorphology",
    "feOffset", "fePointLight", "feSpecularLighting", "feSpotLight", "feTile", "feTurbulence",
    "foreignObject", "glyphRef", "linearGradient", "radialGradient", "textPath"};
constexpr MixedCaseName kSvgAttributeNames[] = {
    "attributeName", "attributeType", "baseFrequency", "baseProfile", "calcMode", "clipPathUnits",
    "diffuseConstant", "edgeMode", "filterUnits", "glyphRef", "gradientTransform", "gradientUnits",
    "kernelMatrix", "kernelUnitLength", "keyPoints", "keySplines", "keyTimes", "lengthAdjust",
    "limitingConeAngle", "markerHeight", "markerUnits", "markerWidth", "maskContentUnits", "maskUnits",
    "numOctaves", "pathLength", "patternContentUnits", "patternTransform", "patternUnits", "pointsAtX",
    "pointsAtY", "pointsAtZ", "preserveAlpha", "preserveAspectRatio", "primitiveUnits", "refX", "refY",
    "repeatCount", "repeatDur", "requiredExtensions", "requiredFeatures", "specularConstant",
    "specularExponent", "spreadMethod", "startOffset", "stdDeviation", "stitchTiles", "surfaceScale",
    "systemLanguage", "tableValues", "targetX", "targetY", "textLength", "viewBox", "viewTarget",
    "xChannelSelector", "yChannelSelector", "zoomAndPan"};
// clang-format on

std::string_view restore_case(std::string_view name, std::span<const MixedCaseName> names) {
  const auto is_before = [](std::string_view left, std::string_view right) {
    return std::ranges::lexicographical_compare(
        left, right, [](char a, char b) { return to_ascii_lower(a) < to_ascii_lower(b); });
  };
  const auto found = std::lower_bound(names.begin(), names.end(), name, is_before);
  return found != names.end() && equals_ignoring_case(*found, name) ? *found : name;
}

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

// https://html.spec.whatwg.org/multipage/parsing.html#adjust-foreign-attributes
dom::Name namespace_of_attribute(std::string_view name) {
  if (!name.starts_with('x')) return {};
  if (is_among(name, {"xml:lang", "xml:space"})) return dom::kXmlNamespace;
  if (is_among(name, {"xmlns", "xmlns:xlink"})) return dom::kXmlnsNamespace;
  const bool is_xlink = is_among(name, {"xlink:actuate", "xlink:arcrole", "xlink:href", "xlink:role",
                                        "xlink:show", "xlink:title", "xlink:type"});
  return is_xlink ? dom::kXlinkNamespace : dom::Name();
}

}  // namespace

std::string_view adjust_svg_element_name(std::string_view name) {
  return restore_case(name, kSvgElementNames);
}

dom::Attribute adjust_foreign_attribute(const TokenAttribute& attribute, Vocabulary vocabulary) {
  std::string_view name = attribute.name;
  if (vocabulary == Vocabulary::svg) name = restore_case(name, kSvgAttributeNames);
  if (vocabulary == Vocabulary::mathml && name == "definitionurl") name = "definitionURL";
  return {dom::Name(name), dom::Name(attribute.value), namespace_of_attribute(name)};
}

ElementTraits traits_of(const dom::Element& element) {
  const std::string_view name = element.local_name().view();
  if (element.is_html()) return ElementTraits::of_html(tag_named(name));

  ElementTraits traits{.vocabulary = element.is_svg() ? Vocabulary::svg : Vocabulary::mathml};
  if (element.is_svg() && is_among(name, {"foreignObject", "desc", "title"})) {
    traits.integration_point = IntegrationPoint::html;
  } else if (element.is_mathml() && is_among(name, {"mi", "mo", "mn", "ms", "mtext"})) {
    traits.integration_point = IntegrationPoint::mathml_text;
  } else if (element.is_mathml() && name == "annotation-xml") {
    traits.is_annotation_xml = true;
    if (is_among(to_ascii_lower(element.attribute_or_empty("encoding"_name)),
                 {"text/html", "application/xhtml+xml"})) {
      traits.integration_point = IntegrationPoint::html;
    }
  }
  if (traits.is_annotation_xml || traits.integration_point != IntegrationPoint::none) {
    traits.sets = kSpecial | kEndsScope;
  }
  return traits;
}

}  // namespace bulkhead::html
