// Fills a block's lines, between its floats: https://drafts.csswg.org/css2/#inline-formatting

#include "renderer-process/layout/floats.h"
#include "renderer-process/layout/inline/line_box.h"
#include "renderer-process/layout/sizing.h"

namespace bulkhead::layout {
namespace {

// Widths of text are not snapped, so a sum may be out by this much.
constexpr float kSlack = 1.0F / 64;

class LineBreaker {
 public:
  LineBreaker(Box& block, const Interior& interior, const Flow& flow)
      : block_(block),
        paragraph_(Paragraph::of(block)),
        containing_(interior.containing()),
        flow_(flow),
        floats_(flow, interior),
        y_(interior.origin.y) {}

  // Gives the bottom of the last line.
  float run() {
    measure_items();
    if (block_.has_extras()) block_.mutable_extras().clamped_line.reset();
    FragmentList fragments(block_);
    LineBoxBuilder builder(block_, paragraph_, fragments);
    indent_ = snap(block_.style->text_indent().resolve(containing_.width));
    for (std::size_t start = 0; start < items_.size();) {
      const std::size_t end = fit_line(start);
      const std::span<InlineItem> line(&items_[start], end - start);
      const Band band = block_.style->is_right_to_left() ? Band{band_.left, band_.right - indent_}
                                                         : Band{band_.left + indent_, band_.right};
      const float height = builder.add_line(line, band, y_, end == items_.size());
      if (flow_.clamp != nullptr && height > 0) count_line({band.left, y_, band.width(), height});
      y_ = std::min(y_ + height, style::kLongestLength);
      place_floats(line);
      for (const InlineItem& item : line) {
        if (item.box->kind == Box::Kind::line_break)
          y_ = std::max(y_, floats_.clearance(item.box->style->clear));
      }
      indent_ = 0;
      start = end;
    }
    fragments.store();
    for (const InlineItem& item : items_) {
      if (item.kind == Kind::close) finish(*item.box);
    }
    return y_;
  }

 private:
  using Kind = InlineItem::Kind;
  using Wrap = InlineItem::Wrap;

  // The paragraph's items, with the widths that depend on this block's.
  void measure_items() {
    clear_fragments(block_);
    items_.reserve(paragraph_.items.size());
    for (InlineItem item : paragraph_.items) {
      Box& box = *item.box;
      if (item.kind == Kind::open) resolve_edges(box, containing_);
      if (item.kind == Kind::open || item.kind == Kind::close)
        item.width = edge_width(item, containing_.width);
      if (item.kind == Kind::atomic || item.kind == Kind::floated) lay_out_shrunk(box, containing_);
      if (item.kind == Kind::atomic) item.width = box.margin_size().width;

      const bool may_be_cut = box.style->overflow_wrap != style::OverflowWrap::normal ||
                              box.style->word_break == style::WordBreak::break_word;
      if (item.kind == Kind::word && may_be_cut && box.style->wraps_lines() &&
          item.width > containing_.width + kSlack) {
        std::ranges::move(paragraph_.split_into_characters(item, Wrap::as_last_resort),
                          std::back_inserter(items_));
      } else {
        items_.push_back(item);
      }
    }
  }

  void count_line(const Rect& line) const {
    LineClamp& clamp = *flow_.clamp;
    if (clamp.lines_left == 0) {
      clamp.has_more_lines = true;
    } else {
      clamp = {clamp.lines_left - 1, &block_, line, flow_.origin.y + line.bottom()};
    }
  }

  // Gives the end of the line that begins at `start`, having moved down to where it fits if floats are in the
  // way.
  std::size_t fit_line(std::size_t start) {
    while (true) {
      band_ = floats_.free_band(y_, block_.style->used_line_height());
      const auto [end, overflows] = fill_line(start);
      const float lower =
          overflows && band_ != floats_.whole() && block_.style->wraps_lines() ? floats_.next_bottom(y_) : y_;
      if (lower <= y_) return end;
      y_ = lower;
    }
  }

  std::pair<std::size_t, bool> fill_line(std::size_t start) {
    float used = indent_;
    float hanging = 0;  // Spaces, which count only once something follows them.
    bool has_content = false;
    bool overflows = false;
    std::size_t best_end = start;
    Wrap best_wrap = Wrap::as_last_resort;
    for (std::size_t at = start; at < items_.size(); ++at) {
      InlineItem& item = items_[at];
      if (item.wrap != Wrap::never && has_content) {
        if (overflows) return {at, true};
        if (item.wrap >= best_wrap) std::tie(best_end, best_wrap) = std::pair(at, item.wrap);
      }
      if (item.kind == Kind::forced_break) return {after_closing_tags(at + 1), overflows};
      if (item.kind == Kind::floated) try_float(at, has_content ? used : -INFINITY);
      if (item.kind == Kind::tab) item.width = tab_width(item, used + hanging);
      if (item.hangs()) {
        hanging += has_content || !item.is_collapsible() ? item.width : 0;
        continue;
      }
      used += item.width + (item.is_content() ? std::exchange(hanging, 0) : 0);
      has_content |= item.is_content();
      if (used <= band_.width() + kSlack || !has_content) continue;
      if (best_end > start) return {best_end, false};
      overflows = true;
    }
    return {items_.size(), overflows};
  }

  std::size_t after_closing_tags(std::size_t at) const {
    while (at < items_.size() && items_[at].kind == Kind::close) {
      ++at;
    }
    return at;
  }

  // A float goes beside this line if there is room, and if none before it is waiting for the next.
  void try_float(std::size_t at, float used) {
    if (at < first_unplaced_ || has_waiting_float_) return;
    Box& box = *items_[at].box;
    has_waiting_float_ = used + box.margin_size().width > band_.width() + kSlack;
    if (has_waiting_float_) return;
    floats_.place(box, y_);
    first_unplaced_ = at + 1;
    band_ = floats_.free_band(y_, block_.style->used_line_height());
  }

  void place_floats(std::span<InlineItem> line) {
    for (const InlineItem& item : line) {
      const auto at = static_cast<std::size_t>(&item - items_.data());
      if (item.kind != Kind::floated || at < first_unplaced_) continue;
      floats_.place(*item.box, y_);
      first_unplaced_ = at + 1;
    }
    has_waiting_float_ = false;
  }

  static void clear_fragments(const Box& parent) {
    for (Box* child : parent.children()) {
      child->set_fragments(nullptr, 0);
      if (child->kind == Box::Kind::inline_box) clear_fragments(*child);
    }
  }

  Box& block_;
  const Paragraph paragraph_;
  const Containing containing_;
  const Flow& flow_;
  const FloatsBeside floats_;
  std::vector<InlineItem> items_;
  float y_;
  Band band_;
  float indent_ = 0;
  std::size_t first_unplaced_ = 0;  // No float before this item is still to be placed.
  bool has_waiting_float_ = false;
};

}  // namespace

float lay_out_lines(Box& box, const Interior& interior, const Flow& flow) {
  return LineBreaker(box, interior, flow).run() - interior.origin.y;
}

}  // namespace bulkhead::layout
