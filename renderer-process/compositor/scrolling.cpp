#include "renderer-process/compositor/scrolling.h"

#include <algorithm>
#include <cmath>

namespace bulkhead::compositor {
namespace {

constexpr display::SpaceIndex kDocumentScroller = 1;

constexpr float kThumbThickness = 6;
constexpr float kThumbMargin = 3;
constexpr float kShortestThumb = 24;

// As in Chromium.
constexpr float kLineStep = 40;
constexpr float kPageFraction = 0.875;
constexpr float kAllTheWay = 1e9;

Point delta_of(const msg::KeyInput& key, Size port) {
  const float page = std::floor(port.height * kPageFraction);
  if (key.key == " ") return {0, (key.modifiers & msg::kShiftKey) != 0 ? -page : page};
  if (key.key == "PageDown") return {0, page};
  if (key.key == "PageUp") return {0, -page};
  if (key.key == "ArrowDown") return {0, kLineStep};
  if (key.key == "ArrowUp") return {0, -kLineStep};
  if (key.key == "ArrowRight") return {kLineStep, 0};
  if (key.key == "ArrowLeft") return {-kLineStep, 0};
  if (key.key == "End") return {0, kAllTheWay};
  return {0, key.key == "Home" ? -kAllTheWay : 0};
}

// For a vertical scrollbar. A horizontal one is its mirror image in the diagonal.
std::optional<Thumb> vertical_thumb(const Rect& port, float most, float offset) {
  const float track = port.height - 2 * kThumbMargin;
  const float length = std::max(std::round(track * port.height / (port.height + most)), kShortestThumb);
  if (most < 1 || length >= track) return std::nullopt;
  const float scroll_per_pixel = most / (track - length);
  return Thumb{{port.right() - kThumbMargin - kThumbThickness,
                port.y + kThumbMargin + offset / scroll_per_pixel, kThumbThickness, length},
               true,
               scroll_per_pixel};
}

Rect transposed(const Rect& rect) {
  return {rect.y, rect.x, rect.height, rect.width};
}

bool user_scrolls(const display::Space& space) {
  return std::holds_alternative<display::Scroller>(space.effect) && raster::is_live(space);
}

}  // namespace

std::vector<Thumb> thumbs_of(const display::Space& space, const ScrollOffsets& offsets) {
  const auto& scroller = std::get<display::Scroller>(space.effect);
  const Point offset = offsets.of(space);
  std::vector<Thumb> thumbs;
  const auto upright = vertical_thumb(scroller.port, scroller.travel().y, offset.y - scroller.least.y);
  if (upright && scroller.user_scrolls_y) thumbs.push_back(*upright);
  const auto level =
      vertical_thumb(transposed(scroller.port), scroller.travel().x, offset.x - scroller.least.x);
  if (level && scroller.user_scrolls_x)
    thumbs.push_back({transposed(level->rect), false, level->scroll_per_pixel});
  return thumbs;
}

bool is_scrolling_key(const msg::KeyInput& key) {
  if (key.action != msg::KeyAction::down || (key.modifiers & (msg::kAltKey | msg::kMetaKey)) != 0)
    return false;
  if ((key.modifiers & msg::kControlKey) != 0 && key.key != "Home" && key.key != "End") return false;
  return delta_of(key, {0, kLineStep}) != Point{};
}

void Scrolling::use(const raster::LayerList& layers) {
  layers_ = &layers;
  offsets_.keep_only(layers.list());
}

Point Scrolling::on_wheel(const msg::WheelInput& wheel) {
  const Point delta{wheel.delta_x, wheel.delta_y};
  if (layers_ == nullptr) return delta;
  return scroll_chain(scroller_at(placements(), {wheel.x, wheel.y}), [&](Size) { return delta; });
}

Point Scrolling::on_key(const msg::KeyInput& key) {
  if (layers_ == nullptr) return {};
  return scroll_chain(find(last_clicked_), [&](Size port) { return delta_of(key, port); });
}

Point Scrolling::scroll_around(FrameId frame, Point delta) {
  if (layers_ == nullptr) return delta;
  display::SpaceIndex space = kDocumentScroller;
  for (const raster::Layer& layer : layers_->layers()) {
    if (layer.kind != raster::Layer::Kind::remote_frame) continue;
    if (std::get<display::RemoteFrame>(layers_->list().items[layer.first].drawing).frame == frame)
      space = layer.space;
  }
  return scroll_chain(space, [&](Size) { return delta; });
}

bool Scrolling::on_mouse(const msg::MouseInput& mouse) {
  const Point point{mouse.x, mouse.y};
  if (layers_ != nullptr && mouse.action == msg::MouseAction::down) {
    const Placements placed = placements();
    const display::SpaceIndex scroller = scroller_at(placed, point);
    last_clicked_ = spaces()[scroller].id;
    if (mouse.button == msg::MouseButton::left) drag_ = grab_thumb(placed, scroller, point);
    return drag_.has_value();
  }
  if (!drag_ || layers_ == nullptr || mouse.action == msg::MouseAction::leave) return false;

  const Drag drag = *drag_;
  if ((mouse.buttons & msg::bit_of(msg::MouseButton::left)) == 0) {
    drag_.reset();
    return mouse.action == msg::MouseAction::up;
  }
  const Point moved = point - drag.start;
  const float distance =
      std::round((drag.thumb.is_vertical ? moved.y : moved.x) * drag.thumb.scroll_per_pixel);
  const display::Space& scroller = spaces()[find(drag.scroller)];
  if (scroller.id == drag.scroller)
    scroll_to(scroller,
              drag.offset_at_start + (drag.thumb.is_vertical ? Point{0, distance} : Point{distance, 0}));
  return true;
}

Placements Scrolling::placements() const {
  return place_spaces(layers_->list(), offsets_, SteadyClock().now());
}

// Gives the document's scroller if the one with this id has gone.
display::SpaceIndex Scrolling::find(display::StableId scroller) const {
  for (display::SpaceIndex index = 0; index < spaces().size(); ++index) {
    if (spaces()[index].id == scroller && user_scrolls(spaces()[index])) return index;
  }
  return kDocumentScroller;
}

// The innermost scroller at the point that is not covered by something painted later.
display::SpaceIndex Scrolling::scroller_at(const Placements& placed, Point point) const {
  const std::vector<raster::ItemIndex>& targets = layers_->pointer_targets();
  const auto topmost = std::find_if(targets.rbegin(), targets.rend(), [&](raster::ItemIndex index) {
    const display::Item& item = layers_->list().items[index];
    return is_hit(placed[item.space], item.bounds, point);
  });
  for (auto index = static_cast<display::SpaceIndex>(spaces().size()); index-- > kDocumentScroller;) {
    const display::Space& space = spaces()[index];
    if (!user_scrolls(space) || !is_hit(placed[space.parent], clip_shape(space).rect, point)) continue;
    const raster::ItemIndex end = layers_->space(index).end;
    if (topmost == targets.rend() || *topmost < end || end == 0) return index;
  }
  return kDocumentScroller;
}

std::optional<Scrolling::Drag> Scrolling::grab_thumb(const Placements& placed, display::SpaceIndex from,
                                                     Point point) const {
  for (const display::SpaceIndex index : chain_from(from)) {
    const display::Space& scroller = spaces()[index];
    for (const Thumb& thumb : thumbs_of(scroller, offsets_)) {
      if (is_hit(placed[scroller.parent], thumb.rect.outset(kThumbMargin), point))
        return Drag{scroller.id, thumb, point, offsets_.of(scroller)};
    }
  }
  return std::nullopt;
}

// https://drafts.csswg.org/css-overscroll/#scroll-chain. It always ends in the document's scroller.
std::vector<display::SpaceIndex> Scrolling::chain_from(display::SpaceIndex space) const {
  std::vector<display::SpaceIndex> chain;
  for (; space > kDocumentScroller; space = spaces()[space].parent) {
    if (user_scrolls(spaces()[space])) chain.push_back(space);
  }
  chain.push_back(kDocumentScroller);
  return chain;
}

Point Scrolling::scroll_chain(display::SpaceIndex from, const std::function<Point(Size port)>& delta_for) {
  Point delta;
  for (const display::SpaceIndex index : chain_from(from)) {
    const display::Space& space = spaces()[index];
    const auto& scroller = std::get<display::Scroller>(space.effect);
    delta = delta_for(scroller.port.size());
    const Point allowed{scroller.user_scrolls_x ? delta.x : 0, scroller.user_scrolls_y ? delta.y : 0};
    if (scroll_to(space, offsets_.of(space) + allowed)) return {};
  }
  return delta;
}

bool Scrolling::scroll_to(const display::Space& scroller, Point offset) {
  const Point before = offsets_.of(scroller);
  const Point after = offsets_.set(scroller, offset);
  if (after != before) on_scrolled_(scroller, after);
  return after != before;
}

}  // namespace bulkhead::compositor
