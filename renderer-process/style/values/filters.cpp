// https://drafts.fxtf.org/filter-effects/#filter-functions, and the shadows of text, which are written like
// drop-shadow()'s.

#include <algorithm>
#include <cmath>

#include "common/text.h"
#include "renderer-process/style/values/blending.h"
#include "renderer-process/style/values/graphics.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

float clamped_amount(FilterKind kind, float amount) {
  if (kind == FilterKind::hue_rotate) return amount;
  const bool is_share = kind >= FilterKind::grayscale && kind <= FilterKind::opacity;
  return std::clamp(amount, 0.0F, is_share ? 1 : kLongestLength);
}

std::optional<float> filter_amount(FilterKind kind, Tokens tokens, const ValueContext& context) {
  if (tokens.empty()) return kind == FilterKind::blur || kind == FilterKind::hue_rotate ? 0 : 1;
  if (kind == FilterKind::hue_rotate) return degrees(tokens, context);
  const std::optional<Length> size =
      (kind == FilterKind::blur ? positive_pixels : positive_length)(tokens, context);
  if (kind == FilterKind::blur) return size ? std::optional(size->px) : std::nullopt;
  return size && size->has_percent ? size->resolve(1) : positive_number(tokens, context);
}

FilterFunction doing_nothing(FilterKind kind) {
  return {kind, kind >= FilterKind::opacity ? 1.0F : 0.0F};
}

std::string filter_text(const FilterFunction& function) {
  if (function.kind == FilterKind::url) return to_css(function.reference);
  const char* unit = function.kind == FilterKind::blur         ? "px"
                     : function.kind == FilterKind::hue_rotate ? "deg"
                                                               : "";
  return to_css(function.kind) + '(' +
         (function.kind == FilterKind::drop_shadow ? to_css(function.shadow)
                                                   : to_css(function.amount) + unit) +
         ')';
}

}  // namespace

std::optional<Shadow> plain_shadow(Tokens tokens, const ValueContext& context) {
  std::optional<Shadow> parsed = shadow(tokens, context);
  const auto is_length = [&](Tokens alone) { return pixels(alone, context).has_value(); };
  if (!parsed || parsed->is_inset || std::ranges::count_if(each_alone(tokens), is_length) > 3)
    return std::nullopt;
  parsed->has_spread = false;
  return parsed;
}

std::optional<FilterFunction> filter_function(Tokens tokens, const ValueContext& context) {
  if (const std::optional<Reference> reference = element_reference(tokens, context))
    return FilterFunction{.reference = *reference};
  if (tokens.size() != 1 || tokens[0].kind != Token::Kind::function) return std::nullopt;
  const std::vector<std::string>& names = keywords_of<FilterKind>();
  const auto name = std::find(names.begin() + 1, names.end(), to_ascii_lower(tokens[0].text));
  if (name == names.end()) return std::nullopt;
  const auto kind = static_cast<FilterKind>(name - names.begin());
  if (kind == FilterKind::drop_shadow) {
    const std::optional<Shadow> cast = plain_shadow(tokens[0].children, context);
    return cast ? std::optional(FilterFunction{kind, 0, *cast}) : std::nullopt;
  }
  const std::optional<float> amount = filter_amount(kind, tokens[0].children, context);
  return amount ? std::optional(FilterFunction{kind, clamped_amount(kind, *amount)}) : std::nullopt;
}

std::string to_css(const List<FilterFunction>& functions) {
  std::string text;
  for (const FilterFunction& function : functions.items()) {
    text += (text.empty() ? "" : " ") + filter_text(function);
  }
  return text.empty() ? "none" : text;
}

// https://drafts.fxtf.org/filter-effects/#interpolation-of-filters
std::optional<List<FilterFunction>> blend(const List<FilterFunction>& from, const List<FilterFunction>& to,
                                          double progress) {
  std::vector<FilterFunction> functions;
  for (std::size_t at = 0; at < std::max(from.items().size(), to.items().size()); ++at) {
    const FilterFunction start =
        at < from.items().size() ? from.items()[at] : doing_nothing(to.items()[at].kind);
    const FilterFunction end = at < to.items().size() ? to.items()[at] : doing_nothing(start.kind);
    const std::optional<List<Shadow>> cast =
        blend(List<Shadow>({start.shadow}, ""), List<Shadow>({end.shadow}, ""), progress);
    if (start.kind != end.kind || start.kind == FilterKind::url || !cast) return std::nullopt;
    const float amount = std::lerp(start.amount, end.amount, static_cast<float>(progress));
    functions.push_back({start.kind, clamped_amount(start.kind, amount), cast->items()[0]});
  }
  return List(functions, to_css(List(functions, "")));
}

}  // namespace bulkhead::style
