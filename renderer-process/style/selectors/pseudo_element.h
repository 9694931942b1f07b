// The parts of an element that have styles of their own: https://drafts.csswg.org/css-pseudo/
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace bulkhead::style {

// `none` is the element itself. `other` is any pseudo-element that is valid but is not drawn.
enum class Pseudo : std::uint8_t {
  none,
  before,
  after,
  backdrop,
  placeholder,
  marker,
  slider_track,
  slider_thumb,
  other
};

// Those that any element may have, and that can be animated. Only an element in the top layer has a backdrop.
inline constexpr std::array kStyledParts{Pseudo::none, Pseudo::before, Pseudo::after};

// Those that have no box, and give only colours and sizes to what the browser draws itself.
inline constexpr std::array kPaintedParts{Pseudo::placeholder, Pseudo::marker, Pseudo::slider_track,
                                          Pseudo::slider_thumb};

constexpr std::size_t index_of(Pseudo pseudo) {
  return static_cast<std::size_t>(pseudo);
}

}  // namespace bulkhead::style
