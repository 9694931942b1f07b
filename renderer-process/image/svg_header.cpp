// The size of an SVG image, from the attributes of its root:
// https://svgwg.org/svg2-draft/coords.html#SizingSVGInCSS

#include <expat.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "common/numbers.h"
#include "common/text.h"
#include "renderer-process/image/codec.h"

namespace bulkhead::image {
namespace {

struct RootElement {
  std::string name;
  std::map<std::string, std::string, std::less<>> attributes;
};

// The rest of the file is not read.
RootElement read_root_element(std::string_view source) {
  RootElement root;
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                            XML_ParserFree);
  XML_SetUserData(parser.get(), &root);
  XML_UseParserAsHandlerArg(parser.get());
  XML_SetStartElementHandler(parser.get(), [](void* argument, const char* name, const char** attributes) {
    auto* self = static_cast<XML_Parser>(argument);
    auto& found = *static_cast<RootElement*>(XML_GetUserData(self));
    found.name = name;
    for (; *attributes != nullptr; attributes += 2) {
      found.attributes.emplace(attributes[0], attributes[1]);
    }
    XML_StopParser(self, XML_FALSE);
  });
  XML_Parse(parser.get(), source.data(), static_cast<int>(source.size()), XML_TRUE);
  return root;
}

// Nothing for a percentage.
std::optional<double> svg_length(const std::string& text) {
  char* unit = nullptr;
  const double number = std::strtod(text.c_str(), &unit);
  if (!(number > 0) || *unit == '%') return std::nullopt;
  constexpr std::pair<std::string_view, double> kUnits[] = {
      {"pt", 4.0 / 3}, {"in", 96}, {"cm", 96 / 2.54}, {"mm", 9.6 / 2.54}, {"em", 16}};
  const auto* found = std::ranges::find(kUnits, unit, [](const auto& each) { return each.first; });
  return number * (found == std::end(kUnits) ? 1 : found->second);
}

std::optional<double> svg_ratio(std::string_view view_box) {
  const std::vector<std::string_view> numbers = split(view_box, " ,\t\n");
  if (numbers.size() != 4) return std::nullopt;
  const double ratio =
      parse_number<double>(numbers[2]).value_or(0) / parse_number<double>(numbers[3]).value_or(0);
  return std::isnormal(ratio) && ratio > 0 ? std::optional(ratio) : std::nullopt;
}

}  // namespace

Result<Header> read_svg_header(std::string_view source) {
  constexpr Size kDefaultSize{300, 150};
  RootElement svg = read_root_element(source);
  if (svg.name != "svg" && !svg.name.ends_with(":svg")) return fail("it has no <svg> element");

  const std::optional<double> width = svg_length(svg.attributes["width"]);
  const double ratio =
      svg_ratio(svg.attributes["viewBox"]).value_or(kDefaultSize.width / kDefaultSize.height);
  const double height =
      svg_length(svg.attributes["height"])
          .value_or(width ? *width / ratio
                          : std::min<double>(kDefaultSize.height, kDefaultSize.width / ratio));
  const auto whole = [](double side) { return std::lround(std::clamp(side, 1.0, 1e9)); };
  return Header{whole(width.value_or(height * ratio)), whole(height)};
}

}  // namespace bulkhead::image
