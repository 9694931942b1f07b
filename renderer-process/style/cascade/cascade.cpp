#include "renderer-process/style/cascade/cascade.h"

#include "renderer-process/style/cascade/variables.h"

namespace bulkhead::style {
namespace {

struct Winner {
  const Declaration* declaration = nullptr;
  const Url* base_url = nullptr;
};

// The strongest declaration so far of each longhand.
struct Winners {
  void take(const DeclarationBlock* block, bool important) {
    if (block == nullptr) return;
    for (const Declaration& declaration : block->declarations()) {
      if (declaration.is_important != important) continue;
      if (declaration.id == PropertyId::custom) {
        custom.push_back(&declaration);
      } else {
        longhands[index_of(declaration.target(direction))] = {&declaration, block->base_url()};
      }
    }
  }

  void take_normal(std::span<const LayeredBlock> blocks) {
    for (const LayeredBlock& block : blocks) {
      take(block.declarations, false);
    }
  }

  // The layers go from last to first, but the blocks of one layer keep their order.
  void take_important(std::span<const LayeredBlock> blocks) {
    while (!blocks.empty()) {
      const auto first = std::ranges::find(blocks, blocks.back().layer, &LayeredBlock::layer);
      std::for_each(first, blocks.end(), [&](const LayeredBlock& block) { take(block.declarations, true); });
      blocks = {blocks.begin(), first};
    }
  }

  void take_normal(std::span<const std::vector<LayeredBlock>> contexts) {
    for (const std::vector<LayeredBlock>& blocks : contexts) {
      take_normal(blocks);
    }
  }

  void take_important(std::span<const std::vector<LayeredBlock>> contexts) {
    std::for_each(contexts.rbegin(), contexts.rend(), [&](const auto& blocks) { take_important(blocks); });
  }

  Direction direction;
  std::array<Winner, kPropertyCount> longhands;
  std::vector<const Declaration*> custom;  // All of them, from the weakest to the strongest.
};

// Gives a style the values of declarations. Each property starts with the value that `unset` gives it.
class ValueApplier {
 public:
  ValueApplier(ComputedStyle& style, const ComputedStyle& parent) : style_(style), parent_(parent) {}

  void apply(const Property& property, const Declaration& declaration, const ValueContext& context) {
    if (declaration.keyword != CssWideKeyword::none) return apply_keyword(property, declaration.keyword);
    if (!declaration.has_variables) return apply_tokens(property, tokenize(declaration.value), context);

    const Shorthand* shorthand = declaration.waiting_shorthand;
    const Substituted& value = substitute(declaration);
    if (value.keyword != CssWideKeyword::none) return apply_keyword(property, value.keyword);
    const auto share = shorthand == nullptr
                           ? 0
                           : std::ranges::find(shorthand->longhands, declaration.id, &Property::id) -
                                 shorthand->longhands.begin();
    apply_tokens(property, value.shares[share], context);
  }

 private:
  // A value with its variables replaced: a keyword, which is `unset` if it is invalid, or tokens for each
  // longhand.
  struct Substituted {
    const Declaration* source;
    CssWideKeyword keyword = CssWideKeyword::unset;
    Expansion shares;
  };

  const Substituted& substitute(const Declaration& declaration) {
    const Shorthand* shorthand = declaration.waiting_shorthand;
    for (const Substituted& done : substituted_) {
      if (done.source->value == declaration.value && done.source->waiting_shorthand == shorthand) return done;
    }
    Substituted& result = substituted_.emplace_back(Substituted{&declaration});
    std::optional<std::vector<Token>> value =
        substitute_variables(declaration.value, style_.custom_properties.get());
    if (!value || value->empty()) return result;
    result.keyword = css_wide_keyword(*value);
    if (shorthand == nullptr) {
      result.shares.push_back(std::move(*value));
    } else if (result.keyword == CssWideKeyword::none) {
      result.shares = shorthand->expand(*value).value_or(Expansion());
      if (result.shares.empty()) result.keyword = CssWideKeyword::unset;
    }
    return result;
  }

