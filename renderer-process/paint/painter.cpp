#include "renderer-process/paint/painter.h"

#include <deque>
#include <limits>
#include <ranges>

#include "common/trace.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/paint/canvas.h"
#include "renderer-process/paint/effects.h"
#include "renderer-process/paint/ink_bounds.h"
#include "renderer-process/paint/painted_graphics.h"
#include "renderer-process/paint/spaces.h"

namespace bulkhead::paint {
namespace {

using display::RoundedRect;
using display::SpaceIndex;
using layout::Box;

// Where an element takes the pointer.
struct HitRegion {
  SpaceIndex space;
  RoundedRect shape;
  dom::Element* element;
  const Box* graphics =
      nullptr;  // In place of the element: this box says what is hit, and `shape` gives its origin.
};

// One walk of the tree puts each box's drawings in the right pile, and the piles are then joined in order.
// A pile holds display items, or the regions for hit testing.
template <typename Entry>
struct Piles {
  using Pile = std::vector<Entry>;

  static void move_onto(Pile& pile, Pile& more) {
    if (pile.empty()) return pile.swap(more);
    pile.insert(pile.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
  }

  Pile join() {
    for (Pile* next : {&backgrounds, &floats, &foreground}) {
      move_onto(own_background, *next);
    }
    return std::move(own_background);
  }

  Pile own_background;
  Pile backgrounds;
  Pile floats;
  Pile foreground;
};

// What a box inherits from the walk above it.
struct Descent {
  Point origin;  // Of its parent's coordinates.
  SpaceIndex in_flow = display::kViewportSpace;
  SpaceIndex absolute = display::kViewportSpace;
  SpaceIndex fixed = display::kViewportSpace;
  Decorations decorations = {};
};

bool has_background(const Box& box) {
  return box.style->used(box.style->background_color).is_visible() ||
         box.style->background_image().cyclic(0).kind != style::Image::Kind::none;
}

// The root element's background covers the whole viewport, or if it has none then the body's does.
const Box* owner_of_canvas(const Box& viewport) {
  const Box* root = viewport.first_child();
  const Box* body = root == nullptr || has_background(*root) ? nullptr : body_within(*root);
  return body != nullptr ? body : root;
}

// Its border box, or each of its fragments, with the borders that each has.
void for_each_piece(const Box& box, Point origin, const auto& visit) {
  if (!box.is_fragmented()) {
    const Rect decorated = box.border_box().inset(box.extras().undecorated);
    return visit(rounded_border_box(*box.style, decorated.moved(origin)), box.border());
  }
  for (const layout::Fragment& fragment : box.fragments()) {
    const Rect rect = fragment.rect.moved(origin);
    RoundedRect shape =
        box.kind == Box::Kind::text ? RoundedRect{rect} : rounded_border_box(*box.style, rect);
    if (!fragment.has_left_edge) shape.radii[0] = shape.radii[3] = {};
    if (!fragment.has_right_edge) shape.radii[1] = shape.radii[2] = {};
    visit(shape, Edges{box.border().top, fragment.has_right_edge ? box.border().right : 0,
                       box.border().bottom, fragment.has_left_edge ? box.border().left : 0});
  }
}

template <typename Entry>
class Painter {
 public:
  using Pile = std::vector<Entry>;

  Painter(Source& document, SpaceBuilder& spaces)
      : document_(document),
        spaces_(spaces),
        viewport_(document.viewport_box()),
        canvas_owner_(owner_of_canvas(viewport_)),
        selection_(kDraws ? document.selection() : DocumentSelection()) {}

  display::Color canvas_color() const {
    return canvas_owner_ == nullptr ? display::Color()
                                    : canvas_owner_->style->used(canvas_owner_->style->background_color);
  }

  // `space` is clipped to the viewport, which is at `origin`.
  Pile paint_document(SpaceIndex space, Point origin) {
    ink_bounds(viewport_);  // This brings the batches of every box up to date.
    const SpaceIndex scrolled = spaces_.add_overflow(space, viewport_, origin);
    Piles<Entry> piles;
    Layers layers;
    if constexpr (kDraws) {
      if (canvas_owner_ != nullptr) {
        const Rect root = viewport_.first_child()->rect().moved(origin);
        paint_background_images(canvas_for(piles.own_background, scrolled, origin), *canvas_owner_, {root},
                                viewport_.overflow().moved(origin));
      }
    }
    for (layout::Box* root : viewport_.children()) {
      if (root == viewport_.first_child()) {
        paint_box(*root, {origin, scrolled, scrolled, space}, piles, layers);
        continue;
      }
      // The top layer is above any z-index.
      Piles<Entry> own;
      Layers inner;
      paint_box(*root, {origin, scrolled, scrolled, space}, own, inner);
      layers.emplace_back(std::numeric_limits<int>::max(), stack(own, inner));
    }
    return stack(piles, layers);
  }

