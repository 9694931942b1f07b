// A display list cut into layers: runs of items that move and fade together, so that their pixels can be kept
// while the page scrolls and animates. It is immutable, so any thread may read it.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "renderer-process/display/display_list.h"
#include "renderer-process/display/live_image.h"

namespace bulkhead::raster {

using ItemIndex = std::uint32_t;

// The compositor can change it: it is a scroller that the user can move, a sticky box, or an animation.
bool is_live(const display::Space& space);

struct Layer {
  enum class Kind { drawings, remote_frame, scrollbars };

  Kind kind = Kind::drawings;
  display::SpaceIndex space = 0;  // Its coordinates: the nearest live space, or the scrollbars' scroller.
  ItemIndex first = 0;
  ItemIndex end = 0;
  Rect bounds;
  std::pair<display::StableId, std::uint32_t> name;  // Likely to be the same in the next list.
};

// What a space is, relative to the layers in it.
struct SpaceInLayer {
  display::SpaceIndex anchor = 0;  // The nearest live space, itself included, or the viewport.
  Affine to_anchor;
  Rect clip;               // In the anchor's coordinates.
  float filter_reach = 0;  // How far the filters on the way there spread what is drawn.
  ItemIndex end = 0;       // After the last item that is in it, at any depth.
};

class LayerList {
 public:
  explicit LayerList(std::shared_ptr<const display::DisplayList> list);

  const display::DisplayList& list() const { return *list_; }
  const std::vector<Layer>& layers() const { return layers_; }
  const SpaceInLayer& space(display::SpaceIndex index) const { return spaces_[index]; }

  // The items that take the pointer, remote frames among them, in paint order.
  const std::vector<ItemIndex>& pointer_targets() const { return pointer_targets_; }
  const std::vector<ItemIndex>& local_frames() const { return local_frames_; }
  const std::vector<std::pair<ItemIndex, const display::LiveImage*>>& live_images() const {
    return live_images_;
  }
  // No animation changes anything after this.
  TimePoint animates_until() const { return animates_until_; }

  // In the layer's coordinates.
  std::vector<ItemIndex> items_in(const Layer& layer, const Rect& area) const;
  const Rect& bounds_of(ItemIndex item) const { return bounds_[item]; }

  // Whether those items of the two lists give the same pixels.
  bool draws_the_same(const std::vector<ItemIndex>& items, const LayerList& other,
                      const std::vector<ItemIndex>& other_items) const;

 private:
  void place_spaces();
  void place_items();
  void cut_into_layers();
  void add_to_layers(ItemIndex index);
  bool is_same_space(display::SpaceIndex own, const LayerList& other, display::SpaceIndex others) const;

  std::shared_ptr<const display::DisplayList> list_;
  std::vector<SpaceInLayer> spaces_;
  std::vector<Rect> bounds_;        // Empty for an item that draws nothing.
  std::vector<Rect> batch_bounds_;  // Neighbours in paint order tend to be neighbours on the page.
  std::vector<Layer> layers_;
  std::vector<ItemIndex> pointer_targets_;
  std::vector<ItemIndex> local_frames_;
  std::vector<std::pair<ItemIndex, const display::LiveImage*>> live_images_;
  TimePoint animates_until_;
};

}  // namespace bulkhead::raster
