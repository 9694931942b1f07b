#include "renderer-process/web/leaves/canvas/canvas_text.h"

#include <algorithm>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/canvas/context_2d.h"
#include "renderer-process/web/leaves/fonts/font_face_set.h"

namespace bulkhead::web {

constexpr auto idl_names(TextStyle::Align /*tag*/) {
  return js::names("start", "end", "left", "right", "center");
}
constexpr auto idl_names(TextStyle::Baseline /*tag*/) {
  return js::names("top", "hanging", "middle", "alphabetic", "ideographic", "bottom");
}
constexpr auto idl_names(TextStyle::Direction /*tag*/) {
  return js::names("ltr", "rtl", "inherit");
}
constexpr auto idl_names(TextStyle::Kerning /*tag*/) {
  return js::names("auto", "normal", "none");
}
constexpr auto idl_names(TextStyle::Caps /*tag*/) {
  return js::names("normal", "small-caps", "all-small-caps", "petite-caps", "all-petite-caps", "unicase",
                   "titling-caps");
}
constexpr auto idl_names(TextStyle::Rendering /*tag*/) {
  return js::names("auto", "optimizeSpeed", "optimizeLegibility", "geometricPrecision");
}

namespace {

// https://html.spec.whatwg.org/multipage/canvas.html#textmetrics
struct TextMetrics final : js::Cell {
  BULKHEAD_INTERFACE("TextMetrics", nullptr)

  TextMetrics(canvas::TextLine measured, double x, double y)
      : line(std::move(measured)), left(x), baseline(y) {}

  // Most callers want only the width.
  const Rect& ink() {
    if (!ink_bounds) ink_bounds = line.ink_bounds();
    return *ink_bounds;
  }

