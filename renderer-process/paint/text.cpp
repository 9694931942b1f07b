// Glyphs, the lines through and beside them, and the ellipsis that ends a line that is too long.

#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/paint/canvas.h"

namespace bulkhead::paint {
namespace {

constexpr display::Color kPlaceholderColor{117, 117, 117, 1};

// Gathers a line's words into as few runs as their fonts allow.
class RunBuilder {
 public:
  RunBuilder(const Canvas& canvas, const layout::Fragment& line, const style::ComputedStyle& style,
             display::Color color)
      : canvas_(canvas),
        style_(style),
        run_{.origin = canvas.origin + Point{line.rect.x, line.baseline}, .color = color},
        // Accents and italics stick out.
        bounds_(line.rect.moved(canvas.origin).outset(style.font_size.px / 2)) {}

  // Stops at the first glyph that would end beyond `limit`, and then gives where that one began.
  std::optional<float> add(const text::ShapedText& word, float x, float limit = INFINITY) {
    for (const text::ShapedText::Run& part : word.runs) {
      if (part.font.get() != run_.font.get()) flush();
      run_.font = part.font;
      for (std::size_t at = 0; at < part.glyphs.size(); ++at, x += style_.letter_spacing().px) {
        const Point position = part.glyphs[at].position;
        if (x + (at + 1 < part.glyphs.size() ? part.glyphs[at + 1].position.x : word.width) > limit)
          return x + position.x;
        run_.glyphs.push_back(
            {part.glyphs[at].index, {canvas_.origin.x + x + position.x - run_.origin.x, position.y}});
      }
    }
    return std::nullopt;
  }

  void flush() {
    if (!run_.glyphs.empty() && run_.color.is_visible()) canvas_.add(bounds_, run_);
    run_.glyphs.clear();
  }

 private:
  const Canvas& canvas_;
  const style::ComputedStyle& style_;
  display::GlyphRun run_;
  Rect bounds_;
};

void paint_decorations(const Canvas& canvas, const layout::Fragment& line, const Decorations& decorations) {
  for (std::size_t kind = 0; kind < decorations.size(); ++kind) {
    const style::ComputedStyle* style = decorations[kind];
    if (style == nullptr) continue;
    const float thickness = std::max(std::floor(style->font_size.px / 10), 1.0F);
    const float ascent = style->font->metrics().ascent;
    const float drop = std::array{std::ceil(thickness / 2), -ascent, -ascent / 3}[kind];
    const Rect rect =
        Rect{line.rect.x, line.baseline + drop, line.rect.width, thickness}.moved(canvas.origin);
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

// Where text must stop to leave room for the ellipsis, if this block's lines get one.
float ellipsis_limit(const layout::Box& block, const text::ShapedText& ellipsis) {
  const float right = block.content_box().right();
  const bool overflows = std::ranges::any_of(block.children, [&](const layout::BoxRef& child) {
    return child->overflow.moved(child->offset()).right() > right + 0.5F;
  });
  return overflows ? right - ellipsis.width : INFINITY;
}

}  // namespace

void paint_text(const Canvas& canvas, const layout::Box& text, const Decorations& decorations) {
  const style::ComputedStyle& style = *text.style;
  const layout::Box* block = text.parent;
  while (block->is_fragmented()) {
    block = block->parent;
  }
  const bool is_placeholder = block->is_widget && dom::is_placeholder_shown(*block->element);
  const auto ellipsis = block->clips && block->style->text_overflow == style::TextOverflow::ellipsis
                            ? style.font->shape("\u2026")
                            : nullptr;
  const float limit = ellipsis ? ellipsis_limit(*block, *ellipsis) : INFINITY;

  for (const layout::Fragment& line : text.fragments) {
    if (line.rect.x > limit) continue;
    RunBuilder runs(canvas, line, style, is_placeholder ? kPlaceholderColor : style.color.rgba);
    for (const layout::PlacedWord& word : line.words) {
      const std::optional<float> cut = word.shaped ? runs.add(*word.shaped, word.x, limit) : std::nullopt;
      if (!cut) continue;
      runs.add(*ellipsis, *cut);
      break;
    }
    runs.flush();
    paint_decorations(canvas, line, decorations);
  }
}

}  // namespace bulkhead::paint
