// What layout has worked out for one box. Texts and most inline boxes have fragments and nothing else, so
// this is kept apart from the box, and what few boxes need is kept apart again.
#pragma once

#include <array>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <optional>
#include <vector>

#include "renderer-process/display/display_list.h"
#include "renderer-process/layout/constraints.h"

namespace bulkhead::layout {

class Box;

// Where a word is drawn. Its glyphs are looked up again when it is painted.
struct PlacedWord {
  float x = 0;
  std::uint32_t offset = 0;  // Its bytes in the shown_text() of its box.
  std::uint16_t length = 0;
  bool is_right_to_left = false;
};

// The part of a text or of an inline box that is on one line.
struct Fragment {
  Rect rect;
  std::uint32_t first_word = 0;  // Among the words of its block.
  std::uint32_t word_count : 30 = 0;
  bool has_left_edge : 1 = true;
  bool has_right_edge : 1 = true;
};

// What an image or a form control measures when style does not say.
struct NaturalSize {
  std::optional<float> width;
  std::optional<float> height;
  std::optional<float> ratio;

  bool operator==(const NaturalSize&) const = default;
};

// One side of a box in a table whose borders collapse: the box whose border won there, and on which side.
struct SharedBorder {
  const Box* winner = nullptr;
  std::uint8_t side = 0;
  float width = 0;
};

using SharedBorders = std::array<SharedBorder, 4>;

// How many columns and rows a table's cell, or a <col>, covers.
struct Spans {
  std::uint16_t columns = 1;
  std::uint16_t rows = 1;  // Zero is all the rest of its section.

  bool operator==(const Spans&) const = default;
};

struct GridTrackSizes {
  std::vector<float> columns;
  std::vector<float> rows;
};

// Kept across layouts, for as long as the box's element is displayed.
struct ScrollState {
  Point offset;
  std::uint32_t generation = 0;  // See display::Scroller.
  display::StableId id;
};

// What a box and its descendants may draw on, so that paint can pass over them. See paint/ink_bounds.h.
struct InkBounds {
  Rect rect;
  std::uint32_t weight = 0;     // The boxes and fragments in it, which stand for the cost of painting it.
  bool roams = false;           // Something in it is fixed, sticky or transformed, so `rect` is no guide.
  bool has_positioned = false;  // Something in it is positioned against a containing block outside it.
};

// Consecutive children of a box that has many.
struct ChildBatch {
  const Box* first = nullptr;
  InkBounds bounds;
  bool is_stale = false;  // One of the children has changed since.
};

// What the parent of a block in normal flow asks of it, besides its size.
struct Stacking {
  MarginStrut leading_margins;
  bool margins_collapse_through = false;

  bool operator==(const Stacking&) const = default;
};

struct BoxExtras {
  BoxExtras();
  ~BoxExtras();

  // From the box's element.
  NaturalSize natural;
  Spans spans;
  int ordinal = 0;              // A numbered list item's.
  std::unique_ptr<Box> marker;  // A list item's, if it hangs outside.
  Edges inner_padding;          // A control's own, inside what its style asks for.

  // From layout.
  std::unique_ptr<SharedBorders> shared_borders;
  std::unique_ptr<GridTrackSizes> tracks;  // A grid's or a frameset's.
  Edges undecorated;                       // Inside the box but outside its border: a table's captions.
  Point static_anchor;  // Which point of a positioned box sits at its static position, from 0 to 1.
  Point static_position;
  std::optional<Rect> clamped_line;  // The line of this block that `line-clamp` ends with an ellipsis.

  ScrollState scroll;
  std::vector<ChildBatch> batches;  // Dropped whenever the children are placed again.
};

struct LayoutState {
  // Where the box is.
  Rect rect;  // Its border box.
  Edges margin;
  Edges border;
  Edges padding;
  Point shift;              // By `position: relative`.
  float content_shift = 0;  // Down, by vertical alignment.
  float content_height = 0;
  std::optional<float> first_baseline;  // Before `content_shift`.
  std::optional<float> last_baseline;
  Rect overflow;

  // What the box hands up to its parent.
  MarginStrut trailing_margins;
  std::optional<Stacking> stacking;
  bool touched_floats = false;  // Or it is in a formatting context that counts its lines.
  bool avoided_floats = false;  // It starts a formatting context, and was fitted beside floats.

  // What need not be worked out again.
  bool was_laid_out_in_several_ways = false;  // If so, its ancestors depend on layouts that are not kept.
  std::forward_list<std::pair<Constraints, Measure>> measures;  // The latest first.
  std::optional<Extents> content_extents;
  std::optional<Constraints> laid_out_for;
  std::optional<Interior> contents_laid_out_for;
  std::optional<InkBounds> ink;
  std::uint32_t batch = 0;  // Its place among its parent's batches.

  // For all that is on a block's lines. Each box's fragments are together.
  std::uint32_t line_bytes = 0;
  std::unique_ptr<Fragment[]> fragments;
  std::unique_ptr<PlacedWord[]> words;

  std::unique_ptr<BoxExtras> extras;
};

}  // namespace bulkhead::layout