 private:
  static constexpr bool kDraws = std::is_same_v<Entry, display::Item>;

  // The positioned boxes of one stacking context, in tree order, each with its z-index.
  using Layers = std::deque<std::pair<int, Pile>>;

  static Pile stack(Piles<Entry>& piles, Layers& layers) {
    std::ranges::stable_sort(layers, {}, &Layers::value_type::first);
    for (auto& [z_index, layer] : layers) {
      Piles<Entry>::move_onto(z_index < 0 ? piles.own_background : piles.foreground, layer);
    }
    return piles.join();
  }

  Canvas canvas_for(std::vector<display::Item>& pile, SpaceIndex space, Point origin) const {
    return {pile, space, spaces_.interest(space), origin, document_};
  }

  // `bounds` are in the coordinates that start at the descent's origin. What is positioned in them may be
  // seen through another space than they are.
  bool is_of_interest(const layout::InkBounds& bounds, const Descent& descent) const {
    return bounds.roams || (bounds.has_positioned && descent.absolute != descent.in_flow) ||
           bounds.rect.moved(descent.origin).intersects(spaces_.interest(descent.in_flow));
  }

  bool may_be_of_interest(const Box& box, const Descent& descent) const {
    if (is_moved_by_compositor(box)) return true;
    layout::InkBounds bounds = ink_bounds(box);
    if (box.is_transformed()) bounds.rect = box.style->transform_of(box.border_box()).map(bounds.rect);
    return is_of_interest(bounds, descent);
  }

  void paint_children(const Box& box, const Descent& descent, Piles<Entry>& piles, Layers& layers) {
    const auto paint_from = [&](const Box* child, std::size_t count) {
      for (; child != nullptr && count > 0; child = child->next_sibling(), --count) {
        if (child->kind != Box::Kind::column && child->kind != Box::Kind::line_break)
          paint_box(*child, descent, piles, layers);
      }
    };
    if (box.extras().batches.empty()) return paint_from(box.first_child(), SIZE_MAX);
    for (const layout::ChildBatch& batch : box.extras().batches) {
      if (is_of_interest(batch.bounds, descent)) paint_from(batch.first, kChildrenPerBatch);
    }
  }

  void paint_box(const Box& box, Descent descent, Piles<Entry>& piles, Layers& layers) {
    descent.origin = descent.origin + box.offset();
    if (box.kind == Box::Kind::text) return paint_own_text(box, descent, piles.foreground);
    if (box.role == Box::Role::out_of_flow)
      descent.in_flow = box.style->position == style::Position::fixed ? descent.fixed : descent.absolute;
    if (!may_be_of_interest(box, descent)) return;
    const bool is_atomic = box.role == Box::Role::inline_level
                               ? !box.is_fragmented()
                               : box.parent->kind == Box::Kind::flex || box.parent->kind == Box::Kind::grid;
    if (!box.is_in_flow() || (is_atomic && box.role == Box::Role::inline_level)) descent.decorations = {};

    Piles<Entry> own;
    if (is_stacking_context(box)) {
      enter_effects(box, descent);
      if (!is_of_interest(ink_bounds(box), descent)) return;
      Layers inner;
      paint_contents(box, descent, own.own_background, own, inner);
      layers.emplace_back(box.style->z_index.value_or(0), stack(own, inner));
    } else if (box.style->is_positioned()) {
      Pile& layer = layers.emplace_back().second;
      descent.in_flow = spaces_.add_movement(descent.in_flow, box, descent.origin);
      paint_contents(box, descent, own.own_background, own, layers);
      layer = own.join();
    } else if (box.role == Box::Role::floated || is_atomic) {
      paint_contents(box, descent, own.own_background, own, layers);
      Pile joined = own.join();
      Piles<Entry>::move_onto(is_atomic ? piles.foreground : piles.floats, joined);
    } else {
      paint_contents(box, descent, box.is_fragmented() ? piles.foreground : piles.backgrounds, piles, layers);
    }
  }

