#include "renderer-process/web/page/rendering/scrolling.h"

#include "common/text.h"
#include "common/url/percent_encoding.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/layout/inline/caret.h"
#include "renderer-process/layout/stable_ids.h"
#include "renderer-process/layout/tree/graphics_root.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

using layout::Box;

// How far to scroll along one axis. The arguments are from the port's start to the target's, and end to end.
float distance_to_align(ScrollAlignment alignment, float start_gap, float end_gap) {
  const bool is_in_sight = (start_gap >= 0) == (end_gap <= 0) || start_gap == 0 || end_gap == 0;
  switch (alignment) {
    case ScrollAlignment::start:
      return start_gap;
    case ScrollAlignment::end:
      return end_gap;
    case ScrollAlignment::nearest:
      return is_in_sight ? 0 : std::abs(start_gap) < std::abs(end_gap) ? start_gap : end_gap;
    case ScrollAlignment::center_if_hidden:
      if (is_in_sight) return 0;
      break;
    case ScrollAlignment::center:
      break;
  }
  return (start_gap + end_gap) / 2;
}

Point distance_to_align(ScrollAlignments alignments, const Rect& target, const Rect& port) {
  return {distance_to_align(alignments.across, target.x - port.x, target.right() - port.right()),
          distance_to_align(alignments.down, target.y - port.y, target.bottom() - port.bottom())};
}

// The scrollport less its `scroll-padding`: https://drafts.csswg.org/css-scroll-snap/#optimal-viewing-region
Rect viewing_region(const Box& scroller) {
  const Rect port = scroller.padding_box();
  const Box* styled = scroller.is_viewport ? scroller.first_child() : &scroller;
  if (styled == nullptr) return port;
  const style::ComputedStyle& style = *styled->style;
  return port.inset(
      {style.scroll_padding_top().resolve(port.height), style.scroll_padding_right().resolve(port.width),
       style.scroll_padding_bottom().resolve(port.height), style.scroll_padding_left().resolve(port.width)});
}

const Box& root_of(const Box& box) {
  return box.parent == nullptr ? box : root_of(*box.parent);
}

dom::Element* indicated_element(dom::Document& document, const std::string& fragment) {
  if (dom::Element* element = document.ids().find(fragment)) return element;
  return document.find_descendant([&](const dom::Element& each) {
    return each.is_html("a"_name) && each.attribute_or_empty("name"_name) == fragment;
  });
}

}  // namespace

void Scrolling::trace(js::Tracer& tracer) const {
  for (const dom::Node* node : scrolled_) {
    tracer(node);
  }
  tracer(field_with_caret_);
  tracer(target_);
}

void Scrolling::scroll_to(const Box& scroller, Point offset) {
  if (!scroller.is_scroller) return;
  const Point before = layout::scroll_offset(scroller);
  layout::ScrollState& state = scroller.mutable_extras().scroll;
  state.offset = {std::round(offset.x), std::round(offset.y)};
  // Even if it stays: the compositor may have moved it meanwhile.
  ++state.generation;
  if (layout::scroll_offset(scroller) == before) return;
  // The view itself notices when its outermost viewport has moved.
  if (!scroller.is_viewport || view_.parent_view() != nullptr) view_.invalidate_paint();
  note_scrolled(scroller);
}

void Scrolling::note_scrolled(const Box& scroller) {
  if (scroller.is_viewport) last_viewport_offset_ = layout::scroll_offset(scroller);
  dom::Node* target =
      scroller.is_viewport ? static_cast<dom::Node*>(&window_.document()) : scroller.element();
  if (std::ranges::count(scrolled_, target) == 0) scrolled_.push_back(target);
  view_.updates().request();
}

void Scrolling::follow_compositor(display::StableId id, Point offset, std::uint32_t generation) {
  const Box& root = view_.viewport_box();
  const Box* scroller = layout::box_with_id(id);
  if (scroller == nullptr || &root_of(*scroller) != &root ||
      scroller->extras().scroll.generation != generation)
    return;
  scroller->mutable_extras().scroll.offset = offset;
  note_scrolled(*scroller);
}

