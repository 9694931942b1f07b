#include "renderer-process/style/cascade/cascade.h"

#include "renderer-process/style/cascade/variables.h"

namespace bulkhead::style {
namespace {

struct Winner {
  const Declaration* declaration = nullptr;
  const Url* base_url = nullptr;
};

struct Winners {
  void take(const std::vector<const DeclarationBlock*>& blocks, bool important) {
    for (const DeclarationBlock* block : blocks) {
      for (const Declaration& declaration : block->declarations()) {
        if (declaration.is_important != important) continue;
        if (declaration.id == PropertyId::custom) {
          custom[declaration.custom_name] = &declaration;
        } else {
          longhands[static_cast<std::size_t>(declaration.id)] = {&declaration, block->base_url()};
        }
      }
    }
  }

  std::array<Winner, kPropertyCount> longhands;
  CustomDeclarations custom;
};

// The declaration's value with its variables replaced. `unset` if that makes it invalid.
std::vector<Token> value_with_variables(const Declaration& declaration, const Property& property,
                                        const ComputedStyle& style) {
  std::optional<std::vector<Token>> value =
      substitute_variables(*declaration.value, style.custom_properties.get());
  const Shorthand* shorthand = declaration.waiting_shorthand;
  if (value && shorthand != nullptr && !is_universal_keyword(*value)) {
    if (std::optional<Expansion> values = shorthand->expand(*value)) {
      return std::move(
          (*values)[std::ranges::find(shorthand->longhands, &property) - shorthand->longhands.begin()]);
    }
    value.reset();
  }
  return value && !value->empty() ? std::move(*value) : tokenize("unset");
}

// `style` starts with the value that `unset` gives, and keeps it if `value` is that or is invalid.
void apply(const Property& property, Tokens value, const ValueContext& context, const ComputedStyle& parent,
           ComputedStyle& style) {
  if (value.empty() || is_keyword(value, "initial")) {
    property.copy(ComputedStyle::initial(), style);
  } else if (is_keyword(value, "inherit")) {
    property.copy(parent, style);
  } else if (!is_universal_keyword(value)) {
    property.parse(value, context, &style);
  }
}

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

// The values that depend on other properties.
void reconcile(ComputedStyle& style, const ComputedStyle& parent, bool must_be_block) {
  if (style.color.is_current) style.color = parent.color;
  if (style.is_out_of_flow()) style.float_ = Float::none;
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

ComputedStyle Cascade::compute(const Surroundings& surroundings) const {
  Winners winners;
  winners.take(browser_blocks.normal, false);
  const std::array<Winner, kPropertyCount> browser_winners = winners.longhands;
  winners.take(author_blocks.normal, false);
  winners.take(author_blocks.important, true);
  winners.take(browser_blocks.important, true);

  const ComputedStyle& inherited = parent != nullptr ? *parent : ComputedStyle::initial();
  ComputedStyle style = ComputedStyle::inheriting(inherited);
  style.custom_properties = compute_custom_properties(winners.custom, inherited.custom_properties);
  ValueContext context{inherited.font_size, parent != nullptr ? surroundings.root_font_size : kMediumFontSize,
                       inherited.font.get(), inherited.font_weight, surroundings.viewport};

  for (const Property& property : all_properties()) {
    const auto index = static_cast<std::size_t>(property.id);
    Winner winner = winners.longhands[index];
    if (winner.declaration != nullptr && is_keyword(*winner.declaration->value, "revert"))
      winner = browser_winners[index];
    if (const Declaration* declaration = winner.declaration) {
      context.base_url = winner.base_url != nullptr ? winner.base_url : &surroundings.base_url;
      const auto substituted = declaration->has_variables
                                   ? value_with_variables(*declaration, property, style)
                                   : std::vector<Token>();
      apply(property, declaration->has_variables ? substituted : *declaration->value, context, inherited,
            style);
    }
    if (property.id == PropertyId::border_left_style && has_border_style(style)) {
      style.BorderGroup::values = ComputedStyle::initial().BorderGroup::values;  // Whose widths are `medium`.
    }
    if (property.id == PropertyId::font_weight) {  // The last of the font's properties.
      style.choose_font();
      context.font_size = style.font_size;
      context.font = style.font.get();
      if (parent == nullptr) context.root_font_size = style.font_size.px;
    }
  }
  style.is_flex_or_grid_item = is_flex_or_grid_item;
  reconcile(style, inherited, parent == nullptr || is_flex_or_grid_item);
  return style;
}

}  // namespace bulkhead::style
