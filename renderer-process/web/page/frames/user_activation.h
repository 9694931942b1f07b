// Whether the user has clicked or typed in a window, as its scripts see it. The browser keeps a record of its
// own, and decides by that. https://html.spec.whatwg.org/multipage/interaction.html#tracking-user-activation
#pragma once

#include <optional>

#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {

class UserActivation final : public Supplement<UserActivation, Window> {
 public:
  BULKHEAD_INTERFACE("UserActivation", nullptr)
  using Supplement::Supplement;

  // These two change the frames of this process. The browser tells the others.
  static void notify(Window& window);
  static void consume(Window& window);

  void set_active(bool is_active);
  bool has_been_active() const { return has_been_active_; }
  bool is_active() const;

 private:
  std::optional<TimePoint> activated_at_;
  bool has_been_active_ = false;
};

}  // namespace bulkhead::web
