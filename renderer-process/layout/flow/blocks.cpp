// Blocks, one below another: https://drafts.csswg.org/css2/#block-formatting
//
// A block's position among the floats must be known before it is laid out. So the margins that collapse into
// its top are found first, from style alone.

#include "renderer-process/layout/floats.h"
#include "renderer-process/layout/inline/paragraph.h"
#include "renderer-process/layout/sizing.h"

namespace bulkhead::layout {
namespace {

bool is_nothing(const style::Length& length) {
  return length.resolve(1) == 0;
}

// Whether its margin on that side touches its children's.
bool has_open_top(const Box& box) {
  return !box.starts_formatting_context && box.style->border_top_width().px == 0 &&
         is_nothing(box.style->padding_top());
}

bool has_open_bottom(const Box& box) {
  return !box.starts_formatting_context && box.style->border_bottom_width().px == 0 &&
         is_nothing(box.style->padding_bottom());
}

bool margins_collapse_through(const Box& box) {
  if (!has_open_top(box) || !has_open_bottom(box) || box.marker() != nullptr || box.fills_viewport)
    return false;
  // A percentage of a height that is not given is `auto`.
  const bool has_height =
      !is_nothing(box.style->height) &&
      !(box.style->height.has_percent && box.parent->style->height.is_auto() && !box.is_in_quirks_mode);
  if (has_height || !is_nothing(box.style->min_height()) || box.style->aspect_ratio().terms != Size())
    return false;
  if (box.has_lines) return !makes_lines(box);
  bool has_float = false;
  return std::ranges::all_of(box.children(), [&](const Box* child) {
    has_float |= child->role == Box::Role::floated;
    return !child->is_in_flow() ||
           (!(has_float && child->style->clear != style::Clear::none) && margins_collapse_through(*child));
  });
}

void add_top_margins(const Box& box, float base, MarginStrut& strut) {
  strut.add(snap(box.style->margin_top().resolve(base)));
  if (!has_open_top(box) || box.has_lines) return;
  const float inner_base = box.style->width.try_resolve(base).value_or(base);
  bool has_float = false;
  for (Box* child : box.children()) {
    has_float |= child->role == Box::Role::floated;
    if (!child->is_in_flow()) continue;
    if (has_float && child->style->clear != style::Clear::none) return;
    add_top_margins(*child, inner_base, strut);
    if (!margins_collapse_through(*child)) return;
    strut.add(snap(child->style->margin_bottom().resolve(inner_base)));
  }
}

class BlockStacker {
 public:
  BlockStacker(Box& box, const Interior& interior, const Flow& flow)
      : box_(box),
        containing_(interior.containing()),
        flow_(flow),
        floats_(flow, interior),
        top_(interior.origin.y),
        y_(top_),
        is_at_open_top_(has_open_top(box)) {}

  float run() {
    for (Box* child : box_.children()) {
      if (child->role == Box::Role::out_of_flow) {
        const bool from_right = box_.style->is_right_to_left();
        set_static_position(*child,
                            {from_right ? floats_.whole().right : floats_.whole().left, y_after(pending_)},
                            {from_right ? 1.0F : 0.0F, 0});
      } else if (child->role == Box::Role::floated) {
        lay_out_shrunk(*child, containing_);
        floats_.place(*child, y_after(pending_));
      } else if (child == box_.first_child() && child->is_html("legend"_name) &&
                 box_.is_html("fieldset"_name)) {
        add_legend(*child);
      } else {
        add_block(*child);
      }
    }
    const bool hands_margins_on = has_open_bottom(box_) && !box_.style->height.is_fixed() &&
                                  box_.style->min_height().resolve(0) <= y_ - top_ &&
                                  box_.style->max_height().try_resolve({}).value_or(INFINITY) >= y_ - top_;
    if (!hands_margins_on) return y_after(pending_) - top_;
    box_.mutable_state().trailing_margins = pending_;
    return y_ - top_;
  }

 private:
  // At an open top, the margins have already moved this box itself.
  float y_after(const MarginStrut& margins) const { return is_at_open_top_ ? y_ : y_ + margins.sum(); }

  // Whether the child's last layout still holds, so that it need only be moved. In a long list nearly all do.
  bool is_settled(const Box& child) const {
    const LayoutState& state = child.state();
    return flow_.clamp == nullptr && state.stacking && state.laid_out_for &&
           state.laid_out_for->containing == containing_ && !state.touched_floats && !state.avoided_floats;
  }

  void add_block(Box& child) {
    LayoutState& state = child.mutable_state();
    const bool was_settled = is_settled(child);
    if (!was_settled) state.stacking = stacking_of(child, containing_.width);
    const Stacking stacking = *state.stacking;
    MarginStrut above = pending_;
    above.add(stacking.leading_margins);
    const float clearance = floats_.clearance(child.style->clear);
    const bool is_cleared = clearance > y_after(above);
    state.rect.y = std::max(clearance, y_after(above));

    const bool is_beside_floats = floats_.clearance(style::Clear::both) > state.rect.y;
    if (was_settled && !is_beside_floats) {
      place_across(child, state.rect.width, floats_.whole());
    } else {
      lay_out_block(child);
      state.avoided_floats = is_beside_floats;
    }

    if (state.rect.height == 0 && !is_cleared && stacking.margins_collapse_through) {
      pending_ = above;
    } else {
      y_ = std::min(state.rect.bottom(), style::kLongestLength);
      pending_ = state.trailing_margins;
      is_at_open_top_ = false;
    }
    pending_.add(state.margin.bottom);
    take_baselines_from(child);
  }

