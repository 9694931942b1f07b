// The box tree, which layout fills in and paint reads. An element owns its box and keeps it from one layout
// to the next, so only boxes that hold a change are built and laid out again. Text, anonymous and generated
// boxes belong to their parents. The tree is the main thread's, and may be read only while it is up to date:
// a stale tree points to nodes that may be gone.
#pragma once

#include <memory>
#include <ranges>
#include <span>
#include <string_view>

#include "renderer-process/dom/element.h"
#include "renderer-process/layout/layout_state.h"
#include "renderer-process/style/properties/computed_style.h"

namespace bulkhead::layout {

// Holds a box that is about to be given a parent. It deletes the box unless an element owns that.
struct BoxDeleter {
  void operator()(Box* box) const;
};
using BoxRef = std::unique_ptr<Box, BoxDeleter>;

class SiblingIterator {
 public:
  using value_type = Box*;
  using difference_type = std::ptrdiff_t;

  SiblingIterator() = default;
  explicit SiblingIterator(Box* box) : box_(box) {}

  bool operator==(const SiblingIterator&) const = default;
  Box* operator*() const { return box_; }
  SiblingIterator& operator++();
  SiblingIterator operator++(int) { return std::exchange(*this, ++SiblingIterator(*this)); }

 private:
  Box* box_ = nullptr;
};

class Box : public dom::RenderingData {
 public:
  enum class Kind : std::uint8_t {
    block,  // Holds either blocks or lines.
    inline_box,
    text,
    line_break,
    replaced,
    flex,
    grid,
    table,
    row_group,
    row,
    column,
    frameset
  };

  enum class Role : std::uint8_t { block_level, inline_level, floated, out_of_flow };

  // `node` is its element or its text node. It is null for an anonymous box, and for generated text.
  explicit Box(dom::Node* node = nullptr) : node_(node) {}
  Box(const Box&) = delete;
  ~Box() override;

  // What the box is.
  dom::Element* element() const { return kind == Kind::text ? nullptr : static_cast<dom::Element*>(node_); }
  dom::Node* node() const { return node_; }
  bool is_anonymous() const { return element() == nullptr; }
  bool is_owned_by_element() const { return !is_anonymous() && !is_generated; }
  bool is_html(const dom::Name& name) const { return is_owned_by_element() && element()->is_html(name); }
  bool is_in_flow() const { return role == Role::block_level || role == Role::inline_level; }
  bool is_fragmented() const {
    return kind == Kind::inline_box || kind == Kind::text || kind == Kind::line_break;
  }
  bool is_cell() const { return kind == Kind::block && style->display == style::Display::table_cell; }
  // https://quirks.spec.whatwg.org/#the-percentage-height-calculation-quirk
  bool passes_on_percentage_heights() const {
    if (kind != Kind::block) return false;
    return is_anonymous() || fills_viewport ||
           (is_in_quirks_mode && style->height.is_auto() && role != Role::out_of_flow && !is_cell() &&
            !is_widget);
  }
  bool is_transformed() const { return !is_fragmented() && style->is_transformed(); }

  // https://drafts.csswg.org/css-ui/#content-selection
  bool is_selectable() const;

  // A text box's, before its white space is collapsed.
  virtual std::string_view source_text() const;

  // Its place in the tree.
  Box* first_child() const { return first_child_; }
  Box* next_sibling() const { return next_sibling_; }
  std::ranges::subrange<SiblingIterator> children() const {
    return {SiblingIterator(first_child_), SiblingIterator()};
  }
  Box* marker() const { return extras().marker.get(); }
  void adopt_children(std::span<BoxRef> children);  // The box must have no children yet.
  void remove_children();

  // For an element's box. The box that held it has to be built again, so it lets go of all its children.
  void leave_parent();

  // Whether it is the containing block of descendants that have this `position`.
  bool contains_positioned(style::Position position) const;
  const Box* containing_box() const;

  // For a fragmented box: the block whose lines it is on.
  const Box& block_container() const;

  // Where the box is. A box that has no state of its own reads as all zeros.
  const Rect& rect() const { return state().rect; }
  const Edges& margin() const { return state().margin; }
  const Edges& border() const { return state().border; }
  const Edges& padding() const { return state().padding; }
  Point shift() const { return state().shift; }
  float content_shift() const { return state().content_shift; }
  float content_height() const { return state().content_height; }
  std::optional<float> first_baseline() const { return state().first_baseline; }
  std::optional<float> last_baseline() const { return state().last_baseline; }

