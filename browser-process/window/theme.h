// The window's colours and main measures. Values; any thread.
#pragma once

#include <array>

#include "browser-process/window/platform.h"
#include "common/ids.h"

namespace bulkhead::window::theme {

inline constexpr float kStripHeight = 40;
inline constexpr float kToolbarHeight = 44;
inline constexpr float kChromeHeight = kStripHeight + kToolbarHeight;

inline constexpr Color kStrip{0x1E2433};
inline constexpr Color kOnStrip{0xC5CCDB};
inline constexpr Color kSurface{0xFFFFFF};
inline constexpr Color kSunken{0xEFF1F5};
inline constexpr Color kRule{0xD8DCE4};
inline constexpr Color kText{0x1E2433};
inline constexpr Color kMuted{0x646D80};
inline constexpr Color kDisabled{0xBFC5D1};
inline constexpr Color kAccent{0x2563EB};
inline constexpr Color kSelection{0xBFD5FF};
inline constexpr Color kDanger{0xD92D20};
inline constexpr Color kWarning{0xFFF4D6};
inline constexpr Color kHover{0x8892A6, 0.2F};

// A process has one colour wherever it is named. Those that start close together differ.
inline Color color_of(RendererId renderer) {
  constexpr std::array<std::uint32_t, 8> kColors{0x0E7490, 0x2563EB, 0xC2410C, 0x15803D,
                                                 0x9333EA, 0xDB2777, 0xA16207, 0x4F46E5};
  return {kColors[renderer.value % kColors.size()]};
}

}  // namespace bulkhead::window::theme