  canvas::TextLine line;
  double left;  // Where the line's origin is, from the point that it is aligned to.
  double baseline;
  std::optional<Rect> ink_bounds;
};

// With the web fonts as they are now.
text::FontDescription current_font(Context2d& context) {
  text::FontDescription description = context.state.text.font.description;
  if (NetworkScope* scope = context.host().global()) description.web_fonts = web_fonts_of(*scope);
  return description;
}

std::optional<float> spacing_in_pixels(Context2d& context, const std::string& css) {
  if (css == "0px") return 0;
  const std::shared_ptr<text::Font> font = text::Font::get(current_font(context));
  const std::vector<style::Token> tokens = style::tokenize(css);
  const std::optional<style::Length> length =
      style::pixels(tokens, {.font_size = {font->size()}, .font = font.get()});
  return length && tokens[0].kind != style::Token::Kind::number ? std::optional(length->px) : std::nullopt;
}

bool is_right_to_left(const Context2d& context) {
  if (context.state.text.direction != TextStyle::Direction::inherit)
    return context.state.text.direction == TextStyle::Direction::rtl;
  const style::StyleRef own = context.element_style();
  return own && own->is_right_to_left();
}

canvas::SmallCaps small_caps_for(TextStyle::Caps caps) {
  using enum TextStyle::Caps;
  if (caps == small || caps == petite) return canvas::SmallCaps::lower_case;
  if (caps == all_small || caps == all_petite) return canvas::SmallCaps::all;
  return caps == unicase ? canvas::SmallCaps::upper_case : canvas::SmallCaps::none;
}

canvas::TextOptions text_options(Context2d& context) {
  const TextStyle& style = context.state.text;
  const bool is_rtl = is_right_to_left(context);
  canvas::TextOptions options{current_font(context), small_caps_for(style.caps), is_rtl,
                              spacing_in_pixels(context, style.letter_spacing).value_or(0),
                              spacing_in_pixels(context, style.word_spacing).value_or(0)};
  std::string& features = options.font.features;
  const bool is_hurried = style.rendering == TextStyle::Rendering::speed;
  if (style.kerning == TextStyle::Kerning::none || (is_hurried && style.kerning == TextStyle::Kerning::auto_))
    features += "kern=0,";
  if (options.letter_spacing != 0 || is_hurried) features += "liga=0,clig=0,";
  if (style.caps == TextStyle::Caps::titling) features += "titl=1,";
  if (!features.empty()) features.pop_back();
  return options;
}

// How much of the line's width is to the left of the point that it is aligned to.
double share_on_left(TextStyle::Align align, bool is_rtl) {
  using enum TextStyle::Align;
  if (align == center) return 0.5;
  return align == right || align == (is_rtl ? start : end) ? 1 : 0;
}

// How far the alphabetic baseline is below the one that the line is aligned to.
double drop_to_baseline(TextStyle::Baseline baseline, const canvas::TextLine& line) {
  const text::FontMetrics& metrics = line.metrics();
  switch (baseline) {
    case TextStyle::Baseline::top:
      return metrics.em_ascent;
    case TextStyle::Baseline::hanging:
      return metrics.hanging_baseline;
    case TextStyle::Baseline::middle:
      return metrics.em_ascent - line.font_size() / 2;
    case TextStyle::Baseline::ideographic:
      return metrics.ideographic_baseline;
    case TextStyle::Baseline::bottom:
      return metrics.em_ascent - line.font_size();
    default:
      return 0;
  }
}

template <void (canvas::Painter::*paint)(const canvas::TextLine&, const Affine&)>
void draw_text(Context2d& context, const std::string& text, double x, double y,
               std::optional<double> most_width) {
  if (!are_finite({x, y, most_width.value_or(1)}) || most_width.value_or(1) <= 0 || text.empty()) return;
  const canvas::TextOptions options = text_options(context);
  const canvas::TextLine line(text, options);
  const double squeeze = most_width && line.width() > *most_width ? *most_width / line.width() : 1;
  const Affine placement{
      .a = squeeze,
      .e = x - line.width() * squeeze * share_on_left(context.state.text.align, options.is_right_to_left),
      .f = y + drop_to_baseline(context.state.text.baseline, line)};
  context.draw([&](canvas::Painter& painter) { (painter.*paint)(line, placement); });
}

js::Root<TextMetrics> measure_text(Context2d& context, const std::string& text) {
  const canvas::TextOptions options = text_options(context);
  canvas::TextLine line(text, options);
  const double left = -line.width() * share_on_left(context.state.text.align, options.is_right_to_left);
  const double baseline = drop_to_baseline(context.state.text.baseline, line);
  return js::make<TextMetrics>(std::move(line), left, baseline);
}

void set_font(Context2d& context, const std::string& css) {
  style::ValueContext relative_to = CssFont::default_context();
  if (const style::StyleRef own = context.element_style())
    relative_to = {
        .font_size = own->font_size, .font = own->font.get(), .parent_font_weight = own->font_weight};
  std::optional<CssFont> font = CssFont::parse(css, relative_to);
  if (!font) return;
  TextStyle& style = context.state.text;
  style.caps = font->has_small_caps ? TextStyle::Caps::small : TextStyle::Caps::normal;
  style.font = std::move(*font);
  // Pages name a web font early so that it will be there when they draw.
  if (const text::FontDescription chosen = current_font(context); chosen.web_fonts)
    text::Font::get(chosen)->shape(" ");
}

template <typename Keyword>
void bind_text_keyword(const char* name, Keyword TextStyle::* field) {
  js::Binder<Context2d>(0).attribute(
      name, [field](Context2d& self) { return self.state.text.*field; },
      [field](Context2d& self, Keyword value) { self.state.text.*field = value; });
}

void bind_spacing(const char* name, std::string TextStyle::* field) {
  js::Binder<Context2d>(0).attribute(
      name, [field](Context2d& self) { return self.state.text.*field; },
      [field](Context2d& self, const std::string& css) {
        if (spacing_in_pixels(self, css))
          self.state.text.*field = style::canonical_text(style::tokenize(css));
      });
}

void bind_text_metrics() {
  using Self = TextMetrics;
  js::Binder<Self>(kWeb)
      .getter("width", [](Self& self) { return self.line.width(); })
      .getter("actualBoundingBoxLeft", [](Self& self) { return 0 - (self.left + self.ink().x); })
      .getter("actualBoundingBoxRight", [](Self& self) { return self.left + self.ink().right(); })
      .getter("actualBoundingBoxAscent", [](Self& self) { return 0 - (self.baseline + self.ink().y); })
      .getter("actualBoundingBoxDescent", [](Self& self) { return self.baseline + self.ink().bottom(); })
      .getter("fontBoundingBoxAscent", [](Self& self) { return self.line.metrics().ascent - self.baseline; })
      .getter("fontBoundingBoxDescent",
              [](Self& self) { return self.line.metrics().descent + self.baseline; })
      .getter("emHeightAscent", [](Self& self) { return self.line.metrics().em_ascent - self.baseline; })
      .getter(
          "emHeightDescent",
          [](Self& self) { return self.line.font_size() - self.line.metrics().em_ascent + self.baseline; })
      .getter("hangingBaseline",
              [](Self& self) { return self.line.metrics().hanging_baseline - self.baseline; })
      .getter("alphabeticBaseline", [](Self& self) { return 0 - self.baseline; })
      .getter("ideographicBaseline",
              [](Self& self) { return self.line.metrics().ideographic_baseline - self.baseline; });
}

}  // namespace

void bind_canvas_text() {
  bind_text_metrics();
  bind_text_keyword("textAlign", &TextStyle::align);
  bind_text_keyword("textBaseline", &TextStyle::baseline);
  bind_text_keyword("direction", &TextStyle::direction);
  bind_text_keyword("fontKerning", &TextStyle::kerning);
  bind_text_keyword("fontVariantCaps", &TextStyle::caps);
  bind_text_keyword("textRendering", &TextStyle::rendering);
  bind_spacing("letterSpacing", &TextStyle::letter_spacing);
  bind_spacing("wordSpacing", &TextStyle::word_spacing);
  js::Binder<Context2d>(0)
      .attribute(
          "font", [](Context2d& self) { return self.state.text.font.serialize(); }, set_font)
      .attribute(
          "fontStretch",
          [](Context2d& self) {
            const float stretch = self.state.text.font.description.stretch;
            return std::ranges::find(text::kStretches, stretch, &std::pair<std::string_view, float>::second)
                ->first;
          },
          [](Context2d& self, const std::string& name) {
            for (const auto& [keyword, percent] : text::kStretches) {
              if (keyword == name) self.state.text.font.description.stretch = percent;
            }
          })
      .method("fillText", draw_text<&canvas::Painter::fill_text>)
      .method("strokeText", draw_text<&canvas::Painter::stroke_text>)
      .method("measureText", measure_text);
}

}  // namespace bulkhead::web
