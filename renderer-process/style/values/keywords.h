// The properties' keywords. An enumerator is its keyword, with "_" for "-" and after a word that C++
// reserves.
#pragma once

#include <boost/describe/enum.hpp>

#include <cstdint>

namespace bulkhead::style {

#define BULKHEAD_KEYWORDS(name, ...) BOOST_DEFINE_FIXED_ENUM_CLASS(name, std::uint8_t, __VA_ARGS__)

BULKHEAD_KEYWORDS(Display, none, contents, inline_, block, flow_root, list_item, inline_block, flex,
                  inline_flex, _webkit_box, _webkit_inline_box, grid, inline_grid, table, inline_table,
                  table_caption, table_column_group, table_column, table_header_group, table_row_group,
                  table_footer_group, table_row, table_cell)
BULKHEAD_KEYWORDS(Position, static_, relative, absolute, fixed, sticky)
BULKHEAD_KEYWORDS(Float, none, left, right)
BULKHEAD_KEYWORDS(Clear, none, left, right, both)
BULKHEAD_KEYWORDS(BoxSizing, content_box, border_box)
// `text` clips a background to the glyphs. Anywhere else it stands for the border box.
BULKHEAD_KEYWORDS(BoxEdge, border_box, padding_box, content_box, text)
BULKHEAD_KEYWORDS(Overflow, visible, hidden, clip, scroll, auto_)
BULKHEAD_KEYWORDS(Visibility, visible, hidden, collapse)
BULKHEAD_KEYWORDS(PointerEvents, auto_, none, all, fill, stroke, painted, visible, visiblefill, visiblestroke,
                  visiblepainted, bounding_box)
BULKHEAD_KEYWORDS(Appearance, none, auto_, button, checkbox, listbox, menulist, menulist_button, meter,
                  progress_bar, radio, searchfield, textarea, textfield)
BULKHEAD_KEYWORDS(UserSelect, auto_, text, none, all, contain)
BULKHEAD_KEYWORDS(ScrollBehavior, auto_, smooth)
BULKHEAD_KEYWORDS(ContainerType, normal, inline_size, size)
BULKHEAD_KEYWORDS(Isolation, auto_, isolate)
BULKHEAD_KEYWORDS(FontKerning, auto_, normal, none)
BULKHEAD_KEYWORDS(ImageRendering, auto_, smooth, high_quality, pixelated, crisp_edges)
BULKHEAD_KEYWORDS(ObjectFit, fill, contain, cover, none, scale_down)
BULKHEAD_KEYWORDS(BorderStyle, none, hidden, solid, dashed, dotted, double_, groove, ridge, inset, outset,
                  auto_)
BULKHEAD_KEYWORDS(Repeat, repeat, repeat_x, repeat_y, no_repeat)
BULKHEAD_KEYWORDS(Attachment, scroll, fixed, local)
BULKHEAD_KEYWORDS(Cursor, auto_, default_, none, pointer, text, move, wait, progress, help, crosshair,
                  not_allowed, grab, grabbing, zoom_in, zoom_out, col_resize, row_resize, ew_resize,
                  ns_resize, nesw_resize, nwse_resize, n_resize, e_resize, s_resize, w_resize, ne_resize,
                  nw_resize, se_resize, sw_resize, all_scroll, alias, cell, context_menu, copy, no_drop,
                  vertical_text)

BULKHEAD_KEYWORDS(FontStyle, normal, italic, oblique)
BULKHEAD_KEYWORDS(Direction, ltr, rtl)
// The last three align a box's blocks as well as its text, as HTML's `align` does.
BULKHEAD_KEYWORDS(TextAlign, start, end, left, right, center, justify, _webkit_left, _webkit_right,
                  _webkit_center)
BULKHEAD_KEYWORDS(WhiteSpace, normal, nowrap, pre, pre_wrap, pre_line, break_spaces)
// The last three ask for better line breaks, which a browser need not find.
BULKHEAD_KEYWORDS(TextWrap, wrap, nowrap, balance, pretty, stable)
BULKHEAD_KEYWORDS(TextTransform, none, uppercase, lowercase, capitalize, full_width)
BULKHEAD_KEYWORDS(TextOverflow, clip, ellipsis)
BULKHEAD_KEYWORDS(OverflowWrap, normal, break_word, anywhere)
BULKHEAD_KEYWORDS(WordBreak, normal, break_all, keep_all, break_word)
BULKHEAD_KEYWORDS(DecorationLine, underline, overline, line_through)
BULKHEAD_KEYWORDS(DecorationStyle, solid, double_, dotted, dashed, wavy)
BULKHEAD_KEYWORDS(InlineAlign, baseline, sub, super, text_top, text_bottom, middle, top, bottom)
BULKHEAD_KEYWORDS(ListPosition, outside, inside)
BULKHEAD_KEYWORDS(ListType, none, disc, circle, square, decimal, decimal_leading_zero, lower_alpha,
                  upper_alpha, lower_latin, upper_latin, lower_roman, upper_roman, disclosure_closed,
                  disclosure_open)

BULKHEAD_KEYWORDS(FlexDirection, row, row_reverse, column, column_reverse)
BULKHEAD_KEYWORDS(BoxOrient, horizontal, vertical, inline_axis, block_axis)
BULKHEAD_KEYWORDS(FlexWrap, nowrap, wrap, wrap_reverse)
BULKHEAD_KEYWORDS(Alignment, auto_, normal, stretch, start, end, flex_start, flex_end, self_start, self_end,
                  left, right, center, baseline, space_between, space_around, space_evenly)
BULKHEAD_KEYWORDS(GridFlow, row, column, dense)

BULKHEAD_KEYWORDS(TableLayout, auto_, fixed)
BULKHEAD_KEYWORDS(BorderCollapse, separate, collapse)
BULKHEAD_KEYWORDS(CaptionSide, top, bottom)

BULKHEAD_KEYWORDS(PlayDirection, normal, reverse, alternate, alternate_reverse)
BULKHEAD_KEYWORDS(FillMode, none, forwards, backwards, both)
BULKHEAD_KEYWORDS(PlayState, running, paused)

BULKHEAD_KEYWORDS(LengthKind, length, auto_, none, normal, content, min_content, max_content, fit_content,
                  cover, contain)

}  // namespace bulkhead::style
