#include "renderer-process/layout/kept_answers.h"

#include "renderer-process/layout/floats.h"
#include "renderer-process/layout/sizing.h"

namespace bulkhead::layout {
namespace {

// Whether the box's floats, or its positioned descendants, are placed together with boxes outside it.
bool reaches_outside(const Box& box) {
  return box.state().touched_floats || box.has_escaping;
}

}  // namespace

KeptAnswers::Outcome KeptAnswers::Outcome::of(const Box& box) {
  const LayoutState& state = box.state();
  return {state.rect.size(),   state.overflow,         state.content_shift, state.first_baseline,
          state.last_baseline, state.trailing_margins, state.stacking};
}

std::optional<KeptAnswers> KeptAnswers::of(const Box& box) {
  const LayoutState& state = box.state();
  // A cell's size is its table's doing.
  if (box.parent == nullptr || !state.laid_out_for || state.was_laid_out_in_several_ways || box.is_cell() ||
      reaches_outside(box))
    return std::nullopt;
  KeptAnswers kept;
  kept.extents_ = state.content_extents;
  kept.measures_ = state.measures;
  kept.constraints_ = *state.laid_out_for;
  kept.outcome_ = Outcome::of(box);
  return kept;
}

bool KeptAnswers::are_given_again(Box& box) const {
  if (extents_ && content_extents(box) != *extents_) return false;
  for (const auto& [constraints, answer] : measures_) {
    if (measure(box, constraints) != answer) return false;
  }
  Floats floats;
  const Flow flow{floats, {}};
  lay_out(box, constraints_, box.starts_formatting_context ? nullptr : &flow);
  if (outcome_.stacking) box.mutable_state().stacking = stacking_of(box, constraints_.containing.width);
  return !reaches_outside(box) && Outcome::of(box) == outcome_;
}

}  // namespace bulkhead::layout
