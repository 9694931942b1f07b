#include "renderer-process/raster/layer_list.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/overloaded.h"
#include "renderer-process/raster/cairo_support.h"

namespace bulkhead::raster {
namespace {

constexpr ItemIndex kItemsPerBatch = 64;

// Nothing further than this from a layer's origin is drawn: a float would no longer count whole pixels.
constexpr float kFarthest = static_cast<float>(1 << 24);

SpaceInLayer apply(const display::Space& space, SpaceInLayer placed) {
  const auto clip = [&](const Rect& rect) {
    placed.clip = placed.clip.intersection(placed.to_anchor.map(rect));
  };
  const auto move = [&](const Affine& by) { placed.to_anchor = snapped(placed.to_anchor * by); };
  std::visit(Overloaded{
                 [&](const display::Transform& transform) {
                   if (!transform.is_exact) return move(transform.to_parent.value);
                   placed.to_anchor = placed.to_anchor * transform.to_parent.value;
                 },
                 [&](const display::Shared<display::Effects>& effects) {
                   const Size scale = scale_of(placed.to_anchor);
                   const float reach = effects->filter.reach() * std::max(scale.width, scale.height);
                   placed.filter_reach = std::min(placed.filter_reach + reach, kFarthest);
                   if (!placed.clip.is_empty()) placed.clip = placed.clip.outset(std::min(reach, kFarthest));
                   clip(effects->bounds);
                 },
                 [&](const display::Clip& shape) { clip(shape.shape.rect); },
                 [&](const display::Scroller& scroller) {
                   clip(scroller.port);
                   move(Affine::translation(-scroller.offset));
                 },
                 [&](const display::Opacity& opacity) {
                   if (opacity.alpha.value <= 0) placed.clip = {};
                 },
                 [](const display::Sticky&) {},
             },
             space.effect);
  if (!placed.to_anchor.inverse()) placed.clip = {};
  return placed;
}

TimePoint end_of_animation(const display::Space& space) {
  if (const auto* transform = std::get_if<display::Transform>(&space.effect))
    return transform->to_parent.until;
  const auto* opacity = std::get_if<display::Opacity>(&space.effect);
  return opacity != nullptr ? opacity->alpha.until : TimePoint();
}

}  // namespace

bool is_live(const display::Space& space) {
  return std::visit(Overloaded{
                        [](const display::Transform& each) { return static_cast<bool>(each.to_parent.at); },
                        [](const display::Opacity& each) { return static_cast<bool>(each.alpha.at); },
                        [](const display::Clip&) { return false; },
                        [](const display::Shared<display::Effects>&) { return false; },
                        [](const display::Scroller& each) {
                          return (each.user_scrolls_x && each.travel().x > 0) ||
                                 (each.user_scrolls_y && each.travel().y > 0);
                        },
                        [](const display::Sticky&) { return true; },
                    },
                    space.effect);
}

LayerList::LayerList(std::shared_ptr<const display::DisplayList> list) : list_(std::move(list)) {
  place_spaces();
  place_items();
  cut_into_layers();
}

void LayerList::place_spaces() {
  spaces_.reserve(list_->spaces.size());
  for (display::SpaceIndex index = 0; index < list_->spaces.size(); ++index) {
    const display::Space& space = list_->spaces[index];
    if (index != display::kViewportSpace && !is_live(space)) {
      spaces_.push_back(apply(space, spaces_[space.parent]));
      continue;
    }
    spaces_.push_back({.anchor = index, .clip = Rect().outset(kFarthest)});
    animates_until_ = std::max(animates_until_, end_of_animation(space));
  }
}

void LayerList::place_items() {
  bounds_.resize(list_->items.size());
  batch_bounds_.resize(list_->items.size() / kItemsPerBatch + 1);
  for (ItemIndex index = 0; index < list_->items.size(); ++index) {
    const display::Item& item = list_->items[index];
    SpaceInLayer& space = spaces_[item.space];
    space.end = index + 1;
    if (std::holds_alternative<display::LocalFrame>(item.drawing)) {
      local_frames_.push_back(index);
      continue;
    }
    const auto* remote = std::get_if<display::RemoteFrame>(&item.drawing);
    if (remote != nullptr || std::holds_alternative<display::PointerTarget>(item.drawing)) {
      if (remote == nullptr || remote->takes_pointer) pointer_targets_.push_back(index);
      continue;
    }
    if (const auto* picture = std::get_if<display::Picture>(&item.drawing)) {
      if (const auto* live = dynamic_cast<const display::LiveImage*>(picture->image.get()))
        live_images_.emplace_back(index, live);
    }
    // The extra pixel is for snapping and antialiasing.
    const Rect mapped = space.to_anchor.map(item.bounds).outset(1);
    if (std::isnan(mapped.right() + mapped.bottom())) continue;
    bounds_[index] = mapped.intersection(space.clip);
    if (!bounds_[index].is_empty()) bounds_[index] = enclosing(bounds_[index].outset(space.filter_reach));
    Rect& batch = batch_bounds_[index / kItemsPerBatch];
    batch = batch.united(bounds_[index]);
  }
  for (std::size_t index = spaces_.size(); index-- > 1;) {
    ItemIndex& parents_end = spaces_[list_->spaces[index].parent].end;
    parents_end = std::max(parents_end, spaces_[index].end);
  }
}

void LayerList::cut_into_layers() {
  // Scrollbars lie just above their scroller's contents, and the document's above everything.
  constexpr display::SpaceIndex kDocumentScroller = 1;
  const auto count = static_cast<ItemIndex>(list_->items.size());
  std::multimap<ItemIndex, display::SpaceIndex> scrollbars;
  for (auto index = static_cast<display::SpaceIndex>(spaces_.size()); index-- > 0;) {
    const display::Space& space = list_->spaces[index];
    if (!std::holds_alternative<display::Scroller>(space.effect) || !is_live(space)) continue;
    scrollbars.emplace(index == kDocumentScroller || spaces_[index].end == 0 ? count : spaces_[index].end,
                       index);
  }
  auto next = scrollbars.begin();
  for (ItemIndex index = 0; index <= count; ++index) {
    for (; next != scrollbars.end() && next->first == index; ++next) {
      layers_.push_back({Layer::Kind::scrollbars, next->second, index, index});
    }
    if (index < count) add_to_layers(index);
  }
  std::map<display::StableId, std::uint32_t> seen;
  for (Layer& layer : layers_) {
    const display::StableId id = list_->spaces[layer.space].id;
    if (layer.kind == Layer::Kind::drawings) layer.name = {id, ++seen[id]};
  }
}

void LayerList::add_to_layers(ItemIndex index) {
  const display::Item& item = list_->items[index];
  const display::SpaceIndex anchor = spaces_[item.space].anchor;
  if (std::holds_alternative<display::RemoteFrame>(item.drawing))
    return layers_.push_back({Layer::Kind::remote_frame, anchor, index, index + 1});
  if (bounds_[index].is_empty()) return;
  if (layers_.empty() || layers_.back().kind != Layer::Kind::drawings || layers_.back().space != anchor)
    layers_.push_back({Layer::Kind::drawings, anchor, index});
  layers_.back().end = index + 1;
  layers_.back().bounds = layers_.back().bounds.united(bounds_[index]);
}

std::vector<ItemIndex> LayerList::items_in(const Layer& layer, const Rect& area) const {
  std::vector<ItemIndex> items;
  for (ItemIndex batch = layer.first / kItemsPerBatch; batch * kItemsPerBatch < layer.end; ++batch) {
    if (!batch_bounds_[batch].intersects(area)) continue;
    const ItemIndex end = std::min(layer.end, (batch + 1) * kItemsPerBatch);
    for (ItemIndex index = std::max(layer.first, batch * kItemsPerBatch); index < end; ++index) {
      if (bounds_[index].intersects(area)) items.push_back(index);
    }
  }
  return items;
}

bool LayerList::draws_the_same(const std::vector<ItemIndex>& items, const LayerList& other,
                               const std::vector<ItemIndex>& other_items) const {
  return std::ranges::equal(items, other_items, [&](ItemIndex own_index, ItemIndex other_index) {
    const display::Item& own = list_->items[own_index];
    const display::Item& others = other.list_->items[other_index];
    return own.drawing == others.drawing && is_same_space(own.space, other, others.space);
  });
}

bool LayerList::is_same_space(display::SpaceIndex own, const LayerList& other,
                              display::SpaceIndex others) const {
  while (own != spaces_[own].anchor && others != other.spaces_[others].anchor) {
    if (spaces_[own].to_anchor != other.spaces_[others].to_anchor) return false;
    if (!list_->spaces[own].has_same_effect(other.list_->spaces[others])) return false;
    own = list_->spaces[own].parent;
    others = other.list_->spaces[others].parent;
  }
  return own == spaces_[own].anchor && others == other.spaces_[others].anchor;
}

}  // namespace bulkhead::raster
