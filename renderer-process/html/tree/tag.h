// The tag names that the tree builder has rules for, and the sets of them that those rules mention.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bulkhead::html {

// clang-format off
enum class Tag : std::uint8_t {
  a, address, applet, area, article, aside, b, base, basefont, bgsound, big, blockquote, body, br, button,
  caption, center, code, col, colgroup, dd, details, dialog, dir, div, dl, dt, em, embed, fieldset,
  figcaption, figure, font, footer, form, frame, frameset, h1, h2, h3, h4, h5, h6, head, header, hgroup, hr,
  html, i, iframe, image, img, input, keygen, li, link, listing, main, malignmark, marquee, math, menu,
  meta, mglyph, nav, nobr, noembed, noframes, noscript, object, ol, optgroup, option, p, param, plaintext,
  pre, rb, rp, rt, rtc, ruby, s, script, search, section, select, small, source, span, strike, strong,
  style, sub, summary, sup, svg, table, tbody, td, template_, textarea, tfoot, th, thead, title, tr, track,
  tt, u, ul, var, wbr, xmp,
  other
};
// clang-format on

inline constexpr std::size_t kTagCount = static_cast<std::size_t>(Tag::other);

// A bit for each set. The first four are from
// https://html.spec.whatwg.org/multipage/parsing.html#the-stack-of-open-elements and the sections after it.
using TagSets = std::uint16_t;
inline constexpr TagSets kSpecial = 1 << 0;
inline constexpr TagSets kEndsScope = 1 << 1;
inline constexpr TagSets kFormatting = 1 << 2;
inline constexpr TagSets kImpliedEnd = 1 << 3;
inline constexpr TagSets kBlock = 1 << 4;        // Closes an open <p>, and has no further rule.
inline constexpr TagSets kHeadContent = 1 << 5;  // Follows the rules of the head wherever it is.
inline constexpr TagSets kTablePart = 1 << 6;
inline constexpr TagSets kHeading = 1 << 7;
inline constexpr TagSets kLeavesForeign = 1 << 8;  // Its start tag closes any open SVG or MathML.

// `name` is in lower case.
Tag tag_named(std::string_view name);
std::string_view name_of(Tag tag);
TagSets sets_of(Tag tag);

inline bool is_in(Tag tag, TagSets sets) {
  return (sets_of(tag) & sets) != 0;
}

constexpr bool is_one_of(Tag tag, auto... tags) {
  return ((tag == tags) || ...);
}

}  // namespace bulkhead::html