  Edges frame() const { return border() + padding(); }
  Rect border_box() const { return Rect::at({}, rect().size()); }
  Rect padding_box() const { return border_box().inset(border()); }
  Rect content_box() const { return border_box().inset(frame()); }
  Size margin_size() const {
    return {rect().width + margin().horizontal(), rect().height + margin().vertical()};
  }

  // The origin of the box's own coordinates, in its parent's. A fragmented box shares its block's
  // coordinates.
  Point offset() const {
    return rect().origin() + shift() + Point{0, parent == nullptr ? 0 : parent->content_shift()};
  }
  Point offset_within(const Box* ancestor) const;  // Null for the document.

  // These rectangles are in the box's own coordinates.
  Rect bounds() const;               // Its border box, or around its fragments.
  Rect overflow() const;             // The scrollable overflow, whether or not the box clips it.
  Rect overflow_for_parent() const;  // After its clip and its transform.

  // A fragmented box has a fragment on each of its lines. Its block container stores them.
  std::span<const Fragment> fragments() const { return {fragments_, fragment_count_}; }
  void set_fragments(const Fragment* first, std::uint32_t count);
  std::span<const PlacedWord> words_of(const Fragment& fragment) const;

  bool has_state() const { return state_ != nullptr; }
  const LayoutState& state() const { return state_ ? *state_ : kNoState; }
  const BoxExtras& extras() const { return state_ && state_->extras ? *state_->extras : kNoExtras; }
  bool has_extras() const { return state_ && state_->extras; }

  // These make the state or the extras if the box has none. They are const because scrolling and paint, which
  // move no box, also keep things there.
  LayoutState& mutable_state() const;
  BoxExtras& mutable_extras() const;
  Rect& mutable_rect() { return mutable_state().rect; }
  Edges& mutable_margin() { return mutable_state().margin; }

  // Makes the next layout redo the box's contents. The box keeps its position and its edges.
  void invalidate_layout();
  void invalidate_ink_bounds();  // Its ancestors' too.
  void drop_state() { state_.reset(); }

  // The memory that the box and its descendants take up.
  std::size_t bytes() const;

  style::StyleRef style;  // A text's is its parent element's.
  Box* parent = nullptr;

  Kind kind : 4 = Kind::block;
  Role role : 2 = Role::block_level;
  bool is_generated : 1 = false;  // The box is the ::before or the ::after of element().
  bool is_after : 1 = false;      // The generated box is ::after.
  bool is_viewport : 1 = false;
  bool has_lines : 1 = false;
  bool is_widget : 1 = false;        // A form control, which never stretches to fill its line.
  bool centers_content : 1 = false;  // From top to bottom, as a button does.
  bool is_in_quirks_mode : 1 = false;
  bool has_quirky_lines : 1 = false;  // In limited-quirks mode too, only text gives a line its height.
  bool fills_viewport : 1 = false;    // The root or the body in quirks mode, or the root around a frameset.
  bool clips : 1 = false;
  bool is_scroller : 1 = false;
  bool starts_formatting_context : 1 = false;
  bool height_matters_inside : 1 = false;  // If not, a change of height leaves its contents where they are.
  bool has_counters : 1 = false;           // It or a descendant may change or show a CSS counter.
  bool has_escaping : 1 = false;           // A positioned descendant has its containing block further up.

  bool needs_building : 1 = false;
  // It is replaced, or holds the children of an element that has `display: contents`. So a change to any
  // descendant of its element rebuilds it.
  bool hides_descendants : 1 = false;

  // For a text box.
  bool follows_space : 1 = false;      // So its own leading space collapses away.
  bool follows_letter : 1 = false;     // So `capitalize` leaves its first letter alone.
  bool shows_source_text : 1 = false;  // Neither collapsing nor `text-transform` changes it.

 private:
  static const LayoutState kNoState;
  static const BoxExtras kNoExtras;

  std::uint32_t fragment_count_ = 0;  // Declared first, to share eight bytes with the flags.
  const Fragment* fragments_ = nullptr;
  dom::Node* node_;
  Box* first_child_ = nullptr;
  Box* next_sibling_ = nullptr;
  mutable std::unique_ptr<LayoutState> state_;
};

inline SiblingIterator& SiblingIterator::operator++() {
  box_ = box_->next_sibling();
  return *this;
}

}  // namespace bulkhead::layout
