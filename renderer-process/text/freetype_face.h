// Owns a FreeType face. Each has a library of its own, since faces of one library cannot be opened or closed
// on two threads at once, and the last user of a font may be any thread.
#pragma once

#include <ft2build.h>

#include <string_view>

#include FT_FREETYPE_H

namespace bulkhead::text {

class FreeTypeFace {
 public:
  // The bytes must outlive it.
  FreeTypeFace(std::string_view bytes, int index) {
    if (FT_Init_FreeType(&library_) != 0) return;
    FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(bytes.data()),
                       static_cast<FT_Long>(bytes.size()), index, &face_);
  }
  FreeTypeFace(const char* path, int index) {
    if (FT_Init_FreeType(&library_) == 0) FT_New_Face(library_, path, index, &face_);
  }
  FreeTypeFace(const FreeTypeFace&) = delete;
  ~FreeTypeFace() { FT_Done_FreeType(library_); }

  // Null if FreeType could not read it.
  FT_Face get() const { return face_; }

 private:
  FT_Library library_ = nullptr;
  FT_Face face_ = nullptr;
};

}  // namespace bulkhead::text