  // What is positioned outside a faded box escapes its scrolling, but not its fading or its filter.
  void enter_effects(const Box& box, Descent& descent) {
    const Descent outer = descent;
    descent.in_flow = spaces_.add_opacity(spaces_.add_movement(outer.in_flow, box, outer.origin), box);
    display::Effects effects =
        box.style->has_effects() ? effects_of(box, outer.origin, document_) : display::Effects();
    const auto faded = [&, filter = effects.filter](SpaceIndex space) {
      return space == outer.in_flow
                 ? descent.in_flow
                 : spaces_.add_effects(spaces_.add_opacity(space, box), {kEverywhere, filter});
    };
    descent.in_flow = spaces_.add_effects(descent.in_flow, std::move(effects));
    if (box.has_escaping)
      std::tie(descent.absolute, descent.fixed) = std::pair(faded(outer.absolute), faded(outer.fixed));
  }

  void paint_contents(const Box& box, Descent descent, Pile& background, Piles<Entry>& piles,
                      Layers& layers) {
    const SpaceIndex own_space = descent.in_flow;
    const bool is_visible = box.style->visibility == style::Visibility::visible &&
                            (!box.is_anonymous() || box.kind == Box::Kind::replaced);
    if (is_visible) paint_own_box(box, descent, background);

    descent.in_flow = spaces_.add_overflow(own_space, box, descent.origin);
    if (box.contains_positioned(style::Position::absolute)) descent.absolute = descent.in_flow;
    if (box.contains_positioned(style::Position::fixed)) descent.fixed = descent.in_flow;
    if (box.marker() != nullptr) paint_box(*box.marker(), {descent.origin, descent.in_flow}, piles, layers);
    for (const style::DecorationLine line : box.style->text_decoration_line().items()) {
      descent.decorations[static_cast<std::size_t>(line)] = box.style.get();
    }
    if constexpr (kDraws) {
      if (is_visible) paint_own_content(box, canvas_for(piles.foreground, descent.in_flow, descent.origin));
    }
    if (PaintedGraphics* root = PaintedGraphics::of(box))
      paint_graphics(*root, box, descent, piles.foreground);
    paint_children(box, descent, piles, layers);
    if constexpr (kDraws) {
      selection_.paint_caret(canvas_for(piles.foreground, descent.in_flow, descent.origin), box);
      if (is_visible) paint_over_content(box, canvas_for(piles.foreground, own_space, descent.origin));
    }
  }

  void paint_graphics(PaintedGraphics& root, const Box& box, const Descent& descent, Pile& pile) {
    if (spaces_.interest(descent.in_flow).is_empty()) return;
    if constexpr (kDraws) {
      root.paint(box, canvas_for(pile, descent.in_flow, descent.origin), spaces_);
    } else {
      pile.push_back({descent.in_flow, {Rect::at(descent.origin, {})}, nullptr, &box});
    }
  }

  void paint_own_text(const Box& text, const Descent& descent, Pile& pile) {
    if (text.style->visibility != style::Visibility::visible) return;
    if constexpr (kDraws) {
      selection_.paint_highlight(canvas_for(pile, descent.in_flow, descent.origin), text);
      paint_text(canvas_for(pile, descent.in_flow, descent.origin), text, descent.decorations);
    } else {
      paint_own_box(text, descent, pile);
    }
  }

  void paint_own_box(const Box& box, const Descent& descent, std::vector<HitRegion>& pile) {
    // As in Chromium, a table's rows are hit only through their cells.
    if (box.style->pointer_events == style::PointerEvents::none || box.kind == Box::Kind::row ||
        box.kind == Box::Kind::row_group)
      return;
    const Box* owner = &box;
    while (owner->is_anonymous()) {
      owner = owner->parent;
    }
    // A text's parent has no box if it has `display: contents`, as a slot does.
    dom::Element* parent =
        box.kind == Box::Kind::text && box.node() != nullptr ? dom::flat_parent(*box.node()) : nullptr;
    for_each_piece(box, descent.origin, [&](const RoundedRect& shape, Edges /*borders*/) {
      if (shape.rect.intersects(spaces_.interest(descent.in_flow)))
        pile.push_back({descent.in_flow, shape, parent != nullptr ? parent : owner->element()});
    });
  }

