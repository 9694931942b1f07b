#include "renderer-process/raster/tile.h"

#include <sys/mman.h>

#include <algorithm>

#include "common/trace.h"
#include "renderer-process/raster/draw.h"

namespace bulkhead::raster {
namespace {

// Each group is a tile's worth of memory. Opacity that is nested deeper than this is ignored.
constexpr std::size_t kDeepestGroup = 32;

// Keeps a context's clips, groups and matrix in step with the spaces between an item and its layer.
class SpaceStack {
 public:
  SpaceStack(cairo_t* context, const LayerList& layers, Point origin)
      : context_(context), layers_(layers), to_tile_(Affine::translation(-origin)) {}
  SpaceStack(const SpaceStack&) = delete;
  ~SpaceStack() { leave_until(0); }

  void move_to(display::SpaceIndex space) {
    std::vector<display::SpaceIndex> path;
    for (auto each = space; each != layers_.space(each).anchor; each = layers_.list().spaces[each].parent) {
      path.push_back(each);
    }
    std::ranges::reverse(path);
    const auto fork = std::ranges::mismatch(path, entered_, {}, {}, &Entered::space).in1;
    leave_until(fork - path.begin());
    std::for_each(fork, path.end(), [this](display::SpaceIndex each) { enter(each); });
    use_coordinates_of(space);
  }

 private:
  struct Entered {
    display::SpaceIndex space;
    std::optional<float> group_opacity;
  };

  void use_coordinates_of(display::SpaceIndex space) {
    set_matrix(context_, to_tile_ * layers_.space(space).to_anchor);
  }

  void enter(display::SpaceIndex index) {
    const display::Space& space = layers_.list().spaces[index];
    Entered& entered = entered_.emplace_back(Entered{index});
    ::cairo_save(context_);
    use_coordinates_of(space.parent);
    if (const auto* clip = std::get_if<display::Clip>(&space.effect)) clip_to(context_, snapped(clip->shape));
    if (const auto* scroller = std::get_if<display::Scroller>(&space.effect))
      clip_to(context_, {snapped(scroller->port)});
    const auto* opacity = std::get_if<display::Opacity>(&space.effect);
    if (opacity == nullptr || opacity->alpha.value >= 1 || groups_ == kDeepestGroup) return;
    entered.group_opacity = opacity->alpha.value;
    ++groups_;
    ::cairo_push_group(context_);
  }

  void leave_until(std::size_t depth) {
    for (; entered_.size() > depth; entered_.pop_back()) {
      if (const std::optional<float> opacity = entered_.back().group_opacity) {
        ::cairo_pop_group_to_source(context_);
        ::cairo_paint_with_alpha(context_, *opacity);
        --groups_;
      }
      ::cairo_restore(context_);
    }
  }

  cairo_t* context_;
  const LayerList& layers_;
  const Affine to_tile_;
  std::vector<Entered> entered_;
  std::size_t groups_ = 0;
};

}  // namespace

Tile::~Tile() {
  if (!pixels_.empty()) ::munmap(pixels_.data(), pixels_.size_bytes());
}

void Tile::draw() {
  const trace::Span span("rendering", "raster a tile");
  const std::shared_ptr<const LayerList> source = std::exchange(source_, nullptr);
  const auto count = static_cast<std::size_t>(rect_.width * rect_.height);
  void* memory = ::mmap(nullptr, count * sizeof(std::uint32_t), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return;
  pixels_ = {static_cast<std::uint32_t*>(memory), count};

  const Owned<cairo_surface_t> surface = surface_over(pixels(), rect_.size());
  const Owned<cairo_t> context(::cairo_create(surface.get()));
  SpaceStack spaces(context.get(), *source, rect_.origin());
  std::optional<display::SpaceIndex> current;
  for (const ItemIndex index : std::exchange(items_, {})) {
    const display::Item& item = source->list().items[index];
    if (std::exchange(current, item.space) != item.space) spaces.move_to(item.space);
    raster::draw(context.get(), item.drawing);
  }
}

}  // namespace bulkhead::raster
