// Decoded pixels for scripts, which move between threads without a copy:
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#imagebitmap
#pragma once

#include <memory>

#include "renderer-process/canvas/snapshot.h"
#include "renderer-process/js/cell.h"
#include "renderer-process/web/services/messaging/message.h"

namespace bulkhead::web {

class ImageBitmap final : public js::Cell, public Transferable {
 public:
  BULKHEAD_INTERFACE("ImageBitmap", nullptr)

  ImageBitmap(std::shared_ptr<const canvas::Snapshot> pixels, bool is_origin_clean);

  // Null once it is closed.
  const std::shared_ptr<const canvas::Snapshot>& pixels() const { return pixels_; }
  bool is_origin_clean() const { return is_origin_clean_; }
  void close();

  void check_can_transfer() const override;
  std::function<js::Value()> transfer() override;

 private:
  std::shared_ptr<const canvas::Snapshot> pixels_;
  bool is_origin_clean_;
};

}  // namespace bulkhead::web
