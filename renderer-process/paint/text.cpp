// Glyphs, the lines through and beside them, and the ellipsis that ends a line that is too long.

#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/layout/inline/shown_text.h"
#include "renderer-process/paint/canvas.h"
#include "renderer-process/paint/ink_bounds.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::paint {
namespace {

constexpr display::Color kPlaceholderColor{117, 117, 117, 1};
constexpr std::string_view kEllipsis = "\u2026";

float baseline_of(const layout::Fragment& line, const style::ComputedStyle& style) {
  return line.rect.y + style.font->metrics().ascent;
}

// Gathers a line's words into as few runs as their fonts allow.
class RunBuilder {
 public:
  RunBuilder(const Canvas& canvas, const layout::Fragment& line, const style::ComputedStyle& style,
             display::Color color)
      : canvas_(canvas),
        style_(style),
        run_{.origin = canvas.origin + Point{line.rect.x, baseline_of(line, style)}, .color = color},
        bounds_(ink_of_text(line, style).moved(canvas.origin)),
        end_(line.rect.x) {}

  // Where the last glyph so far ends.
  float end() const { return end_; }

  // Stops at the first glyph that would end beyond `limit`, and then gives false.
  bool add(std::string_view word, bool is_right_to_left, float x, float limit = INFINITY) {
    text::Font& font = *style_.font;
    const text::ShapedWord shaped = font.shape(word, is_right_to_left);
    const float em = font.size();
    for (std::size_t at = 0; at < shaped.glyphs.size(); ++at, x += style_.letter_spacing().px) {
      const text::ShapedGlyph& glyph = shaped.glyphs[at];
      const float end =
          x + em * (at + 1 < shaped.glyphs.size() ? shaped.glyphs[at + 1].position.x : shaped.width);
      if (end > limit) return false;
      end_ = end;
      if (const display::Font& drawable = font.drawable(glyph.font); drawable != run_.font) {
        flush();
        run_.font = drawable;
      }
      run_.glyphs.push_back(
          {glyph.index,
           {canvas_.origin.x + x + em * glyph.position.x - run_.origin.x, em * glyph.position.y}});
    }
    return true;
  }

  void flush() {
    if (!run_.glyphs.empty()) paint_text_shadows(canvas_, run_, bounds_, style_);
    if (!run_.glyphs.empty() && run_.color.is_visible()) canvas_.add(bounds_, run_);
    run_.glyphs.clear();
  }

