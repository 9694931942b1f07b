#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

// A child may outlive this box, in its element.
Box::~Box() {
  for (const BoxRef& child : children) {
    if (child->parent == this) child->parent = nullptr;
  }
}

bool Box::contains_positioned(style::Position position) const {
  if (is_viewport || is_transformed()) return true;
  return position == style::Position::absolute && kind != Kind::text && style->is_positioned();
}

const Box* Box::containing_box() const {
  const Box* ancestor = parent;
  while (role == Role::out_of_flow && !ancestor->contains_positioned(style->position)) {
    ancestor = ancestor->parent;
  }
  return ancestor;
}

Point Box::offset_within(const Box* ancestor) const {
  Point sum;
  for (const Box* at = this; at != ancestor; at = at->parent) {
    sum = sum + at->offset();
  }
  return sum;
}

Rect Box::bounds() const {
  if (!is_fragmented() || fragments.empty()) return border_box();
  Rect all = fragments[0].rect;
  for (const Fragment& fragment : fragments) {
    all = all.united(fragment.rect);
  }
  return all;
}

BoxExtras& Box::extras() const {
  if (!extras_) extras_ = std::make_unique<BoxExtras>();
  return *extras_;
}

void Box::invalidate() {
  content_extents.reset();
  laid_out_for.reset();
  contents_laid_out_for.reset();
  measures.clear();
  paragraph.reset();
  fragments.clear();
  escaping.clear();
  rect = {};
  content_shift = 0;
  if (extras_) {
    *extras_ = {.scroll_offset = extras_->scroll_offset,
                .scroll_generation = extras_->scroll_generation,
                .id = extras_->id};
  }
}

}  // namespace bulkhead::layout
