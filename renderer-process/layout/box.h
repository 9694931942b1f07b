// The box tree, which layout fills in and paint reads. An element keeps its box from one layout to the next,
// so only boxes that hold a change are built and laid out again. It belongs to the main thread, and may be
// used only while it is up to date: a stale tree points to elements that may be gone.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer-process/display/display_list.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/layout/constraints.h"
#include "renderer-process/style/properties/computed_style.h"

namespace bulkhead::layout {

struct Box;
struct Paragraph;
using BoxRef = std::shared_ptr<Box>;

struct PlacedWord {
  std::shared_ptr<const text::ShapedText> shaped;
  float x = 0;
  std::uint32_t offset = 0;  // Its bytes in the paragraph.
  std::uint32_t length = 0;
};

// The part of a text or of an inline box that is on one line.
struct Fragment {
  Rect rect;
  float baseline = 0;
  bool has_left_edge = true;
  bool has_right_edge = true;
  std::vector<PlacedWord> words;
};

// What an image or a form control measures when style does not say.
struct NaturalSize {
  std::optional<float> width;
  std::optional<float> height;
  std::optional<float> ratio;
};

// One side of a box in a table whose borders collapse: the box whose border won there, and which of its
// sides.
struct SharedBorder {
  const Box* winner = nullptr;
  std::size_t side = 0;
  float width = 0;
};

// Whatever few boxes need.
struct BoxExtras {
  NaturalSize natural;
  BoxRef marker;  // A list item's, if it hangs outside.
  std::optional<std::array<SharedBorder, 4>> shared_borders;
  Edges undecorated;    // Inside the box but outside its border: a table's captions.
  Edges inner_padding;  // A control's own, inside what its style asks for.
  std::vector<float> column_widths;
  std::vector<float> row_heights;
  Point static_anchor;  // Which point of a positioned box sits at its static position, from 0 to 1.
  Point static_position;
  Point scroll_offset;
  std::uint32_t scroll_generation = 0;
  display::StableId id;
};

struct Box {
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
    column
  };

  enum class Role : std::uint8_t { block_level, inline_level, floated, out_of_flow };

  Box() = default;
  Box(const Box&) = delete;
  ~Box();

  bool is_in_flow() const { return role == Role::block_level || role == Role::inline_level; }
  bool is_fragmented() const {
    return kind == Kind::inline_box || kind == Kind::text || kind == Kind::line_break;
  }
  bool is_cell() const { return kind == Kind::block && style->display == style::Display::table_cell; }
  bool is_anonymous() const { return element == nullptr; }
  bool is_html(std::string_view name) const {
    return element != nullptr && !is_generated && element->is_html() && element->local_name() == name;
  }
  bool is_transformed() const { return !is_fragmented() && style->is_transformed(); }

  // Whether it is the containing block of descendants that have this `position`.
  bool contains_positioned(style::Position position) const;
  const Box* containing_box() const;

  Edges frame() const { return border + padding; }
  Rect border_box() const { return Rect::at({}, rect.size()); }
  Rect padding_box() const { return border_box().inset(border); }
  Rect content_box() const { return border_box().inset(frame()); }
  Size margin_size() const { return {rect.width + margin.horizontal(), rect.height + margin.vertical()}; }

  // Of its own coordinates within its parent's. A fragmented box shares those of its lines.
  Point offset() const {
    return rect.origin() + shift + Point{0, parent == nullptr ? 0 : parent->content_shift};
  }

  Point offset_within(const Box* ancestor) const;  // Null for the document.

  // In its own coordinates: its border box, or the bounds of its fragments.
  Rect bounds() const;

  BoxExtras& extras() const;
  const BoxExtras* extras_if_any() const { return extras_.get(); }
  Box* marker() const { return extras_ ? extras_->marker.get() : nullptr; }

  // Forgets all that layout has worked out.
  void invalidate();

  // What it is.
  Kind kind = Kind::block;
  Role role = Role::block_level;
  bool is_generated = false;  // Its element is the one that has it as ::before or ::after.
  bool is_viewport = false;
  bool has_lines = false;
  bool is_widget = false;        // A form control, which never stretches to fill its line.
  bool centers_content = false;  // From top to bottom, as a button does.
  bool is_in_quirks_mode = false;
  bool clips = false;
  bool is_scroller = false;
  bool starts_formatting_context = false;
  bool height_matters_inside = false;  // If not, a change of height leaves its contents where they are.
  style::StyleRef style;               // A text's is its parent element's.
  dom::Element* element = nullptr;
  Box* parent = nullptr;
  std::vector<BoxRef> children;
  std::string text;

  // Where it is.
  Rect rect;  // Its border box.
  Edges margin;
  Edges border;
  Edges padding;
  Point shift;              // By `position: relative`.
  float content_shift = 0;  // Down, by vertical alignment.
  float content_height = 0;
  std::optional<float> first_baseline;  // Before `content_shift`.
  std::optional<float> last_baseline;
  Rect overflow;  // Around it and all that can be scrolled to, whether it clips that or not.
  std::vector<Fragment> fragments;

  // What it hands up to its ancestors' layout.
  MarginStrut trailing_margins;
  std::vector<Box*> escaping;  // Positioned descendants whose containing block is further up.
  bool touched_floats = false;

  // What need not be worked out again.
  std::optional<Extents> content_extents;
  std::optional<Constraints> laid_out_for;
  std::optional<Interior> contents_laid_out_for;
  std::vector<std::pair<Constraints, Measure>> measures;
  std::shared_ptr<const Paragraph> paragraph;

 private:
  mutable std::unique_ptr<BoxExtras> extras_;
};

}  // namespace bulkhead::layout
