// requestAnimationFrame:
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames
#pragma once

#include <cstdint>
#include <map>

#include "renderer-process/js/convert.h"
#include "renderer-process/web/scope/global_scope.h"

namespace bulkhead::web {

class AnimationFrames final : public ScopePart {
 public:
  BULKHEAD_INTERFACE("AnimationFrames", nullptr)
  using ScopePart::ScopePart;

  void trace(js::Tracer& tracer) const override;

  std::uint32_t request(const js::Callback& callback);
  void cancel(std::uint32_t handle);
  void run_callbacks(TimePoint frame_time);

 private:
  std::map<std::uint32_t, js::Traced> callbacks_;
  std::uint32_t last_handle_ = 0;
};

}  // namespace bulkhead::web
