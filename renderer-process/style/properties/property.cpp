#include "renderer-process/style/properties/property.h"

#include <unordered_map>

#include "renderer-process/style/values/blending.h"
#include "renderer-process/style/values/graphics.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

// The table's longer parsers.
constexpr auto* kOffset = length_or<length, LengthKind::auto_>;
constexpr auto* kSpacing = length_or<pixels, LengthKind::normal>;
constexpr auto* kGap = length_or<positive_length, LengthKind::normal>;
constexpr auto* kExtent =
    length_or<positive_length, LengthKind::min_content, LengthKind::max_content, LengthKind::fit_content>;
constexpr auto* kSize = length_or<kExtent, LengthKind::auto_>;
constexpr auto* kLargestSize = length_or<kExtent, LengthKind::none>;
constexpr auto* kFlexBasis = length_or<kSize, LengthKind::content>;
constexpr auto* kTransform = or_none<space_list<transform_function>>;
constexpr auto* kFilter = or_none<space_list<filter_function>>;
constexpr auto* kTextShadow = or_none<comma_list<plain_shadow>>;
constexpr auto* kSvgRadius = length_or<positive_svg_length, LengthKind::auto_>;
constexpr auto* kGridAreas = or_none<space_list<grid_area_row>>;
constexpr auto* kDecorationLines = or_none<space_list<keyword<DecorationLine>>>;
constexpr auto* kContainerNames = or_none<space_list<container_name>>;
constexpr auto* kScrollPadding = length_or<positive_length, LengthKind::auto_>;
template <typename Enum>
constexpr auto* kKeywords = comma_list<keyword<Enum>>;

template <typename T>
concept Blendable = requires(const T& value) {
  { blend(value, value, 0.0) } -> std::same_as<std::optional<T>>;
};

template <typename T>
concept Addable = requires(const T& value) {
  { add(value, value) } -> std::same_as<T>;
};

template <typename Member, typename Class>
Class class_of(Member Class::*);

// `getter` is a field or a group's accessor. A field has no `setter`.
template <auto getter, auto setter, auto parser>
struct Operations {
  using Holder = decltype(class_of(getter));  // ComputedStyle, or the group that is one of its bases.

  static const auto& get(const Holder& style) { return std::invoke(getter, style); }

  static void set(Holder& style, auto value) {
    if constexpr (std::is_null_pointer_v<decltype(setter)>) {
      style.*getter = std::move(value);
    } else {
      (style.*setter)(std::move(value));
    }
  }

  static bool parse(Tokens tokens, const ValueContext& context, ComputedStyle* into) {
    auto value = parser(tokens, context);
    if (value && into != nullptr) set(*into, std::move(*value));
    return value.has_value();
  }

  static void copy(const ComputedStyle& from, ComputedStyle& into) { set(into, get(from)); }
  static bool is_equal(const ComputedStyle& one, const ComputedStyle& other) {
    return &get(one) == &get(other) || get(one) == get(other);
  }
  static std::string serialize(const ComputedStyle& style) { return to_css(get(style)); }

  static bool mix(const ComputedStyle& from, const ComputedStyle& to, double progress, ComputedStyle& into) {
    if constexpr (Blendable<std::remove_cvref_t<decltype(get(from))>>) {
      auto value = blend(get(from), get(to), progress);
      if (value) set(into, std::move(*value));
      return value.has_value();
    }
    return false;
  }

  static void add_on(const ComputedStyle& over, ComputedStyle& into) {
    if constexpr (Addable<std::remove_cvref_t<decltype(get(over))>>) {
      set(into, add(get(into), get(over)));
    } else {
      copy(over, into);
    }
  }

  static Property describe(PropertyId id, const char* enumerator, const char* initial, Traits traits) {
    const auto accepts = [](std::string_view value) { return parse(tokenize(value), {}, nullptr); };
    const bool takes_lengths = id != PropertyId::line_height && (accepts("1px") || accepts("1px 1px"));
    return {id,
            ((traits & kPrefixed) != 0 ? "-webkit-" : "") + keyword_of_enumerator(enumerator),
            tokenize(initial),
            traits,
            takes_lengths,
            accepts("-x-any-word"),
            parse,
            copy,
            is_equal,
            serialize,
            mix,
            add_on};
  }
};

}  // namespace

std::span<const Property> all_properties() {
#define BULKHEAD_FIELD(name, Type, initial, parser, traits) \
  Operations<&ComputedStyle::name, nullptr, parser>::describe(PropertyId::name, #name, initial, traits),
#define BULKHEAD_GROUPED(name, Type, initial, parser, traits)                                             \
  Operations<&ComputedStyle::name, &ComputedStyle::set_##name, parser>::describe(PropertyId::name, #name, \
                                                                                 initial, traits),
  static const Property properties[] = {BULKHEAD_INLINE_PROPERTIES(BULKHEAD_FIELD) BULKHEAD_PROPERTY_GROUPS(
      BULKHEAD_ROWS_OF_GROUP, BULKHEAD_GROUPED)};
#undef BULKHEAD_GROUPED
#undef BULKHEAD_FIELD
  return properties;
}

PropertyId mirror_of(PropertyId id) {
  using Sides = std::pair<std::string_view, std::string_view>;
  std::string name = property_of(id).name;
  for (const auto& [side, other] : {Sides("left", "right"), Sides("right", "left")}) {
    const std::size_t at = name.find(side);
    const Property* mirror =
        at == std::string::npos ? nullptr : find_property(name.replace(at, side.size(), other));
    if (mirror != nullptr) return mirror->id;
  }
  return id;
}

const Property* find_property(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Property*> index;
    for (const Property& property : all_properties()) {
      index.emplace(property.name, &property);
    }
    return index;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace bulkhead::style
