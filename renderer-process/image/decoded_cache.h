// The pixels that have been decoded lately. A tile that has been drawn no longer needs them, so they serve
// only the next tile, or the next frame, and any of them can be dropped at any time. Any thread.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "renderer-process/display/image.h"

namespace bulkhead::image {

// Room for a few screens of pictures. A single image that is larger is kept too, until another is decoded.
inline constexpr std::size_t kDecodedCacheBytes = std::size_t{48} << 20;

class DecodedCache {
 public:
  static DecodedCache& of_process();

  // An image has an entry for each size that it was drawn at, which it numbers as it likes. Null if there is
  // none.
  std::shared_ptr<const display::Bitmap> find(const display::Image& image, int version);
  void add(const display::Image& image, int version, std::shared_ptr<const display::Bitmap> bitmap);
  void forget(const display::Image& image);

  // Drops the entries that have not been used since the last call.
  void drop_unused();
  void clear();

  std::size_t bytes() const;

 private:
  using Key = std::pair<const display::Image*, int>;

  struct Entry {
    Key key;
    std::shared_ptr<const display::Bitmap> bitmap;
    bool was_used = true;
  };

  void erase(std::list<Entry>::iterator entry);

  mutable std::mutex mutex_;
  std::list<Entry> entries_;  // The one used longest ago comes first.
  std::map<Key, std::list<Entry>::iterator> by_key_;
  std::size_t bytes_ = 0;
};

}  // namespace bulkhead::image
