// https://svgwg.org/svg2-draft/painting.html

#include <algorithm>
#include <numeric>

#include "renderer-process/style/values/blending.h"
#include "renderer-process/style/values/graphics.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

// Two lists of dashes are blended over the least length that both fit into, if that is no longer than this.
constexpr std::size_t kMostBlendedDashes = 1024;

List<Dash> list_of_dashes(std::vector<Dash> dashes) {
  std::string text;
  for (const Dash& dash : dashes) {
    text += (text.empty() ? "" : ", ") + to_css(dash.length);
  }
  return {std::move(dashes), std::move(text)};
}

}  // namespace

std::optional<Length> svg_length(Tokens tokens, const ValueContext& context) {
  const std::optional<float> plain = number(tokens, context);
  return plain ? Length::of(std::clamp(*plain, -kLongestLength, kLongestLength)) : length(tokens, context);
}

std::optional<Length> positive_svg_length(Tokens tokens, const ValueContext& context) {
  const std::optional<float> plain = positive_number(tokens, context);
  return plain ? Length::of(std::min(*plain, kLongestLength)) : positive_length(tokens, context);
}

// A percentage is of the font's size.
std::optional<Length> baseline_shift(Tokens tokens, const ValueContext& context) {
  if (is_keyword(tokens, "baseline")) return Length();
  if (is_keyword(tokens, "sub") || is_keyword(tokens, "super"))
    return Length{.has_percent = true, .percent = is_keyword(tokens, "sub") ? -55.0F : 55.0F};
  return svg_length(tokens, context);
}

std::optional<Reference> element_reference(Tokens tokens, const ValueContext& /*context*/) {
  std::optional<std::string> url = tokens.size() == 1 ? url_in(tokens[0]) : std::nullopt;
  return url ? std::optional(Reference{std::move(*url)}) : std::nullopt;
}

std::optional<Paint> svg_paint(Tokens tokens, const ValueContext& context) {
  if (tokens.empty()) return std::nullopt;
  const std::optional<Reference> server = element_reference(tokens.first(1), context);
  Paint paint{server.value_or(Reference())};
  if (server) tokens = tokens.subspan(1);
  if (tokens.empty()) return paint;
  const std::optional<Color> tint = color(tokens, context);
  paint.kind = keyword<PaintKind>(tokens).value_or(PaintKind::color);
  paint.color = tint.value_or(Color());
  return paint.kind != PaintKind::color || tint ? std::optional(paint) : std::nullopt;
}

std::optional<List<Dash>> dash_array(Tokens tokens, const ValueContext& context) {
  std::vector<Dash> dashes;
  for (const Tokens part : split_at(tokens, ',')) {
    if (part.empty()) return std::nullopt;
    for (const Tokens alone : each_alone(part)) {
      const std::optional<Length> size = positive_svg_length(alone, context);
      if (!size) return std::nullopt;
      dashes.push_back({*size});
    }
  }
  return list_of_dashes(std::move(dashes));
}

std::optional<List<PaintPhase>> paint_order(Tokens tokens, const ValueContext& context) {
  if (is_keyword(tokens, "normal")) return List<PaintPhase>({}, "normal");
  std::optional<List<PaintPhase>> order = space_list<keyword<PaintPhase>>(tokens, context);
  const auto is_repeated = [&](PaintPhase phase) { return std::ranges::count(order->items(), phase) > 1; };
  return order && std::ranges::none_of(order->items(), is_repeated) ? order : std::nullopt;
}

std::string to_css(const Reference& reference) {
  return reference.url.empty() ? "none" : "url(" + css_string(reference.url) + ')';
}

std::string to_css(const Paint& paint) {
  std::string plain = paint.kind == PaintKind::color ? to_css(paint.color) : to_css(paint.kind);
  if (paint.server.url.empty()) return plain;
  return to_css(paint.server) + (paint.kind == PaintKind::none ? "" : ' ' + plain);
}

std::string to_css(const List<Dash>& dashes) {
  return std::string(dashes.text());
}

std::optional<Paint> blend(const Paint& from, const Paint& to, double progress) {
  const auto is_color = [](const Paint& paint) {
    return paint.kind == PaintKind::color && paint.server.url.empty();
  };
  const std::optional<Color> mixed =
      is_color(from) && is_color(to) ? blend(from.color, to.color, progress) : std::nullopt;
  return mixed ? std::optional(Paint{{}, PaintKind::color, *mixed}) : std::nullopt;
}

std::optional<List<Dash>> blend(const List<Dash>& from, const List<Dash>& to, double progress) {
  const std::size_t count = std::lcm(from.items().size(), to.items().size());
  if (count == 0 || count > kMostBlendedDashes) return std::nullopt;
  std::vector<Dash> dashes;
  dashes.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    dashes.push_back(
        {blend(from.cyclic(index).length, to.cyclic(index).length, progress).value_or(Length())});
  }
  return list_of_dashes(std::move(dashes));
}

}  // namespace bulkhead::style
