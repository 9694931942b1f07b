// A page's own font, unpacked into plain TrueType or OpenType tables. FreeType reads it from memory, inside
// the sandbox, and Fontconfig never hears of it. It does not change, so any thread may use it.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "common/result.h"

namespace bulkhead::text {

// Packed or unpacked. A whole Chinese or Japanese font is about 20 MiB.
inline constexpr std::size_t kLargestFontFile = std::size_t{64} << 20;

class FontFile {
 public:
  // WOFF, WOFF2, TrueType or OpenType. Of a collection, the first font.
  static Result<std::shared_ptr<const FontFile>> decode(std::string_view bytes);

  // For `local()`: the installed font that has this full name or PostScript name.
  static Result<std::shared_ptr<const FontFile>> installed(std::string_view name);

  // Of all the font files that this process holds.
  static std::size_t total_bytes();

  FontFile(std::string tables, int index, bool has_optical_sizes);
  FontFile(const FontFile&) = delete;
  ~FontFile();

  std::string_view tables() const { return tables_; }
  int index() const { return index_; }                           // In a collection.
  bool has_optical_sizes() const { return has_optical_sizes_; }  // Its shapes vary with the size.

 private:
  const std::string tables_;
  const int index_;
  const bool has_optical_sizes_;
};

}  // namespace bulkhead::text