  void lay_out_block(Box& child) {
    resolve_edges(child, containing_);
    if (child.starts_formatting_context) return fit_beside_floats(child);
    const float width = used_width(child, containing_, containing_.width, AutoWidth::fills);
    place_across(child, width, floats_.whole());
    const Flow inner{flow_.floats, flow_.origin + child.rect().origin(), flow_.clamp};
    lay_out(child, {containing_, width}, &inner);
  }

  void take_baselines_from(const Box& child) {
    LayoutState& state = box_.mutable_state();
    if (!state.first_baseline) state.first_baseline = baseline_in_parent(child, child.first_baseline());
    if (child.is_scroller) {
      state.last_baseline = child.rect().bottom() + child.margin().bottom;
    } else if (child.last_baseline()) {
      state.last_baseline = baseline_in_parent(child, child.last_baseline());
    }
  }

  // A block that starts a formatting context narrows, or moves down, rather than overlap a float. Only its
  // margins may lie beneath a float.
  void fit_beside_floats(Box& child) {
    const Band whole = floats_.whole();
    Band band = floats_.free_band(child.rect().y, 0);
    while (true) {
      const Band room{
          band.left == whole.left ? whole.left : std::max(band.left - child.margin().left, whole.left),
          band.right == whole.right ? whole.right : std::min(band.right + child.margin().right, whole.right)};
      lay_out(child, {containing_, used_width(child, containing_, room.width(), AutoWidth::fills)});
      const Band lower = floats_.free_band(child.rect().y, child.rect().height);
      const Band needed{std::max(band.left, lower.left), std::min(band.right, lower.right)};
      if (needed != band) {
        band = needed;
        continue;
      }
      const float next_y = band == whole || child.rect().width <= band.width()
                               ? child.rect().y
                               : floats_.next_bottom(child.rect().y);
      if (next_y <= child.rect().y) return place_across(child, child.rect().width, room);
      child.mutable_rect().y = next_y;
      band = floats_.free_band(next_y, 0);
    }
  }

  void place_across(Box& child, float width, Band room) const {
    Edges& margin = child.mutable_margin();
    const bool left_is_auto = child.style->margin_left().is_auto();
    const bool right_is_auto = child.style->margin_right().is_auto();
    const float spare =
        room.width() - width - (left_is_auto ? 0 : margin.left) - (right_is_auto ? 0 : margin.right);
    float lead = 0;
    if (!share_among_auto_margins(margin.left, margin.right, left_is_auto, right_is_auto, spare) &&
        spare != 0) {
      const style::TextAlign align = box_.style->text_align;
      // The root takes its direction from the body:
      // https://drafts.csswg.org/css-writing-modes/#principal-flow
      const Box& director = child.is_html("body"_name) && box_.is_html("html"_name) ? child : box_;
      lead = align == style::TextAlign::_webkit_center  ? snap(std::max(spare, 0.0F) / 2)
             : align == style::TextAlign::_webkit_right ? std::max(spare, 0.0F)
             : director.style->is_right_to_left()       ? spare
                                                        : 0;
    }
    child.mutable_rect().x = room.left + margin.left + lead;
  }

  // A legend straddles its fieldset's top border:
  // https://html.spec.whatwg.org/multipage/rendering.html#the-fieldset-and-legend-elements
  void add_legend(Box& legend) {
    lay_out_shrunk(legend, containing_);
    legend.mutable_rect().x = floats_.whole().left + legend.margin().left;
    legend.mutable_rect().y = 0;
    const float beyond_border =
        std::max(legend.rect().height + legend.margin().bottom - box_.border().top, 0.0F);
    y_ += beyond_border;
    box_.mutable_extras().undecorated.top =
        std::floor(std::max(legend.rect().height - box_.border().top, 0.0F) / 2);
  }

  Box& box_;
  const Containing containing_;
  const Flow& flow_;
  const FloatsBeside floats_;
  const float top_;
  float y_;
  MarginStrut pending_;
  bool is_at_open_top_;
};

}  // namespace

Stacking stacking_of(const Box& box, float width) {
  Stacking stacking{.margins_collapse_through = margins_collapse_through(box)};
  add_top_margins(box, width, stacking.leading_margins);
  return stacking;
}

float lay_out_blocks(Box& box, const Interior& interior, const Flow& flow) {
  return BlockStacker(box, interior, flow).run();
}

Extents block_extents(Box& box) {
  Extents extents;
  float floats_in_a_row = 0;
  for (Box* child : box.children()) {
    if (child->role == Box::Role::out_of_flow) continue;
    const Extents own = contribution(*child);
    const bool is_floated = child->role == Box::Role::floated;
    if (child->style->clear != style::Clear::none || !(is_floated || child->starts_formatting_context))
      floats_in_a_row = 0;
    extents.include({own.min, floats_in_a_row + own.max});
    floats_in_a_row = is_floated ? floats_in_a_row + own.max : 0;
  }
  return extents;
}

}  // namespace bulkhead::layout
