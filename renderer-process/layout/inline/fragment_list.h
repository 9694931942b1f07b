// Gathers the fragments and words of a block's lines, and packs them into two arrays of just the right size.
#pragma once

#include <vector>

#include "renderer-process/layout/inline/paragraph.h"

namespace bulkhead::layout {

class FragmentList {
 public:
  explicit FragmentList(Box& block) : block_(block) {}

  // The next text starts a fragment, even if it is of the same box as the last.
  void start_line() { last_text_ = {}; }

  void add_text(const InlineItem& item, float x, float baseline);
  void add(Box& box, const Fragment& fragment) { fragments_.emplace_back(&box, fragment); }

  // Gives the arrays to the block, and each box its part. The boxes must have no fragments yet.
  void store();

 private:
  Box& block_;
  std::vector<std::pair<Box*, Fragment>> fragments_;  // Line by line.
  std::vector<PlacedWord> words_;
  std::pair<const Box*, std::uint8_t> last_text_;  // With its bidi level.
  bool last_was_word_ = false;
};

}  // namespace bulkhead::layout
