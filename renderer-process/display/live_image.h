// An image that a thread replaces frame after frame, without a new display list: a canvas that a worker draws
// on. The compositor takes up each frame by itself, so they show while the main thread is busy. Any thread.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>

#include "renderer-process/display/image.h"

namespace bulkhead::display {

class LiveImage final : public Image {
 public:
  // For the compositor. `observer` is called after each submit() to any image, on the thread that made it.
  static void set_observer(std::function<void()> observer);

  // Null stands for a transparent frame.
  void submit(std::shared_ptr<const Image> frame);
  std::shared_ptr<const Image> newest() const;

  // Frames are numbered as they are submitted. Only take_up_newest() changes the one that is drawn, so that
  // all the tiles of a scene show the same frame.
  std::uint64_t newest_number() const;
  std::uint64_t take_up_newest() const;

  Size natural_size() const override;
  std::shared_ptr<const Bitmap> pixels_for(Size drawn) const override;

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const Image> newest_;
  std::uint64_t newest_number_ = 0;
  mutable std::shared_ptr<const Image> drawn_;
};

}  // namespace bulkhead::display
