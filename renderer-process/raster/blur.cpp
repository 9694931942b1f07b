// Three box blurs in a row come within 3% of a Gaussian:
// https://drafts.fxtf.org/filter-effects/#feGaussianBlurElement

#include "renderer-process/raster/blur.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "renderer-process/display/effects.h"

namespace bulkhead::raster {
namespace {

// Four lines of bytes are blurred at once: a pixel's channels, or neighbouring lines of a mask.
constexpr std::ptrdiff_t kLanes = 4;
using Lanes = std::int32_t __attribute__((vector_size(kLanes * sizeof(std::int32_t))));
using FloatLanes = float __attribute__((vector_size(kLanes * sizeof(float))));

using BoxWidths = std::array<std::ptrdiff_t, 3>;

// The widths are odd, so that each box is centred. Of those that differ by two at most, these give the
// variance that is nearest to the Gaussian's.
BoxWidths box_widths(float deviation) {
  const double sigma = deviation > 0 ? std::min(deviation, display::kWidestDeviation) : 0;
  const auto variance = [](std::ptrdiff_t width) { return static_cast<double>(width * width - 1) / 12; };
  const auto narrow = (static_cast<std::ptrdiff_t>(std::sqrt(4 * sigma * sigma + 1)) - 1) | 1;
  const auto wider =
      std::lround((sigma * sigma - 3 * variance(narrow)) / (variance(narrow + 2) - variance(narrow)));
  return {narrow + (wider > 0 ? 2 : 0), narrow + (wider > 1 ? 2 : 0), narrow + (wider > 2 ? 2 : 0)};
}

std::ptrdiff_t reach_of(const BoxWidths& widths) {
  return widths[0] / 2 + widths[1] / 2 + widths[2] / 2;
}

// Replaces each of the first `count` values with the sum of `width` values from there on.
void sum_windows(Lanes* values, std::ptrdiff_t count, std::ptrdiff_t width) {
  Lanes sum = {};
  for (std::ptrdiff_t index = 0; index + 1 < width; ++index) {
    sum += values[index];
  }
  for (std::ptrdiff_t index = 0; index < count; ++index) {
    sum += values[index + width - 1];
    const Lanes leaving = values[index];
    values[index] = sum;
    sum -= leaving;
  }
}

// The bytes of an image, seen as groups of four lines that run in one direction.
struct Lines {
  std::ptrdiff_t length;
  std::ptrdiff_t step;  // From one value of a line to the next.
  std::ptrdiff_t count;
  std::ptrdiff_t lane_step;   // From one line of a group to the next.
  std::ptrdiff_t group_step;  // From one group to the next.
};

void blur_lines(std::uint8_t* bytes, const Lines& lines, float deviation) {
  const BoxWidths widths = box_widths(deviation);
  const std::ptrdiff_t reach = reach_of(widths);
  if (reach == 0) return;
  // The first two boxes are divided out before the third, whose sums would otherwise overflow.
  const float first_share = 256.0F / static_cast<float>(widths[0] * widths[1]);
  const float last_share = 1.0F / static_cast<float>(256 * widths[2]);
  std::vector<Lanes> buffer(static_cast<std::size_t>(lines.length + 2 * reach));
  Lanes* const values = buffer.data();
  for (std::ptrdiff_t line = 0; line < lines.count; line += kLanes, bytes += lines.group_step) {
    // A last group that is short repeats its last line.
    const auto lane = [&](std::ptrdiff_t index) {
      return std::min(index, lines.count - line - 1) * lines.lane_step;
    };
    const std::ptrdiff_t second = lane(1);
    const std::ptrdiff_t third = lane(2);
    const std::ptrdiff_t fourth = lane(3);
    std::fill_n(values, reach, Lanes{});
    std::fill_n(values + reach + lines.length, reach, Lanes{});
    for (std::ptrdiff_t index = 0; index < lines.length; ++index) {
      const std::uint8_t* at = bytes + index * lines.step;
      values[reach + index] = Lanes{at[0], at[second], at[third], at[fourth]};
    }
    const std::ptrdiff_t before_last = lines.length + widths[2] - 1;
    sum_windows(values, before_last + widths[1] - 1, widths[0]);
    sum_windows(values, before_last, widths[1]);
    for (std::ptrdiff_t index = 0; index < before_last; ++index) {
      values[index] =
          __builtin_convertvector(__builtin_convertvector(values[index], FloatLanes) * first_share, Lanes);
    }
    sum_windows(values, lines.length, widths[2]);
    for (std::ptrdiff_t index = 0; index < lines.length; ++index) {
      const auto mean = __builtin_convertvector(
          __builtin_convertvector(values[index], FloatLanes) * last_share + 0.5F, Lanes);
      std::uint8_t* at = bytes + index * lines.step;
      at[0] = static_cast<std::uint8_t>(mean[0]);
      at[second] = static_cast<std::uint8_t>(mean[1]);
      at[third] = static_cast<std::uint8_t>(mean[2]);
      at[fourth] = static_cast<std::uint8_t>(mean[3]);
    }
  }
}

}  // namespace

int blur_reach(float deviation) {
  return static_cast<int>(reach_of(box_widths(deviation)));
}

void blur(cairo_surface_t* image, float deviation_x, float deviation_y) {
  ::cairo_surface_flush(image);
  std::uint8_t* const bytes = ::cairo_image_surface_get_data(image);
  if (bytes == nullptr) return;
  const std::ptrdiff_t width = ::cairo_image_surface_get_width(image);
  const std::ptrdiff_t height = ::cairo_image_surface_get_height(image);
  const std::ptrdiff_t stride = ::cairo_image_surface_get_stride(image);
  const std::ptrdiff_t channels = ::cairo_image_surface_get_format(image) == CAIRO_FORMAT_A8 ? 1 : kLanes;
  blur_lines(bytes,
             channels == 1 ? Lines{width, 1, height, stride, kLanes * stride}
                           : Lines{width, channels, height * channels, 1, stride},
             deviation_x);
  blur_lines(bytes, {height, stride, width * channels, 1, kLanes}, deviation_y);
  ::cairo_surface_mark_dirty(image);
}

}  // namespace bulkhead::raster
