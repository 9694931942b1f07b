#include "renderer-process/text/font_file.h"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <atomic>
#include <span>

#include "common/text.h"
#include "renderer-process/text/freetype_face.h"

// After freetype_face.h, which defines the names.
#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H

namespace bulkhead::text {
namespace {

using namespace std::string_view_literals;

std::atomic<std::size_t> held_bytes = 0;

// FreeType reads many older formats too, which pages have no need of.
bool has_web_signature(std::string_view bytes) {
  constexpr std::string_view kSignatures[] = {"wOFF", "wOF2", "OTTO", "true", "ttcf", "\0\1\0\0"sv};
  return std::ranges::count(kSignatures, bytes.substr(0, 4)) != 0;
}

// Both kinds of WOFF state it at the same place: https://www.w3.org/TR/WOFF2/#woff20Header
std::size_t stated_unpacked_size(std::string_view bytes) {
  constexpr std::size_t kOffset = 16;
  if (!bytes.starts_with("wOF") || bytes.size() < kOffset) return 0;
  std::size_t size = 0;
  for (const char byte : bytes.substr(kOffset, 4)) {
    size = size << 8 | static_cast<unsigned char>(byte);
  }
  return size;
}

Error too_large() {
  return fail("the font is larger than {} MiB", kLargestFontFile >> 20);
}

bool has_optical_size_axis(FT_Face face) {
  FT_MM_Var* axes = nullptr;
  if (!FT_HAS_MULTIPLE_MASTERS(face) || FT_Get_MM_Var(face, &axes) != 0) return false;
  const bool has_one = std::ranges::count(std::span(axes->axis, axes->num_axis),
                                          FT_MAKE_TAG('o', 'p', 's', 'z'), &FT_Var_Axis::tag) != 0;
  FT_Done_MM_Var(face->glyph->library, axes);
  return has_one;
}

Result<std::shared_ptr<const FontFile>> unpack(const FreeTypeFace& opened, int index) {
  FT_Face face = opened.get();
  FT_ULong size = 0;
  if (face == nullptr || FT_Load_Sfnt_Table(face, 0, 0, nullptr, &size) != 0)
    return fail("the font's tables are damaged");
  if (size > kLargestFontFile) return too_large();
  if (!FT_IS_SCALABLE(face)) return fail("the font has no outlines");
  std::string tables(size, '\0');
  if (FT_Load_Sfnt_Table(face, 0, 0, reinterpret_cast<FT_Byte*>(tables.data()), &size) != 0)
    return fail("the font is cut short");
  return std::make_shared<const FontFile>(std::move(tables), index, has_optical_size_axis(face));
}

const char* string_in(const FcPattern* face, const char* property, int position = 0) {
  FcChar8* value = nullptr;
  const bool has_one = FcPatternGetString(face, property, position, &value) == FcResultMatch;
  return has_one ? reinterpret_cast<const char*>(value) : nullptr;
}

bool is_named(const FcPattern* face, std::string_view name) {
  for (const char* property : {FC_FULLNAME, FC_POSTSCRIPT_NAME}) {
    for (int position = 0; const char* each = string_in(face, property, position); ++position) {
      if (equals_ignoring_case(each, name)) return true;
    }
  }
  return false;
}

}  // namespace

Result<std::shared_ptr<const FontFile>> FontFile::decode(std::string_view bytes) {
  if (!has_web_signature(bytes)) return fail("it is not a WOFF, WOFF2, TrueType or OpenType font");
  if (std::max(bytes.size(), stated_unpacked_size(bytes)) > kLargestFontFile) return too_large();
  return unpack(FreeTypeFace(bytes, 0), 0);
}

Result<std::shared_ptr<const FontFile>> FontFile::installed(std::string_view name) {
  constexpr int kIndexInFile = 0xffff;  // The bits above choose an instance of a variable font.
  const FcFontSet* installed = FcConfigGetFonts(nullptr, FcSetSystem);
  for (FcPattern* face : std::span(installed->fonts, installed->nfont)) {
    const char* path = string_in(face, FC_FILE);
    if (path == nullptr || !is_named(face, name)) continue;
    int index = 0;
    FcPatternGetInteger(face, FC_INDEX, 0, &index);
    return unpack(FreeTypeFace(path, index & kIndexInFile), index & kIndexInFile);
  }
  return fail("no such font is installed");
}

std::size_t FontFile::total_bytes() {
  return held_bytes;
}

FontFile::FontFile(std::string tables, int index, bool has_optical_sizes)
    : tables_(std::move(tables)), index_(index), has_optical_sizes_(has_optical_sizes) {
  held_bytes += tables_.size();
}

FontFile::~FontFile() {
  held_bytes -= tables_.size();
}

}  // namespace bulkhead::text
