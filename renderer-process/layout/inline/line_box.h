// Places what is on one line, across and then up and down, and gives the boxes their fragments:
// https://drafts.csswg.org/css2/#line-height
#pragma once

#include <span>
#include <vector>

#include "renderer-process/layout/floats.h"
#include "renderer-process/layout/inline/fragment_list.h"

namespace bulkhead::layout {

class LineBoxBuilder {
 public:
  LineBoxBuilder(Box& block, const Paragraph& paragraph, FragmentList& fragments)
      : block_(block), paragraph_(paragraph), fragments_(fragments) {}

  // Gives the line's height.
  float add_line(std::span<InlineItem> items, Band band, float top, bool is_last);

 private:
  // From a baseline: `above` upwards, and `below` downwards.
  struct Reach {
    float above = -INFINITY;
    float below = -INFINITY;

    float height() const { return std::max(above + below, 0.0F); }
  };

  // Boxes that align to one baseline. The first is the line's own. Each other is set at the line's top or
  // bottom.
  struct Group {
    Reach reach;
    bool is_at_bottom = false;
    float baseline = 0;
  };

  // An inline box or an atomic one, on this line.
  struct Placement {
    Box* box;
    std::size_t group = 0;
    float drop = 0;  // Of its baseline below its group's.
    Band across{INFINITY, -INFINITY};
    bool has_start = false;
    bool has_end = false;
  };

  std::vector<float> place_across(std::span<InlineItem> items, Band band, bool is_last) const;
  std::vector<std::size_t> align_items(std::span<const InlineItem> items, std::span<const float> xs);
  std::size_t align(Box& box, std::size_t parent);
  void include(const Placement& placement, Reach reach);
  void include_fallback_fonts(const Placement& placement, const InlineItem& item);
  float settle_groups(float top);
  float baseline_of(const Placement& placement) const {
    return groups_[placement.group].baseline + placement.drop;
  }
  void make_fragment(const Placement& placement, bool line_is_empty, float top) const;

  static Reach line_reach(const style::ComputedStyle& style);
  static Reach leaded(const text::FontMetrics& font, float height);
  static Reach atomic_reach(const Box& box);

  Box& block_;
  const Paragraph& paragraph_;
  FragmentList& fragments_;
  std::vector<Box*> unclosed_;  // The inline boxes that go on from the line before.
  std::vector<Group> groups_;
  std::vector<Placement> placements_;  // The first is the block's own.
};

}  // namespace bulkhead::layout
