// https://drafts.csswg.org/css-backgrounds/#backgrounds, and the gradients of css-images.

#include <numbers>

#include "renderer-process/paint/canvas.h"

namespace bulkhead::paint {
namespace {

using display::RoundedRect;
using style::Image;
using style::LengthKind;

// A gradient is drawn once for each tile, so it stops repeating after this many.
constexpr int kMostGradientTiles = 256;

RoundedRect edge_of(const layout::Box& box, const RoundedRect& outer, style::BoxEdge edge) {
  return edge == style::BoxEdge::border_box || edge == style::BoxEdge::text
             ? outer
             : outer.inset(edge == style::BoxEdge::padding_box ? box.border() : box.frame());
}

// `image` is null for a gradient.
Size tile_size(const style::LengthPair& wanted, Size area, const display::Image* image) {
  using Dimensions = display::Image::Dimensions;
  const Dimensions dimensions = image == nullptr ? Dimensions::none : image->dimensions();
  const std::optional<Size> natural =
      dimensions == Dimensions::none ? std::nullopt : std::optional(image->natural_size());
  const std::optional<float> width = wanted.x.try_resolve(area.width);
  const std::optional<float> height = wanted.y.try_resolve(area.height);
  if (!natural || (width && height)) return {width.value_or(area.width), height.value_or(area.height)};
  const auto [smaller, larger] = std::minmax({area.width / natural->width, area.height / natural->height});
  const float scale = wanted.x.kind == LengthKind::cover     ? larger
                      : wanted.x.kind == LengthKind::contain ? smaller
                      : width                                ? *width / natural->width
                      : height                               ? *height / natural->height
                      : dimensions == Dimensions::only_ratio ? smaller
                                                             : 1;
  return {natural->width * scale, natural->height * scale};
}

// Offsets are fractions of `length`. A stop without one lies evenly between its neighbours.
std::vector<display::GradientStop> resolve_stops(const Image& image, const style::ComputedStyle& style,
                                                 float length) {
  std::vector<display::GradientStop> stops;
  std::size_t last_placed = 0;
  for (const style::ColorStop& stop : image.stops) {
    const bool is_last = stops.size() + 1 == image.stops.size();
    const float offset = stop.position.is_length()   ? stop.position.resolve(length) / length
                         : is_last && !stops.empty() ? 1
                                                     : 0;
    stops.push_back(
        {stops.empty() ? offset : std::max(offset, stops[last_placed].offset), style.used(stop.color)});
    if (!stop.position.is_length() && !is_last) continue;
    const std::size_t placed = stops.size() - 1;
    for (std::size_t at = last_placed + 1; at < placed; ++at) {
      stops[at].offset =
          std::lerp(stops[last_placed].offset, stops[placed].offset,
                    static_cast<float>(at - last_placed) / static_cast<float>(placed - last_placed));
    }
    last_placed = placed;
  }
  return stops;
}

// The line through the middle that is just long enough to give two corners the end colours.
void aim_linear(display::Gradient& gradient, const Image& image, const Rect& tile) {
  const float angle = image.to_corner
                          ? std::atan2(image.to_corner->x * tile.height, -image.to_corner->y * tile.width)
                          : image.degrees * std::numbers::pi_v<float> / 180;
  const float half = (std::abs(tile.width * std::sin(angle)) + std::abs(tile.height * std::cos(angle))) / 2;
  const Point reach{half * std::sin(angle), -half * std::cos(angle)};
  gradient.start = tile.center() - reach;
  gradient.end = tile.center() + reach;
}

void aim_radial(display::Gradient& gradient, const Image& image, const Rect& tile) {
  const Point center{image.center.x.resolve(tile.width), image.center.y.resolve(tile.height)};
  const auto pick = [&](float a, float b) {
    return image.reaches_closest ? std::min(std::abs(a), std::abs(b)) : std::max(std::abs(a), std::abs(b));
  };
  Point radii{pick(center.x, tile.width - center.x), pick(center.y, tile.height - center.y)};
  if (image.radii) {
    radii = {image.radii->x.resolve(tile.width), image.radii->y.resolve(tile.height)};
  } else if (image.is_circle) {
    radii.x = radii.y = image.reaches_side ? pick(radii.x, radii.y) : std::hypot(radii.x, radii.y);
  } else if (!image.reaches_side) {
    radii = {radii.x * std::numbers::sqrt2_v<float>, radii.y * std::numbers::sqrt2_v<float>};
  }
  gradient.start = tile.origin() + center;
  gradient.end = gradient.start + Point{std::max(radii.x, 0.01F), std::max(radii.y, 0.01F)};
}

display::Gradient make_gradient(const Image& image, const style::ComputedStyle& style, const Rect& tile,
                                const RoundedRect& shape) {
  display::Gradient gradient{shape, image.kind == Image::Kind::radial_gradient, image.repeats};
  (gradient.is_radial ? aim_radial : aim_linear)(gradient, image, tile);
  const Point line = gradient.end - gradient.start;
  gradient.stops = resolve_stops(image, style, gradient.is_radial ? line.x : std::hypot(line.x, line.y));

  // The line is cut or lengthened to run from the first stop to the last.
  const float first = gradient.is_radial ? 0 : gradient.stops.front().offset;
  const float span = std::max(gradient.stops.back().offset - first, 1e-3F);
  for (display::GradientStop& stop : gradient.stops) {
    stop.offset = std::clamp((stop.offset - first) / span, 0.0F, 1.0F);
  }
  gradient.start = gradient.start + Point{line.x * first, line.y * first};
  gradient.end = gradient.start + Point{line.x * span, line.y * span};
  return gradient;
}

// A corner stays round if the whole of its curve is in `rect`.
RoundedRect cut_to(const RoundedRect& shape, const Rect& rect) {
  RoundedRect part{shape.rect.intersection(rect)};
  if (part.rect == shape.rect) return shape;
  const auto meets = [](float edge, float other) { return std::abs(edge - other) < 0.5F; };
  const bool left = meets(part.rect.x, shape.rect.x);
  const bool top = meets(part.rect.y, shape.rect.y);
  const bool right = meets(part.rect.right(), shape.rect.right());
  const bool bottom = meets(part.rect.bottom(), shape.rect.bottom());
  const std::array has_corner{top && left, top && right, bottom && right, bottom && left};
  for (std::size_t corner = 0; corner < has_corner.size(); ++corner) {
    const Size radius = shape.radii[corner];
    if (has_corner[corner] && radius.width <= part.rect.width && radius.height <= part.rect.height)
      part.radii[corner] = radius;
  }
  return part;
}

void paint_gradient_tiles(const Canvas& canvas, const Image& image, const style::ComputedStyle& style,
                          Rect tile, const RoundedRect& shape) {
  // A thin border is not worth more tiles: the gradient's end colours run on under the border.
  constexpr float kThickestBorderCovered = 4;
  if (tile.outset(kThickestBorderCovered).intersection(shape.rect) == shape.rect)
    return canvas.add(shape.rect, make_gradient(image, style, tile, shape));
  const Point first{tile.x - std::ceil((tile.x - shape.rect.x) / tile.width) * tile.width,
                    tile.y - std::ceil((tile.y - shape.rect.y) / tile.height) * tile.height};
  tile = Rect::at(first, tile.size());
  for (int made = 0; made < kMostGradientTiles && tile.y < shape.rect.bottom(); ++made) {
    const RoundedRect part = cut_to(shape, tile);
    canvas.add(part.rect, make_gradient(image, style, tile, part));
    tile = tile.right() < shape.rect.right() ? tile.moved({tile.width, 0})
                                             : Rect::at({first.x, tile.bottom()}, tile.size());
  }
}

}  // namespace

display::Picture picture_of(std::shared_ptr<const display::Image> image, const Rect& tile,
                            const RoundedRect& shape) {
  std::shared_ptr<const display::Image> laid_out = image->laid_out_in(tile.size());
  return {shape, tile, laid_out ? std::move(laid_out) : std::move(image)};
}

void paint_image_layer(const Canvas& canvas, const style::ComputedStyle& style, const ImageLayer& layer) {
  const auto& [image, wanted_size, position, repeat, area, clip] = layer;
  const auto loaded = image.kind == Image::Kind::url ? canvas.resources.image_at(image.url) : nullptr;
  if (!loaded && image.stops.empty()) return;
  const Size size = tile_size(wanted_size, area.size(), loaded.get());
  const Rect tile = Rect::at(area.origin() + Point{position.x.resolve(area.width - size.width),
                                                   position.y.resolve(area.height - size.height)},
                             size);
  if (tile.is_empty()) return;

  const Rect across = repeat == style::Repeat::repeat || repeat == style::Repeat::repeat_x ? clip.rect : tile;
  const Rect down = repeat == style::Repeat::repeat || repeat == style::Repeat::repeat_y ? clip.rect : tile;
  const RoundedRect shape = cut_to(clip, {across.x, down.y, across.width, down.height});
  if (!loaded) return paint_gradient_tiles(canvas, image, style, tile, shape);
  display::Picture picture = picture_of(loaded, tile, shape);
  picture.is_pixelated = style.image_rendering() >= style::ImageRendering::pixelated;
  picture.repeats = repeat != style::Repeat::no_repeat;
  canvas.add(shape.rect, std::move(picture));
}

RoundedRect rounded_border_box(const style::ComputedStyle& style, const Rect& rect) {
  const auto resolve = [&](const style::LengthPair& radius) {
    const Size size{radius.x.resolve(rect.width), radius.y.resolve(rect.height)};
    return size.width > 0 && size.height > 0 ? size : Size();
  };
  return with_fitting_corners(
      {rect,
       {resolve(style.border_top_left_radius()), resolve(style.border_top_right_radius()),
        resolve(style.border_bottom_right_radius()), resolve(style.border_bottom_left_radius())}});
}

// https://drafts.csswg.org/css-backgrounds/#corner-overlap
RoundedRect with_fitting_corners(RoundedRect shape) {
  const Rect& rect = shape.rect;
  const std::array<Size, 4>& r = shape.radii;
  const auto fit = [](float side, float wanted) { return wanted > side ? side / wanted : 1; };
  const float scale =
      std::min({fit(rect.width, r[0].width + r[1].width), fit(rect.width, r[2].width + r[3].width),
                fit(rect.height, r[0].height + r[3].height), fit(rect.height, r[1].height + r[2].height)});
  for (Size& radius : shape.radii) {
    radius = {radius.width * scale, radius.height * scale};
  }
  return shape;
}

void paint_background(const Canvas& canvas, const layout::Box& box, const RoundedRect& outer) {
  canvas.fill(edge_of(box, outer, box.style->background_clip().items().back()),
              box.style->used(box.style->background_color));
  paint_background_images(canvas, box, outer, std::nullopt);
}

void paint_background_images(const Canvas& canvas, const layout::Box& box, const RoundedRect& outer,
                             std::optional<Rect> whole_canvas) {
  const style::ComputedStyle& style = *box.style;
  for (std::size_t layer = style.background_image().items().size(); layer-- > 0;) {
    if (style.background_image().items()[layer].kind == Image::Kind::none) continue;
    paint_image_layer(canvas, style,
                      {style.background_image().items()[layer], style.background_size().cyclic(layer),
                       style.background_position().cyclic(layer), style.background_repeat().cyclic(layer),
                       edge_of(box, outer, style.background_origin().cyclic(layer)).rect,
                       whole_canvas ? RoundedRect{*whole_canvas}
                                    : edge_of(box, outer, style.background_clip().cyclic(layer))});
  }
}

}  // namespace bulkhead::paint
