// A parent knows a child only by the answers that it got from it: its extents, its measures and its last
// layout. If a changed box gives all the same answers again, nothing outside it has to move. Chromium's
// "relayout boundaries" are the special case of a box whose size is fixed by its style.
#pragma once

#include <optional>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

class KeptAnswers {
 public:
  // Call it before the box is invalidated. Nothing if the box cannot be laid out without its parent.
  static std::optional<KeptAnswers> of(const Box& box);

  // Lays the box out as before, where it stands. Its style must be the same.
  bool are_given_again(Box& box) const;

 private:
  // All that the last layout handed up.
  struct Outcome {
    static Outcome of(const Box& box);
    bool operator==(const Outcome&) const = default;

    Size size;
    Rect overflow;
    float content_shift;
    std::optional<float> first_baseline;
    std::optional<float> last_baseline;
    MarginStrut trailing_margins;
    std::optional<Stacking> stacking;
  };

  std::optional<Extents> extents_;
  decltype(LayoutState::measures) measures_;
  Constraints constraints_;
  Outcome outcome_{};
};

}  // namespace bulkhead::layout
