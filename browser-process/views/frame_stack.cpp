#include "browser-process/views/frame_stack.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "browser-process/views/blending.h"

namespace bulkhead {
namespace {

constexpr std::uint32_t kPaperColor = 0xFF'FFFFFF;
constexpr std::uint32_t kCrashedFrameColor = 0xFF'DADCE0;

// A page could pile up a thousand frames. The ui thread draws no more than this many tabs' worth of pixels.
constexpr float kMostOverdraw = 32;

bool is_finite(std::initializer_list<double> numbers) {
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

// A page's style can make any number, so a senseless one hides the frame and harms nobody.
bool is_sensible(const msg::Embed& embed) {
  const auto& [a, b, c, d, e, f] = embed.to_surface;
  const auto& [x, y, width, height] = embed.clip;
  return is_finite(
      {a, b, c, d, e, f, x, y, width, height, embed.size.width, embed.size.height, embed.opacity});
}

}  // namespace

FrameStack::FrameStack(Surfaces& surfaces, const Tab& tab) : surfaces_(surfaces) {
  const Size size = tab.main_frame().viewport();
  add_frame({.frame = &tab.main_frame(), .size = size, .clip = Rect::at({}, size)});
}

void FrameStack::add_frame(const PlacedFrame& placed) {
  const std::size_t owner = frames_.size();
  frames_.push_back(placed);
  const SurfaceHost* surface = surfaces_.find(*placed.frame);
  const bool has_crashed = surface == nullptr && placed.frame->document() != nullptr;
  sheets_.push_back({has_crashed ? Kind::crashed_frame : Kind::frame, owner, Rect::at({}, placed.size)});
  if (surface == nullptr || surface->frame().is_empty()) return;

  std::uint32_t* pixels = surface->frame().pixels();
  for (const msg::Slice& slice : surface->frame().slices()) {
    if (const auto* plane = std::get_if<msg::Plane>(&slice)) {
      sheets_.push_back({Kind::plane, owner, plane->rect, pixels});
      pixels += msg::pixels_in(plane->rect.size());
    } else if (const auto* cover = std::get_if<msg::Cover>(&slice)) {
      sheets_.push_back({Kind::cover, owner, cover->rect});
    } else if (const auto* inner = std::get_if<msg::InnerFrame>(&slice)) {
      add_inner_frame(placed, *inner);
    } else {
      add_embed(placed, std::get<msg::Embed>(slice));
    }
  }
}

// A renderer can show only the frames that it lays out, each once, and only within itself.
const Frame* FrameStack::frame_laid_out_by(const PlacedFrame& root, FrameId id) const {
  const Frame* frame = root.frame->tab().find_frame(id);
  if (frame == nullptr || frame->document() == nullptr || embedded_.contains(id)) return nullptr;
  return surfaces_.around(*frame) == surfaces_.find(*root.frame) ? frame : nullptr;
}

void FrameStack::add_inner_frame(const PlacedFrame& root, const msg::InnerFrame& inner) {
  const Frame* frame = frame_laid_out_by(root, inner.frame);
  const Rect clip = root.clip.intersection(root.to_tab.map(inner.rect));
  if (frame == nullptr || frame->document()->is_local_root() || clip.is_empty()) return;
  embedded_.insert(inner.frame);
  inner_frames_.push_back({.frame = frame, .clip = clip});
}

void FrameStack::add_embed(const PlacedFrame& parent, const msg::Embed& embed) {
  const Frame* frame = frame_laid_out_by(parent, embed.frame);
  if (frame == nullptr || !frame->document()->is_local_root() || !is_sensible(embed)) return;

  const Affine to_tab = parent.to_tab * embed.to_surface;
  const Rect clip = parent.clip.intersection(parent.to_tab.map(embed.clip))
                        .intersection(to_tab.map(Rect::at({}, embed.size)));
  if (clip.is_empty() || !to_tab.inverse()) return;
  embedded_.insert(embed.frame);
  add_frame({frame, embed.size, to_tab, clip, parent.opacity * std::clamp(embed.opacity, 0.0F, 1.0F),
             parent.takes_pointer && embed.takes_pointer});
}

const PlacedFrame& FrameStack::frame_at(Point point) const {
  for (const Sheet& sheet : std::views::reverse(sheets_)) {
    const PlacedFrame& owner = frames_[sheet.owner];
    if (sheet.kind == Kind::plane || !owner.takes_pointer || !owner.clip.contains(point)) continue;
    if (sheet.rect.contains(owner.from_tab(point))) return owner;
  }
  return frames_.front();
}

void FrameStack::draw(const PixelSpan& target) const {
  const Rect whole{0, 0, static_cast<float>(target.width), static_cast<float>(target.height)};
  // A main frame's first plane is opaque, so the usual frame is one copy.
  const bool has_base = sheets_.size() > 1 && sheets_[1].kind == Kind::plane && sheets_[1].rect == whole;
  if (!has_base) fill(target, whole, kPaperColor);

  float allowance = kMostOverdraw * whole.width * whole.height;
  for (const Sheet& sheet : sheets_) {
    if (sheet.kind == Kind::frame || sheet.kind == Kind::cover) continue;
    const PlacedFrame& owner = frames_[sheet.owner];
    const Rect area = whole.intersection(owner.clip).intersection(owner.to_tab.map(sheet.rect));
    allowance -= area.width * area.height;
    if (allowance < 0) return;
    if (sheet.kind == Kind::crashed_frame) {
      fill(target, area, kCrashedFrameColor);
      continue;
    }
    const auto width = static_cast<int>(sheet.rect.width);
    const PixelSpan source{sheet.pixels, width, static_cast<int>(sheet.rect.height), width};
    if (has_base && &sheet == &sheets_[1] && area == whole) {
      copy(target, source);
    } else {
      blend(target, area, source, owner.to_tab * Affine::translation(sheet.rect.origin()), owner.opacity);
    }
  }
}

}  // namespace bulkhead
