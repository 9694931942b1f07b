// What an SVG file, a path or a blur is refused or spared.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "renderer-process/path/path_data.h"
#include "renderer-process/raster/blur.h"
#include "renderer-process/raster/draw.h"
#include "renderer-process/svg/svg_file.h"
#include "renderer-process/svg/vector_image.h"
#include "tests/support/realm/test_realm.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::svg {
namespace {

constexpr std::uint32_t kOpaqueLime = 0xFF00FF00;

std::string svg_file(std::string_view contents) {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">{}</svg>)", contents);
}

std::string error_from(std::string_view bytes) {
  const auto image = read_vector_image(bytes);
  return image ? "" : image.error().message;
}

std::uint32_t first_pixel_of(std::string_view contents) {
  const auto image = read_vector_image(svg_file(contents));
  REQUIRE(image);
  return (*image)->pixels_for({4, 4})->pixels.at(0);
}

std::span<const std::uint8_t> bytes_of(const raster::Offscreen& image) {
  ::cairo_surface_flush(image.surface());
  return {::cairo_image_surface_get_data(image.surface()),
          static_cast<std::size_t>(::cairo_image_surface_get_stride(image.surface())) *
              static_cast<std::size_t>(image.area().height)};
}

}  // namespace

TEST_CASE("A file that is not SVG, or is too large, is refused with the reason") {
  const js::TestRealm realm;
  CHECK(error_from("<svg/>") == "its root is not an <svg> element in SVG's namespace");
  CHECK_FALSE(error_from(svg_file("<g>")).empty());
  CHECK_THAT(error_from(std::string(kLargestFileBytes + 1, ' ')), Catch::Contains("the limit for SVG is"));
}

TEST_CASE("An image whose <use> elements multiply without end is refused") {
  const js::TestRealm realm;
  std::string contents = R"(<defs><path id="level0" d="M0 0)";
  for (int segment = 0; segment < 1000; ++segment) {
    contents += "h1v1";
  }
  contents += R"("/>)";
  for (int level = 1; level <= 30; ++level) {
    contents += fmt::format(R"(<g id="level{0}"><use href="#level{1}"/><use href="#level{1}"/></g>)", level,
                            level - 1);
  }
  CHECK_THAT(error_from(svg_file(contents + R"(</defs><use href="#level30"/>)")),
             Catch::Contains("copies of its elements"));
}

TEST_CASE("References that loop are cut, and the rest is drawn") {
  const js::TestRealm realm;
  CHECK(
      first_pixel_of(
          R"svg(<pattern id="p" width="1" height="1" href="#p"><rect width="4" height="4" fill="lime" stroke="url(#p)"/></pattern>
    <mask id="m"><rect width="4" height="4" fill="white" mask="url(#m)"/></mask>
    <rect width="4" height="4" fill="url(#p)" mask="url(#m)"/>)svg") == kOpaqueLime);
}

TEST_CASE("What is past a limit on depth or number is left out, and what is within it is drawn") {
  const js::TestRealm realm;
  const auto repeated = [](std::string_view text, std::size_t count) {
    std::string all;
    while (count-- > 0)
      all += text;
    return all;
  };
  const auto nested = [&](std::size_t depth) {
    return repeated("<g>", depth) + R"(<rect width="4" height="4" fill="lime"/>)" + repeated("</g>", depth);
  };
  CHECK(first_pixel_of(nested(200)) == kOpaqueLime);
  CHECK(first_pixel_of(nested(300)) == 0);

  const auto with_stops = [&](std::size_t count) {
    return fmt::format(
        R"svg(<linearGradient id="g">{}<stop/></linearGradient><rect width="4" height="4" fill="url(#g)"/>)svg",
        repeated(R"(<stop stop-color="lime"/>)", count));
  };
  CHECK(first_pixel_of(with_stops(1000)) != kOpaqueLime);
  CHECK(first_pixel_of(with_stops(1024)) == kOpaqueLime);

  const auto filtered = [&](std::size_t steps) {
    return fmt::format(R"(<rect width="4" height="4" fill="lime" filter="{}"/>)",
                       repeated("opacity(0) ", steps));
  };
  CHECK(first_pixel_of(filtered(128)) == 0);
  CHECK(first_pixel_of(filtered(129)) == kOpaqueLime);

  const auto in_spans = [&](std::size_t depth) {
    return R"(<text x="-9" y="20" font-size="40" fill="lime">)" + repeated("<tspan>", depth) + "\u2588" +
           repeated("</tspan>", depth) + "</text>";
  };
  CHECK(first_pixel_of(in_spans(64)) == kOpaqueLime);
  CHECK(first_pixel_of(in_spans(65)) == 0);
}

TEST_CASE("A line with too many dashes is drawn solid") {
  const js::TestRealm realm;
  CHECK(first_pixel_of(R"(<path d="M0 0H1e6" stroke="lime" stroke-width="4" stroke-dasharray="1e-3"/>)") ==
        kOpaqueLime);
}

TEST_CASE("A vector image is drawn with a bounded number of pixels") {
  const js::TestRealm realm;
  CHECK((*read_vector_image(svg_file("")))->pixels_for({1e9, 1e9})->pixels.size() <= 9'000'000);
}

TEST_CASE("Path data stops at the limit on segments") {
  std::string data = "M0 0";
  for (std::size_t segment = 0; segment < path::kMostSegments / 4; ++segment) {
    data += "a9 9 0 111 0";
  }
  const path::ParsedPath parsed = path::parse_path_data(data + "h1h1");
  CHECK(parsed.path.size() == path::kMostSegments);
  CHECK_FALSE(parsed.is_valid);
}

TEST_CASE("A blurred edge follows the Gaussian's curve") {
  const float deviation = GENERATE(2.0F, 5.5F, 20.0F);
  const raster::Offscreen image({0, 0, 301, 1}, CAIRO_FORMAT_A8);
  ::cairo_rectangle(image.context(), 0, 0, 150, 1);
  ::cairo_fill(image.context());
  raster::blur(image.surface(), deviation, 0);
  for (std::size_t x = 80; x < 300; ++x) {
    const double wanted = 255 * std::erfc((static_cast<double>(x) - 149.5) / deviation / std::sqrt(2.0)) / 2;
    REQUIRE(std::abs(bytes_of(image)[x] - wanted) < 8);
  }
}

TEST_CASE("A box's shadow, whose middle is left out of the blur, is that of the whole shape") {
  const display::RoundedRect shape{{20, 20, 150, 90}, {{{10, 10}, {}, {25, 15}, {}}}};
  const raster::Offscreen whole({0, 0, 200, 140}, CAIRO_FORMAT_A8);
  raster::add_shape(whole.context(), shape);
  ::cairo_fill(whole.context());
  raster::blur(whole.surface(), 4, 4);

  // The box itself is far above, so that it hides nothing. The shadow is drawn in two parts, as tiles do.
  const raster::Offscreen tiled(whole.area(), CAIRO_FORMAT_A8);
  for (const Rect part : {Rect{0, 0, 90, 140}, Rect{90, 0, 110, 140}}) {
    const raster::SavedState saved(tiled.context());
    raster::clip_to(tiled.context(), {part});
    raster::draw_shadow(tiled.context(),
                        {{shape.rect.moved({0, -500}), shape.radii}, {0, 500}, 8, 0, display::kBlack});
  }
  CHECK(std::ranges::equal(bytes_of(whole), bytes_of(tiled),
                           [](int one, int other) { return std::abs(one - other) <= 2; }));
}

}  // namespace bulkhead::svg
