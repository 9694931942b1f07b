#include "browser-process/window/sdl/cairo_canvas.h"

#include <pango/pangocairo.h>

#include <cmath>
#include <numbers>

namespace bulkhead::window {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

int to_pango(float pixels) {
  return ::pango_units_from_double(std::max(pixels, 0.0F));
}

class CairoCanvas final : public Canvas {
 public:
  explicit CairoCanvas(const PixelSpan& span)
      : surface_(::cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(span.pixels),
                                                       CAIRO_FORMAT_RGB24, span.width, span.height,
                                                       span.stride * 4),
                 ::cairo_surface_destroy) {
    ::cairo_set_line_cap(context(), CAIRO_LINE_CAP_ROUND);
    ::cairo_set_line_join(context(), CAIRO_LINE_JOIN_ROUND);
    ::pango_layout_set_wrap(layout(), PANGO_WRAP_WORD_CHAR);
    ::pango_layout_set_ellipsize(layout(), PANGO_ELLIPSIZE_END);
    ::pango_layout_set_auto_dir(layout(), FALSE);
  }

  void fill(const Rect& rect, Color color, float radius) override {
    add_rounded(rect, radius);
    use(color);
    ::cairo_fill(context());
  }

  void outline(const Rect& rect, Color color, float radius, float width) override {
    add_rounded(rect.outset(-width / 2), radius);
    stroke(color, width);
  }

  void lines(std::span<const Point> points, Color color, float width) override {
    for (const Point point : points) {
      ::cairo_line_to(context(), point.x, point.y);
    }
    stroke(color, width);
  }

  void arc(Point center, float radius, float from, float to, Color color, float width) override {
    ::cairo_arc(context(), center.x, center.y, radius, from * kTurn, to * kTurn);
    stroke(color, width);
  }

  void text(std::string_view text, const Rect& rect, const TextStyle& style) override {
    const Size size = lay_out(text, style, to_pango(rect.width), std::nullopt);
    show({rect.x, rect.y + (rect.height - size.height) / 2}, style.color);
  }

  float width_of(std::string_view text, const TextStyle& style) override {
    return lay_out(text, style, kUnlimited, std::nullopt).width;
  }

  void paragraph(std::string_view text, const Rect& rect, const TextStyle& style) override {
    lay_out(text, style, to_pango(rect.width), rect.height);
    show(rect.origin(), style.color);
  }

  float height_of(std::string_view text, Size room, const TextStyle& style) override {
    return lay_out(text, style, to_pango(room.width), room.height).height;
  }

  void push_clip(const Rect& rect) override {
    ::cairo_save(context());
    add_rounded(rect, 0);
    ::cairo_clip(context());
  }

  void pop_clip() override { ::cairo_restore(context()); }

 private:
  static constexpr int kUnlimited = -1;
  static constexpr int kOneLine = -1;

  cairo_t* context() const { return context_.get(); }
  PangoLayout* layout() const { return layout_.get(); }

  void use(Color color) {
    const auto channel = [&](int shift) { return ((color.rgb >> shift) & 0xFF) / 255.0; };
    ::cairo_set_source_rgba(context(), channel(16), channel(8), channel(0), color.alpha);
  }

  void stroke(Color color, float width) {
    use(color);
    ::cairo_set_line_width(context(), width);
    ::cairo_stroke(context());
  }

  void add_rounded(const Rect& rect, float wanted_radius) {
    const double radius = std::min({wanted_radius, rect.width / 2, rect.height / 2});
    if (radius <= 0) return ::cairo_rectangle(context(), rect.x, rect.y, rect.width, rect.height);
    ::cairo_new_sub_path(context());
    ::cairo_arc(context(), rect.right() - radius, rect.bottom() - radius, radius, 0, kTurn / 4);
    ::cairo_arc(context(), rect.x + radius, rect.bottom() - radius, radius, kTurn / 4, kTurn / 2);
    ::cairo_arc(context(), rect.x + radius, rect.y + radius, radius, kTurn / 2, kTurn * 3 / 4);
    ::cairo_arc(context(), rect.right() - radius, rect.y + radius, radius, kTurn * 3 / 4, kTurn);
    ::cairo_close_path(context());
  }

  // Without a height, it is one line.
  Size lay_out(std::string_view text, const TextStyle& style, int width, std::optional<float> height) {
    PangoFontDescription* font = font_.get();
    ::pango_font_description_set_family_static(font, style.is_monospace ? "monospace" : kInterfaceFonts);
    ::pango_font_description_set_absolute_size(font, to_pango(style.size));
    ::pango_font_description_set_weight(font, style.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    ::pango_layout_set_font_description(layout(), font);
    ::pango_layout_set_alignment(
        layout(), style.align == TextStyle::Align::center ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
    ::pango_layout_set_single_paragraph_mode(layout(), height ? FALSE : TRUE);
    ::pango_layout_set_width(layout(), width);
    ::pango_layout_set_height(layout(), height ? to_pango(*height) : kOneLine);

    const std::unique_ptr<char, decltype(&::g_free)> valid(
        ::g_utf8_make_valid(text.empty() ? "" : text.data(), static_cast<gssize>(text.size())), ::g_free);
    ::pango_layout_set_text(layout(), valid.get(), -1);
    PangoRectangle extent{};
    ::pango_layout_get_pixel_extents(layout(), nullptr, &extent);
    return {static_cast<float>(extent.width), static_cast<float>(extent.height)};
  }

  void show(Point corner, Color color) {
    use(color);
    ::cairo_move_to(context(), std::round(corner.x), std::round(corner.y));
    ::pango_cairo_show_layout(context(), layout());
    ::cairo_new_path(context());
  }

  static constexpr const char* kInterfaceFonts = "Inter,Noto Sans,Cantarell,Liberation Sans,sans-serif";

  std::unique_ptr<cairo_surface_t, decltype(&::cairo_surface_destroy)> surface_;
  std::unique_ptr<cairo_t, decltype(&::cairo_destroy)> context_{::cairo_create(surface_.get()),
                                                                ::cairo_destroy};
  std::unique_ptr<PangoLayout, decltype(&::g_object_unref)> layout_{::pango_cairo_create_layout(context()),
                                                                    ::g_object_unref};
  std::unique_ptr<PangoFontDescription, decltype(&::pango_font_description_free)> font_{
      ::pango_font_description_new(), ::pango_font_description_free};
};

}  // namespace

std::unique_ptr<Canvas> make_cairo_canvas(const PixelSpan& pixels) {
  return std::make_unique<CairoCanvas>(pixels);
}

}  // namespace bulkhead::window
