#include "renderer-process/layout/box.h"

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/editability.h"
#include "renderer-process/layout/stable_ids.h"

namespace bulkhead::layout {

const LayoutState Box::kNoState;
const BoxExtras Box::kNoExtras;

BoxExtras::BoxExtras() = default;

BoxExtras::~BoxExtras() {
  if (scroll.id) release_id(scroll.id);
}

void BoxDeleter::operator()(Box* box) const {
  if (!box->is_owned_by_element()) delete box;
}

Box::~Box() {
  remove_children();
  if (is_owned_by_element()) leave_parent();
}

void Box::leave_parent() {
  if (parent == nullptr) return;
  Box* holder = parent;
  while (holder->is_anonymous() && !holder->is_viewport) {
    holder = holder->parent;
  }
  holder->remove_children();
  holder->needs_building = true;
}

std::string_view Box::source_text() const {
  return static_cast<const dom::CharacterData*>(node_)->data();
}

bool Box::is_selectable() const {
  return style->user_select() != style::UserSelect::none || (node_ != nullptr && dom::is_editable(*node_));
}

void Box::adopt_children(std::span<BoxRef> children) {
  Box** link = &first_child_;
  for (BoxRef& child : children) {
    child->parent = this;
    *link = child.release();
    link = &(*link)->next_sibling_;
  }
}

void Box::remove_children() {
  if (has_extras()) state_->extras->batches.clear();
  while (first_child_ != nullptr) {
    const BoxRef child(first_child_);
    first_child_ = std::exchange(child->next_sibling_, nullptr);
    child->parent = nullptr;
  }
}

bool Box::contains_positioned(style::Position position) const {
  if (is_viewport || is_transformed()) return true;
  // https://drafts.fxtf.org/filter-effects/#FilterProperty, which makes an exception of the root element.
  if (!style->filter().empty() && kind != Kind::text && !is_html("html"_name)) return true;
  return position == style::Position::absolute && kind != Kind::text && style->is_positioned();
}

const Box* Box::containing_box() const {
  const Box* ancestor = parent;
  while (role == Role::out_of_flow && !ancestor->contains_positioned(style->position)) {
    ancestor = ancestor->parent;
  }
  return ancestor;
}

const Box& Box::block_container() const {
  const Box* block = parent;
  while (block->is_fragmented()) {
    block = block->parent;
  }
  return *block;
}

Point Box::offset_within(const Box* ancestor) const {
  Point sum;
  for (const Box* at = this; at != ancestor; at = at->parent) {
    sum = sum + at->offset();
  }
  return sum;
}

Rect Box::bounds() const {
  if (!is_fragmented() || fragment_count_ == 0) return border_box();
  Rect all = fragments_->rect;
  for (const Fragment& fragment : fragments().subspan(1)) {
    all = all.united(fragment.rect);
  }
  return all;
}

// A fragmented box stores only what the positioned boxes that it contains add.
Rect Box::overflow() const {
  if (!is_fragmented()) return state().overflow;
  Rect all = bounds();
  for (const Box* child : children()) {
    if (child->role != Role::out_of_flow)
      all = all.united(child->overflow_for_parent().moved(child->offset()));
  }
  return all.united(state().overflow);
}

Rect Box::overflow_for_parent() const {
  const Rect own = clips ? border_box() : overflow();
  return is_transformed() ? style->transform_of(border_box()).map(own) : own;
}

void Box::set_fragments(const Fragment* first, std::uint32_t count) {
  fragments_ = first;
  fragment_count_ = count;
}

std::span<const PlacedWord> Box::words_of(const Fragment& fragment) const {
  return {block_container().state().words.get() + fragment.first_word, fragment.word_count};
}

LayoutState& Box::mutable_state() const {
  if (!state_) state_ = std::make_unique<LayoutState>();
  return *state_;
}

BoxExtras& Box::mutable_extras() const {
  std::unique_ptr<BoxExtras>& extras = mutable_state().extras;
  if (!extras) extras = std::make_unique<BoxExtras>();
  return *extras;
}

void Box::invalidate_layout() {
  if (!state_) return;
  invalidate_ink_bounds();
  state_->content_extents.reset();
  state_->laid_out_for.reset();
  state_->contents_laid_out_for.reset();
  state_->stacking.reset();
  state_->measures.clear();
  state_->was_laid_out_in_several_ways = false;
  state_->fragments.reset();
  state_->words.reset();
  state_->line_bytes = 0;
}

// A box has ink bounds only if all its descendants have, so the walk ends at the first block that has none.
void Box::invalidate_ink_bounds() {
  if (state_) state_->ink.reset();
  if (has_extras()) state_->extras->batches.clear();
  for (const Box* child = this; child->parent != nullptr; child = child->parent) {
    const Box& above = *child->parent;
    if (!above.extras().batches.empty()) {
      std::vector<ChildBatch>& batches = above.mutable_extras().batches;
      // A fragmented box may not know its batch, and a marker is in none.
      if (child->is_fragmented() || child == above.marker()) {
        batches.clear();
      } else {
        batches[child->state().batch].is_stale = true;
      }
    }
    if (!above.is_fragmented() && !above.state().ink) return;
    if (above.state_) above.state_->ink.reset();
  }
}

// This reads no node and no fragment, so the tree may be stale.
std::size_t Box::bytes() const {
  std::size_t total = sizeof(Box);
  if (state_) {
    total += sizeof(LayoutState) + state_->line_bytes +
             std::ranges::distance(state_->measures) * (sizeof(state_->measures.front()) + sizeof(void*));
  }
  if (has_extras()) {
    total += sizeof(BoxExtras) + extras().batches.capacity() * sizeof(ChildBatch) +
             (extras().shared_borders ? sizeof(SharedBorders) : 0) +
             (marker() != nullptr ? marker()->bytes() : 0);
  }
  for (const Box* child : children()) {
    total += child->bytes();
  }
  return total;
}

}  // namespace bulkhead::layout
