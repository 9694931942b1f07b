// The words that have been shaped lately, in every face. Boxes keep no glyphs: layout and paint both look
// them up here. Each thread that shapes text has a cache.
#pragma once

#include <cstddef>
#include <string_view>

#include "renderer-process/text/shaped_word.h"

namespace bulkhead::text {

class Face;

// About 15,000 words, which is more than the vocabulary of a long manual. A full cache starts again empty.
inline constexpr std::size_t kMostWordCacheBytes = 2 << 20;

// The glyphs are valid until the next call to this function or to clear_word_cache().
ShapedWord cached_word(Face& face, std::string_view word, bool is_right_to_left);

std::size_t word_cache_bytes();
void clear_word_cache();

}  // namespace bulkhead::text
