#include "renderer-process/text/word_cache.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <memory_resource>

#include "renderer-process/text/face.h"
#include "renderer-process/text/per_thread.h"

namespace bulkhead::text {
namespace {

struct WordKey {
  std::string_view word;
  std::uint32_t face_id;
  bool is_right_to_left;

  bool operator==(const WordKey&) const = default;
};

struct WordKeyHash {
  std::size_t operator()(const WordKey& key) const {
    return std::hash<std::string_view>()(key.word) + key.face_id;
  }
};

class WordCache {
 public:
  ShapedWord get(Face& face, std::string_view word, bool is_right_to_left) {
    WordKey key{word, face.id(), is_right_to_left};
    if (const auto found = words_.find(key); found != words_.end()) return found->second;
    if (bytes() > kMostWordCacheBytes) clear();

    std::vector<ShapedGlyph> glyphs;
    ShapedWord shaped = face.shape(word, is_right_to_left, glyphs);
    shaped.glyphs = store<ShapedGlyph>(glyphs);
    key.word = {store<char>(word).data(), word.size()};
    words_.emplace(key, shaped);
    return shaped;
  }

  std::size_t bytes() const { return stored_bytes_ + words_.bucket_count() * sizeof(Words::value_type); }

  void clear() {
    words_ = Words();
    storage_.release();
    stored_bytes_ = 0;
  }

 private:
  using Words = boost::unordered_flat_map<WordKey, ShapedWord, WordKeyHash>;

  template <typename T>
  std::span<const T> store(std::span<const T> items) {
    if (items.empty()) return {};
    T* copy = std::pmr::polymorphic_allocator<T>(&storage_).allocate(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copy);
    stored_bytes_ += items.size_bytes();
    return {copy, items.size()};
  }

  std::pmr::monotonic_buffer_resource storage_;  // The text of the keys, and the glyphs.
  std::size_t stored_bytes_ = 0;
  Words words_;
};

WordCache& word_cache() {
  return per_thread<WordCache>();
}

}  // namespace

ShapedWord cached_word(Face& face, std::string_view word, bool is_right_to_left) {
  return word_cache().get(face, word, is_right_to_left);
}

std::size_t word_cache_bytes() {
  return word_cache().bytes();
}

void clear_word_cache() {
  word_cache().clear();
}

}  // namespace bulkhead::text
