#include "renderer-process/raster/filter.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "common/overloaded.h"
#include "renderer-process/raster/blur.h"

namespace bulkhead::raster {
namespace {

// The pixels of all a filter's steps together, for one tile or image. Past this the filter is ignored.
constexpr float kMostFilteredPixels = static_cast<float>(64 << 20);

std::uint32_t transformed(std::uint32_t pixel, const display::ColorMatrix& matrix) {
  const auto alpha = static_cast<float>(pixel >> 24);
  const float per_level = alpha > 0 ? 1 / alpha : 0;
  const float red = static_cast<float>(pixel >> 16 & 0xff) * per_level;
  const float green = static_cast<float>(pixel >> 8 & 0xff) * per_level;
  const float blue = static_cast<float>(pixel & 0xff) * per_level;
  const auto channel = [&](std::size_t index) {
    const float* row = matrix.entries.data() + index * 5;
    const float value = row[0] * red + row[1] * green + row[2] * blue + row[3] * alpha / 255 + row[4];
    return value > 0 ? std::min(value, 1.0F) : 0;
  };
  const float cover = channel(3) * 255;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): no value is negative, and lround() is a call.
  const auto level = [&](float value) { return static_cast<std::uint32_t>(value * cover + 0.5F); };
  return level(1) << 24 | level(channel(0)) << 16 | level(channel(1)) << 8 | level(channel(2));
}

void transform_colors(const Offscreen& image, const display::ColorMatrix& matrix) {
  ::cairo_surface_flush(image.surface());
  const std::span pixels(
      reinterpret_cast<std::uint32_t*>(::cairo_image_surface_get_data(image.surface())),
      static_cast<std::size_t>(image.area().width) * static_cast<std::size_t>(image.area().height));
  // Most pixels are the same as the one before.
  std::uint32_t last = 0;
  std::uint32_t last_result = transformed(last, matrix);
  for (std::uint32_t& pixel : pixels) {
    if (pixel != last) last_result = transformed(last = pixel, matrix);
    pixel = last_result;
  }
  ::cairo_surface_mark_dirty(image.surface());
}

void paint_onto(const Offscreen& target, const Offscreen& source, display::Operator op, Point offset = {}) {
  const SavedState saved(target.context());
  set_matrix(target.context(), {});
  set_operator(target.context(), op);
  ::cairo_set_source_surface(target.context(), source.surface(), offset.x, offset.y);
  ::cairo_paint(target.context());
}

// The results so far. Each is freed, or changed in place, by the last step that reads it.
class Results {
 public:
  Results(const display::Filter& filter, Offscreen source) : readers_(filter.steps.size() + 1) {
    for (const display::Filter::Step& step : filter.steps) {
      ++readers_[step.input];
      if (const auto* composite = std::get_if<display::Composite>(&step.operation))
        ++readers_[composite->backdrop];
    }
    ++readers_.back();
    add(std::move(source));
  }

  void add(Offscreen image) { images_.push_back(std::move(image)); }

  Offscreen take(display::FilterInput input) {
    if (--readers_[input] == 0) return std::move(images_[input]);
    Offscreen copy(images_[input].area());
    paint_onto(copy, images_[input], display::Operator::over);
    return copy;
  }

 private:
  std::vector<int> readers_;
  std::vector<Offscreen> images_;
};

}  // namespace

Offscreen apply_filter(const display::Filter& filter, Offscreen source, const Affine& to_pixels) {
  const Rect area = source.area();
  if (filter.steps.size() > display::kMostFilterSteps ||
      area.width * area.height * static_cast<float>(filter.steps.size()) > kMostFilteredPixels)
    return source;
  const Size scale = scale_of(to_pixels);
  Results results(filter, std::move(source));
  for (const display::Filter::Step& step : filter.steps) {
    Offscreen image = results.take(step.input);
    if (!image.has_pixels()) return image;
    const auto paint_on = [&](Offscreen target, display::Operator op, Point offset) {
      paint_onto(target, image, op, offset);
      image = std::move(target);
    };
    std::visit(
        Overloaded{
            [&](const display::Blur& by) {
              blur(image.surface(), by.deviation.width * scale.width, by.deviation.height * scale.height);
            },
            [&](const display::Offset& offset) {
              paint_on(Offscreen(area), display::Operator::over,
                       to_pixels.map(offset.by) - to_pixels.map(Point()));
            },
            [&](const display::ColorMatrix& matrix) { transform_colors(image, matrix); },
            [&](const display::Composite& with) { paint_on(results.take(with.backdrop), with.op, {}); },
        },
        step.operation);
    results.add(std::move(image));
  }
  return results.take(filter.result());
}

}  // namespace bulkhead::raster