void Scrolling::scroll_into_view(dom::Element& element, ScrollAlignments alignments, ScrollReach reach) {
  view_.viewport_box();
  const std::optional<layout::ShownArea> area = layout::ShownArea::of(element);
  if (!area) return;
  const style::ComputedStyle& style = *area->box->style;
  const Edges margin{-style.scroll_margin_top().px, -style.scroll_margin_right().px,
                     -style.scroll_margin_bottom().px, -style.scroll_margin_left().px};
  reveal(*area->box, area->rect.inset(margin), alignments, reach);
}

void Scrolling::reveal(const Box& box, Rect rect, ScrollAlignments alignments, ScrollReach reach) {
  for (const Box* scroller = layout::scroller_of(box); scroller != nullptr;
       scroller = layout::scroller_of(*scroller)) {
    const std::optional<Affine> to_scroller = layout::to_viewport(*scroller).inverse();
    if (!to_scroller) continue;
    // Across, `start` and `end` follow the direction of the text.
    ScrollAlignments own = alignments;
    if (scroller->style->is_right_to_left() && own.across == ScrollAlignment::start)
      own.across = ScrollAlignment::end;
    if (scroller->style->is_right_to_left() && alignments.across == ScrollAlignment::end)
      own.across = ScrollAlignment::start;
    const Rect target = (*to_scroller * layout::to_viewport(box)).map(rect);
    scroll_to(*scroller,
              layout::scroll_offset(*scroller) + distance_to_align(own, target, viewing_region(*scroller)));
  }
  // The frames above can show no more than this frame does.
  const Rect seen = layout::to_viewport(box).map(rect);
  const Rect part = layout::overlap(seen, Rect::at({}, view_.viewport())).value_or(seen);
  if (View* parent = view_.parent_view()) {
    if (reach == ScrollReach::all_frames || parent->window().is_same_origin(window_))
      parent->scrolling().reveal_in_frame(*window_.frame().owner, part, alignments, reach);
  } else if (reach == ScrollReach::all_frames && window_.frame().parent != nullptr) {
    const Environment& environment = window_.environment();
    environment.send(msg::WidgetReport{environment.document, msg::ScrollIntoViewRequested{part, alignments}});
  }
}

void Scrolling::reveal_in_frame(dom::Element& iframe, const Rect& rect, ScrollAlignments alignments,
                                ScrollReach reach) {
  if (const Box* box = view_.box_of(iframe))
    reveal(*box, rect.moved(box->content_box().origin()), alignments, reach);
}

void Scrolling::go_to_fragment() {
  dom::Document& document = window_.document();
  const std::string fragment = percent_decode(document.url().fragment().value_or(""));
  if (target_ != nullptr && target_->is_connected()) view_.state_changed(*target_);
  target_ = fragment.empty() ? nullptr : indicated_element(document, fragment);
  if (target_ != nullptr) {
    view_.state_changed(*target_);
    // Otherwise a parent could learn which ids another origin's document has, from its own scroll position.
    scroll_into_view(*target_, {}, ScrollReach::same_origin_frames);
  } else if ((fragment.empty() || equals_ignoring_case(fragment, "top")) &&
             view_.scroll_offset() != Point()) {
    scroll_to(view_.viewport_box(), {});
  }
}

void Scrolling::follow_caret() {
  dom::Element* field = std::exchange(field_with_caret_, nullptr);
  const Box* box = field == nullptr || !dom::is_text_field(*field) ? nullptr : view_.box_of(*field);
  if (box == nullptr || !box->has_lines) return;
  const dom::ShownText shown = dom::shown_text(*field);
  const Point offset = layout::scroll_offset(*box);
  const Rect caret = layout::caret_rect(*box, shown.is_placeholder ? 0 : shown.caret).moved(-offset);
  const Point distance =
      distance_to_align({ScrollAlignment::nearest, ScrollAlignment::nearest}, caret, box->content_box());
  if (distance != Point()) scroll_to(*box, offset + distance);
}

void Scrolling::fire_events() {
  const std::vector<js::Root<dom::Node>> targets(scrolled_.begin(), scrolled_.end());
  scrolled_.clear();
  for (const char* type : {"scroll", "scrollend"}) {
    for (const js::Root<dom::Node>& target : targets) {
      target->fire(type, {.bubbles = target->type() == dom::Node::Type::document});
    }
  }
}

}  // namespace bulkhead::web