  void paint_own_box(const Box& box, const Descent& descent, std::vector<display::Item>& pile) {
    const Canvas canvas = canvas_for(pile, descent.in_flow, descent.origin);
    const bool has_own_borders = !box.extras().shared_borders;
    const bool takes_pointer = box.style->pointer_events != style::PointerEvents::none &&
                               (box.is_scroller || box.role == Box::Role::out_of_flow);
    for_each_piece(box, descent.origin, [&](const RoundedRect& shape, Edges borders) {
      if (takes_pointer) canvas.add(shape.rect, display::PointerTarget());
      paint_shadows(canvas, box, shape, false);
      if (has_native_look(box)) return paint_native_look(canvas, box);
      if (&box != canvas_owner_)
        paint_background(clipped_for_background(canvas, box, shape.rect), box, shape);
      paint_shadows(canvas, box, shape, true);
      if (has_own_borders) paint_border(canvas, box, shape, borders);
      if (box.is_widget) paint_styled_slider(canvas, box);
    });
  }

  // A departure: if any layer is clipped to the text, all are.
  Canvas clipped_for_background(Canvas canvas, const Box& box, const Rect& area) {
    if (std::ranges::count(box.style->background_clip().items(), style::BoxEdge::text) > 0)
      canvas.space = spaces_.add_effects(canvas.space, clip_to_text(box, canvas, area));
    return canvas;
  }

  void paint_own_content(const Box& box, const Canvas& canvas) {
    if (box.kind != Box::Kind::replaced) {
      if (box.is_widget) paint_selection(canvas, box);
      if (box.kind == Box::Kind::frameset) paint_frameset_borders(canvas, box);
      return;
    }
    if (!box.is_owned_by_element() || !dom::is_frame_owner(*box.element())) {
      paint_image(canvas, box);
      return selection_.paint_highlight(canvas, box);
    }
    const Source::Embedded embedded = document_.embedded_in(*box.element());
    const RoundedRect content =
        rounded_border_box(*box.style, box.border_box().moved(canvas.origin)).inset(box.frame());
    if (embedded.frame && embedded.local == nullptr) {
      canvas.add(content.rect, display::RemoteFrame{embedded.frame, content.rect,
                                                    box.style->pointer_events != style::PointerEvents::none});
    } else if (embedded.local != nullptr && !content.rect.is_empty()) {
      Painter inner(*embedded.local, spaces_);
      canvas.fill(content, inner.canvas_color());
      canvas.add(content.rect, display::PointerTarget());
      canvas.add(content.rect, display::LocalFrame{embedded.frame});
      Pile items = inner.paint_document(spaces_.add_clip(canvas.space, content), content.rect.origin());
      Piles<Entry>::move_onto(canvas.items, items);
    }
  }

  static void paint_over_content(const Box& box, const Canvas& canvas) {
    if (box.is_cell() && box.extras().shared_borders) paint_shared_borders(canvas, box);
    if (box.style->outline_style == style::BorderStyle::none) return;
    for_each_piece(box, canvas.origin,
                   [&](const RoundedRect& shape, Edges /*borders*/) { paint_outline(canvas, box, shape); });
  }

  Source& document_;
  SpaceBuilder& spaces_;
  const Box& viewport_;
  const Box* canvas_owner_;
  const DocumentSelection selection_;
};

}  // namespace

display::DisplayList paint(Source& document, Reach reach) {
  const Rect viewport = document.viewport_box().border_box();
  const trace::Span span("rendering", "paint");
  SpaceBuilder spaces(viewport, viewport, static_cast<std::uint32_t>(reach));
  Painter<display::Item> painter(document, spaces);
  std::vector<display::Item> items = painter.paint_document(display::kViewportSpace, {});
  items.shrink_to_fit();
  return {viewport.size(), painter.canvas_color(), spaces.take_spaces(), std::move(items)};
}

std::vector<dom::Element*> elements_at(Source& document, Point point) {
  // Far down a long page, a float cannot tell neighbouring pixels apart.
  constexpr float kTolerance = 4;
  SpaceBuilder builder(document.viewport_box().border_box(), Rect::at(point, {}).outset(kTolerance), 0);
  const std::vector<HitRegion> regions =
      Painter<HitRegion>(document, builder).paint_document(display::kViewportSpace, {});
  const std::vector<std::optional<Point>> in_space = builder.locate(point);
  std::vector<dom::Element*> elements;
  for (const HitRegion& region : std::views::reverse(regions)) {
    const std::optional<Point>& local = in_space[region.space];
    if (local && region.graphics != nullptr) {
      const Box& box = *region.graphics;
      const std::vector<dom::Element*> hits =
          PaintedGraphics::of(box)->elements_at(box, *local - region.shape.rect.origin());
      elements.insert(elements.end(), hits.begin(), hits.end());
    }
    if (local && region.shape.contains(*local) && (elements.empty() || elements.back() != region.element))
      elements.push_back(region.element);
  }
  return elements;
}

}  // namespace bulkhead::paint