 private:
  const Canvas& canvas_;
  const style::ComputedStyle& style_;
  display::GlyphRun run_;
  Rect bounds_;
  float end_;
};

void paint_decorations(const Canvas& canvas, const layout::Fragment& line, float baseline,
                       const Decorations& decorations) {
  for (std::size_t kind = 0; kind < decorations.size(); ++kind) {
    const style::ComputedStyle* style = decorations[kind];
    if (style == nullptr) continue;
    // A line stays within half an em of the text, as ink_of_text() assumes.
    const float em = style->font_size.px;
    const float asked =
        std::min(style->text_decoration_thickness().try_resolve(em).value_or(em / 10), em / 2);
    const float thickness = std::max(std::floor(asked), 1.0F);
    const float gap = std::round(
        std::min(style->text_underline_offset().try_resolve(em).value_or(std::ceil(thickness / 2)), em / 2));
    const float ascent = style->font->metrics().ascent;
    const float drop = std::array{gap, -ascent, -ascent / 3}[kind];
    const Rect rect = Rect{line.rect.x, baseline + drop, line.rect.width, thickness}.moved(canvas.origin);
    const display::Color color = style->used(style->text_decoration_color());
    const style::DecorationStyle look = style->text_decoration_style;
    if (look == style::DecorationStyle::dotted || look == style::DecorationStyle::dashed) {
      const auto broken =
          look == style::DecorationStyle::dotted ? display::LineStyle::dotted : display::LineStyle::dashed;
      canvas.add(rect, display::Border{{rect}, {.top = thickness}, {color}, {broken}});
    } else {
      canvas.fill({rect}, color);
    }
  }
}

// A field's placeholder and a list item's marker take only their colour from their pseudo-element.
display::Color color_of_text(const layout::Box& text, const layout::Box& block) {
  const bool is_placeholder = block.is_widget && dom::is_placeholder_shown(*block.element());
  const display::Color usual =
      is_placeholder ? kPlaceholderColor : text.style->used(text.style->text_fill_color());
  if (!is_placeholder && text.node() != nullptr) return usual;
  const layout::Box* owner = text.parent;
  while (owner != nullptr && owner->is_anonymous()) {
    owner = owner->parent;
  }
  if (owner == nullptr || owner->is_generated) return usual;
  const style::StyleRef& part =
      style::ElementData::of(*owner->element())
          .style(is_placeholder ? style::Pseudo::placeholder : style::Pseudo::marker);
  if (!part) return usual;
  display::Color color = part->color.rgba;
  color.alpha *= part->opacity;
  return color;
}

// Where text must stop to leave room for the ellipsis, if this block's lines get one.
float ellipsis_limit(const layout::Box& block, const style::ComputedStyle& style) {
  if (!block.clips || block.style->text_overflow != style::TextOverflow::ellipsis) return INFINITY;
  const float right = block.content_box().right();
  const bool overflows = std::ranges::any_of(block.children(), [&](const layout::Box* child) {
    return child->overflow().moved(child->offset()).right() > right + 0.5F;
  });
  return overflows ? right - style.font->width_of(kEllipsis) : INFINITY;
}

// Whether `line-clamp` cuts the block after the line that this fragment is on.
bool is_on_clamped_line(const layout::Box& block, const Rect& fragment) {
  const std::optional<Rect>& line = block.extras().clamped_line;
  return line && fragment.center().y >= line->y && fragment.center().y < line->bottom();
}

// Where the text on that line ends.
float end_of_clamped_line(const layout::Box& block, const layout::Box& within) {
  float end = -INFINITY;
  for (const layout::Box* child : within.children()) {
    if (child->kind == layout::Box::Kind::inline_box) end = std::max(end, end_of_clamped_line(block, *child));
    if (child->kind != layout::Box::Kind::text) continue;
    for (const layout::Fragment& fragment : child->fragments()) {
      if (is_on_clamped_line(block, fragment.rect)) end = std::max(end, fragment.rect.right());
    }
  }
  return end;
}

void paint_lines(const Canvas& canvas, const layout::Box& text, const Decorations& decorations,
                 bool is_mask) {
  const style::ComputedStyle& style = *text.style;
  const auto is_of_interest = [&](const layout::Fragment& line) {
    return ink_of_text(line, style).moved(canvas.origin).intersects(canvas.interest);
  };
  if (std::ranges::none_of(text.fragments(), is_of_interest)) return;

  const layout::Box& block = text.block_container();
  const display::Color color = is_mask ? display::kWhite : color_of_text(text, block);
  const float overflow_limit = ellipsis_limit(block, style);
  std::string storage;
  const std::string_view shown = layout::shown_text(text, storage);
  for (const layout::Fragment& line : text.fragments()) {
    const bool is_clamped = is_on_clamped_line(block, line.rect);
    const float limit =
        is_clamped ? block.extras().clamped_line->right() - style.font->width_of(kEllipsis) : overflow_limit;
    bool is_cut = is_clamped && line.rect.right() >= end_of_clamped_line(block, block);
    if (line.rect.x > limit || !is_of_interest(line)) continue;
    RunBuilder runs(canvas, line, style, color);
    for (const layout::PlacedWord& word : text.words_of(line)) {
      const std::string_view characters = shown.substr(word.offset, word.length);
      if (layout::is_css_space(characters[0]) || runs.add(characters, word.is_right_to_left, word.x, limit))
        continue;
      is_cut = true;
      break;
    }
    if (is_cut) runs.add(kEllipsis, false, runs.end());
    runs.flush();
    paint_decorations(canvas, line, baseline_of(line, style), decorations);
  }
}

}  // namespace

void paint_text(const Canvas& canvas, const layout::Box& text, const Decorations& decorations) {
  paint_lines(canvas, text, decorations, false);
}

void paint_glyphs_within(const Canvas& canvas, const layout::Box& box) {
  for (const layout::Box* child : box.children()) {
    if (!child->is_in_flow() && child->role != layout::Box::Role::floated) continue;
    Canvas inner = canvas;
    inner.origin = canvas.origin + child->offset();
    if (child->kind != layout::Box::Kind::text) {
      paint_glyphs_within(inner, *child);
    } else if (child->style->visibility == style::Visibility::visible) {
      paint_lines(inner, *child, {}, true);
    }
  }
}

}  // namespace bulkhead::paint
