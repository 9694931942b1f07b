#include "renderer-process/display/live_image.h"

#include <utility>

namespace bulkhead::display {
namespace {

std::mutex observer_mutex;
std::function<void()> submission_observer;

}  // namespace

void LiveImage::set_observer(std::function<void()> observer) {
  const std::scoped_lock lock(observer_mutex);
  submission_observer = std::move(observer);
}

void LiveImage::submit(std::shared_ptr<const Image> frame) {
  {
    const std::scoped_lock lock(mutex_);
    newest_.swap(frame);
    ++newest_number_;
  }
  const std::scoped_lock lock(observer_mutex);
  if (submission_observer) submission_observer();
}

std::shared_ptr<const Image> LiveImage::newest() const {
  const std::scoped_lock lock(mutex_);
  return newest_;
}

std::uint64_t LiveImage::newest_number() const {
  const std::scoped_lock lock(mutex_);
  return newest_number_;
}

std::uint64_t LiveImage::take_up_newest() const {
  const std::scoped_lock lock(mutex_);
  drawn_ = newest_;
  return newest_number_;
}

Size LiveImage::natural_size() const {
  const std::shared_ptr<const Image> frame = newest();
  return frame ? frame->natural_size() : Size();
}

std::shared_ptr<const Bitmap> LiveImage::pixels_for(Size drawn) const {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Image> frame = drawn_;
  lock.unlock();
  return frame ? frame->pixels_for(drawn) : nullptr;
}

}  // namespace bulkhead::display