  void apply_keyword(const Property& property, CssWideKeyword keyword) {
    if (keyword == CssWideKeyword::initial) property.copy(ComputedStyle::initial(), style_);
    if (keyword != CssWideKeyword::inherit || property.has(kInherited)) return;
    property.copy(parent_, style_);
    style_.inherits_explicitly = true;
  }

  // A longhand that its shorthand left out has no tokens. An invalid value changes nothing.
  void apply_tokens(const Property& property, Tokens value, const ValueContext& context) {
    if (value.empty()) return apply_keyword(property, CssWideKeyword::initial);
    property.parse(value, context, &style_);
  }

  ComputedStyle& style_;
  const ComputedStyle& parent_;
  std::vector<Substituted> substituted_;  // The longhands of one shorthand share the work.
};

// https://drafts.csswg.org/css-display/#transformations
Display as_block(Display display) {
  switch (display) {
    case Display::none:
    case Display::contents:
    case Display::flow_root:
    case Display::list_item:
      return display;
    case Display::flex:
    case Display::inline_flex:
      return Display::flex;
    case Display::_webkit_box:
    case Display::_webkit_inline_box:
      return Display::_webkit_box;
    case Display::grid:
    case Display::inline_grid:
      return Display::grid;
    case Display::table:
    case Display::inline_table:
      return Display::table;
    default:
      return Display::block;
  }
}

bool has_border_style(const ComputedStyle& style) {
  return style.border_top_style != BorderStyle::none || style.border_right_style != BorderStyle::none ||
         style.border_bottom_style != BorderStyle::none || style.border_left_style != BorderStyle::none;
}

// https://drafts.csswg.org/css-overflow-4/#webkit-line-clamp. Any other `-webkit-box` is a flex container.
void reconcile_legacy_box(ComputedStyle& style) {
  if (style.display != Display::_webkit_box && style.display != Display::_webkit_inline_box) return;
  const bool is_vertical =
      style.box_orient() == BoxOrient::vertical || style.box_orient() == BoxOrient::block_axis;
  style.clamps_lines = is_vertical && style.line_clamp();
  if (style.clamps_lines) {
    style.display = style.display == Display::_webkit_box ? Display::flow_root : Display::inline_block;
  } else {
    style.flex_direction = is_vertical ? FlexDirection::column : FlexDirection::row;
    style.flex_wrap = FlexWrap::nowrap;
  }
}

// The standard makes `white-space` a shorthand that includes it. Here `text-wrap` always has the last word.
void apply_text_wrap(ComputedStyle& style) {
  const bool wraps = style.text_wrap() != TextWrap::nowrap;
  if (wraps == style.wraps_lines()) return;
  style.white_space = style.keeps_line_breaks() ? (wraps ? WhiteSpace::pre_wrap : WhiteSpace::pre)
                                                : (wraps ? WhiteSpace::normal : WhiteSpace::nowrap);
}

// The values that depend on other properties.
void reconcile(ComputedStyle& style, const ComputedStyle& parent, bool must_be_block) {
  if (style.color.is_current) style.color = parent.color;
  if (style.is_out_of_flow()) style.float_ = Float::none;
  reconcile_legacy_box(style);
  style.was_inline = style.is_inline_level();
  if (must_be_block || style.is_out_of_flow() || style.is_floating()) style.display = as_block(style.display);

  const auto is_drawn = [](BorderStyle line) {
    return line != BorderStyle::none && line != BorderStyle::hidden;
  };
  if (!is_drawn(style.border_top_style)) style.set_border_top_width({});
  if (!is_drawn(style.border_right_style)) style.set_border_right_width({});
  if (!is_drawn(style.border_bottom_style)) style.set_border_bottom_width({});
  if (!is_drawn(style.border_left_style)) style.set_border_left_width({});

  // A box that scrolls one way cannot spill the other way.
  const auto follow = [](Overflow& axis, Overflow other) {
    if (other == Overflow::visible || other == Overflow::clip) return;
    if (axis == Overflow::visible) axis = Overflow::auto_;
    if (axis == Overflow::clip) axis = Overflow::hidden;
  };
  follow(style.overflow_x, style.overflow_y);
  follow(style.overflow_y, style.overflow_x);
}

}  // namespace

// Few elements change the direction, so it is cheapest to assume that it is inherited.
ComputedStyle Cascade::compute(const Surroundings& surroundings) const {
  const Direction inherited = parent != nullptr ? parent->direction : Direction::ltr;
  ComputedStyle style = compute(surroundings, inherited);
  if (style.direction != inherited) style = compute(surroundings, style.direction);
  return style;
}

ComputedStyle Cascade::compute(const Surroundings& surroundings, Direction direction) const {
  Winners winners{direction};
  winners.take_normal(browser_blocks);
  const std::array<Winner, kPropertyCount> browser_winners = winners.longhands;
  winners.take(presentational_hints, false);
  winners.take_normal(inner_contexts);
  winners.take_normal(author_blocks);
  winners.take(inline_style, false);
  winners.take_normal(outer_contexts);
  winners.take(keyframe, false);
  winners.take_important(outer_contexts);
  winners.take_important(author_blocks);
  winners.take(inline_style, true);
  winners.take_important(inner_contexts);
  winners.take_important(browser_blocks);

  const ComputedStyle& inherited = parent != nullptr ? *parent : ComputedStyle::initial();
  ComputedStyle style = ComputedStyle::inheriting(inherited);
  if (parent == nullptr && surroundings.web_fonts) style.use_web_fonts(surroundings.web_fonts);
  ValueContext context{inherited.font_size,
                       parent != nullptr ? surroundings.root_font_size : kMediumFontSize,
                       inherited.font.get(),
                       inherited.font_weight,
                       surroundings.viewport,
                       &surroundings.base_url,
                       container,
                       inherited.color.rgba,
                       inherited.line_height};
  const PropertyRegistry& registry = surroundings.registered_properties;
  const auto compute_variables = [&] {
    ComputedVariables variables = compute_custom_properties(
        winners.custom, parent != nullptr ? parent->custom_properties : registry.initial_values(), registry,
        context);
    style.custom_properties = std::move(variables.values);
    style.inherits_explicitly |= variables.inherits_explicitly;
    return variables.depends_on_context;
  };
  const bool variables_depend_on_font = compute_variables();

  ValueApplier applier(style, inherited);
  bool declares_font = false;
  for (const Property& property : all_properties()) {
    Winner winner = winners.longhands[index_of(property.id)];
    if (winner.declaration != nullptr && winner.declaration->keyword == CssWideKeyword::revert)
      winner = browser_winners[index_of(property.id)];
    if (winner.declaration != nullptr) {
      context.base_url = winner.base_url != nullptr ? winner.base_url : &surroundings.base_url;
      applier.apply(property, *winner.declaration, context);
      declares_font |= property.id <= PropertyId::font_weight;
      if (property.id >= PropertyId::font_stretch && property.id <= PropertyId::font_variation_settings)
        style.choose_font();
    }
    if (property.id == PropertyId::border_left_style && has_border_style(style)) {
      style.BorderGroup::values = ComputedStyle::initial().BorderGroup::values;  // Whose widths are `medium`.
    }
    if (property.id == PropertyId::font_weight) {  // The last of the font's properties.
      if (declares_font) style.choose_font();
      context.font_size = style.font_size;
      context.font = style.font.get();
      if (parent == nullptr) context.root_font_size = style.font_size.px;
      if (declares_font && variables_depend_on_font) compute_variables();
    }
    if (property.id == PropertyId::color && !style.color.is_current) context.current_color = style.color.rgba;
    if (property.id == PropertyId::line_height) context.line_height = style.line_height;
  }
  const Declaration* text_wrap = winners.longhands[index_of(PropertyId::text_wrap)].declaration;
  if (text_wrap != nullptr && text_wrap->keyword == CssWideKeyword::none) apply_text_wrap(style);
  style.is_flex_or_grid_item = is_flex_or_grid_item;
  reconcile(style, inherited, parent == nullptr || is_flex_or_grid_item);
  return style;
}

}  // namespace bulkhead::style
