// Pixels that a test looks at.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "common/geometry.h"

namespace bulkhead::test {

inline constexpr std::uint32_t kRed = 0xFF0000;
inline constexpr std::uint32_t kLime = 0x00FF00;
inline constexpr std::uint32_t kBlue = 0x0000FF;
inline constexpr std::uint32_t kYellow = 0xFFFF00;
inline constexpr std::uint32_t kWhite = 0xFFFFFF;

struct Picture {
  static Picture from_png(const std::filesystem::path& file);
  // As Xvfb keeps its screen, with -fbdir.
  static Picture from_xwd(const std::filesystem::path& file);

  std::uint32_t at(int x, int y) const { return pixels.at(y * width + x) & kWhite; }
  // Around all the pixels of exactly that colour. Empty if there are none.
  Rect bounds_of(std::uint32_t rgb, int from_row = 0) const;

  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

}  // namespace bulkhead::test
