#include "renderer-process/raster/draw_list.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "renderer-process/raster/draw.h"
#include "renderer-process/raster/filter.h"

namespace bulkhead::raster {
namespace {

// Each group is a tile's worth of memory. Opacity, masks and filters that are nested deeper than this are
// ignored.
constexpr std::size_t kDeepestGroup = 32;

// How far around a tile a filter may read. What lies further away counts as transparent.
constexpr float kFarthestFilterInput = 4 * display::kWidestDeviation;

// Keeps a context's clips, groups and matrix in step with the spaces between an item and its layer.
class SpaceStack {
 public:
  SpaceStack(cairo_t* context, const LayerList& layers)
      : context_(context), layers_(layers), from_layer_(matrix_of(context)) {}
  SpaceStack(const SpaceStack&) = delete;
  ~SpaceStack() { leave_until(0); }

  // Where the items of the current space are to be drawn.
  cairo_t* context() const { return context_; }

  void move_to(display::SpaceIndex space) {
    std::vector<display::SpaceIndex> path;
    for (auto each = space; each != layers_.space(each).anchor; each = layers_.list().spaces[each].parent) {
      path.push_back(each);
    }
    std::ranges::reverse(path);
    const auto fork = std::ranges::mismatch(path, entered_, {}, {}, &Entered::space).in1;
    leave_until(fork - path.begin());
    std::for_each(fork, path.end(), [this](display::SpaceIndex each) { enter(each); });
    set_matrix(context_, matrix_for(space));
  }

 private:
  struct Entered {
    display::SpaceIndex space;
    cairo_t* outer_context;
    std::optional<float> group_opacity;
    std::optional<Offscreen> group;  // For a filter or a mask.
  };

  Affine matrix_for(display::SpaceIndex space) const { return from_layer_ * layers_.space(space).to_anchor; }

  void enter(display::SpaceIndex index) {
    const display::Space& space = layers_.list().spaces[index];
    Entered& entered = entered_.emplace_back(Entered{index, context_});
    ::cairo_save(context_);
    set_matrix(context_, matrix_for(space.parent));
    if (const auto* clip = std::get_if<display::Clip>(&space.effect)) clip_to(context_, snapped(clip->shape));
    if (const auto* scroller = std::get_if<display::Scroller>(&space.effect))
      clip_to(context_, {snapped(scroller->port)});
    if (const auto* effects = std::get_if<display::Shared<display::Effects>>(&space.effect))
      begin_effects(entered, **effects);
    const auto* opacity = std::get_if<display::Opacity>(&space.effect);
    if (opacity == nullptr || opacity->alpha.value >= 1 || groups_ == kDeepestGroup) return;
    entered.group_opacity = opacity->alpha.value;
    ++groups_;
    ::cairo_push_group(context_);
  }

  void begin_effects(Entered& entered, const display::Effects& effects) {
    if (effects.clip) {
      add_path(context_, *effects.clip);
      set_fill_rule(context_, effects.clip_rule);
      ::cairo_clip(context_);
      set_fill_rule(context_, path::FillRule::nonzero);
    }
    if (!effects.needs_group() || groups_ == kDeepestGroup) return;
    const Affine matrix = matrix_for(entered.space);
    const Size scale = scale_of(matrix);
    const float reach =
        std::min(effects.filter.reach() * std::max(scale.width, scale.height), kFarthestFilterInput);
    set_matrix(context_, {});
    entered.group.emplace(
        enclosing(visible_area(context_).outset(reach).intersection(matrix.map(effects.bounds))));
    context_ = entered.group->context();
    ++groups_;
  }

  void end_effects(Offscreen group, display::SpaceIndex space) const {
    if (!group.has_pixels()) return;
    const auto& effects = *std::get<display::Shared<display::Effects>>(layers_.list().spaces[space].effect);
    const Offscreen filtered = apply_filter(effects.filter, std::move(group), matrix_for(space));
    if (!filtered.has_pixels()) return;
    ::cairo_set_source_surface(context_, filtered.surface(), 0, 0);
    set_operator(context_, effects.op);
    if (!effects.mask) return ::cairo_paint(context_);
    const Offscreen mask(enclosing(visible_area(context_)).intersection(filtered.area()));
    if (!mask.has_pixels()) return;
    set_matrix(mask.context(), matrix_for(space));
    draw_list(mask.context(), effects.mask);
    ::cairo_mask_surface(context_, mask.surface(), 0, 0);
  }

  void leave_until(std::size_t depth) {
    for (; entered_.size() > depth; entered_.pop_back()) {
      Entered& entered = entered_.back();
      context_ = entered.outer_context;
      if (entered.group || entered.group_opacity) --groups_;
      if (entered.group) end_effects(std::move(*entered.group), entered.space);
      if (entered.group_opacity) {
        ::cairo_pop_group_to_source(context_);
        ::cairo_paint_with_alpha(context_, *entered.group_opacity);
      }
      ::cairo_restore(context_);
    }
  }

  cairo_t* context_;
  const LayerList& layers_;
  const Affine from_layer_;
  std::vector<Entered> entered_;
  std::size_t groups_ = 0;
};

}  // namespace

void draw_items(cairo_t* context, const LayerList& layers, std::span<const ItemIndex> items) {
  const SavedState saved(context);
  SpaceStack spaces(context, layers);
  std::optional<display::SpaceIndex> current;
  for (const ItemIndex index : items) {
    const display::Item& item = layers.list().items[index];
    if (std::exchange(current, item.space) != item.space) spaces.move_to(item.space);
    draw(spaces.context(), item.drawing);
  }
}

void draw_list(cairo_t* context, std::shared_ptr<const display::DisplayList> list) {
  const LayerList layers(std::move(list));
  for (const Layer& layer : layers.layers()) {
    draw_items(context, layers, layers.items_in(layer, visible_area(context)));
  }
}

}  // namespace bulkhead::raster
