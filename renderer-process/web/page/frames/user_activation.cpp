#include "renderer-process/web/page/frames/user_activation.h"

#include "renderer-process/web/page/frames/frame.h"

namespace bulkhead::web {

// https://html.spec.whatwg.org/multipage/interaction.html#activation-notification
void UserActivation::notify(Window& window) {
  if (window.is_shut_down()) return;
  window.environment().send(msg::UserActivated{window.environment().document});
  for (const Frame* ancestor = window.frame().parent; ancestor != nullptr; ancestor = ancestor->parent) {
    if (ancestor->window != nullptr) of(*ancestor->window).set_active(true);
  }
  for (const js::Root<Frame>& frame : window.frame().subtree()) {
    if (frame->window != nullptr && frame->window->is_same_origin(window))
      of(*frame->window).set_active(true);
  }
}

// https://html.spec.whatwg.org/multipage/interaction.html#consume-user-activation
void UserActivation::consume(Window& window) {
  if (!of(window).is_active()) return;
  for (const js::Root<Frame>& frame : window.frame().root().subtree()) {
    if (frame->window != nullptr) of(*frame->window).set_active(false);
  }
}

void UserActivation::set_active(bool is_active) {
  activated_at_ = is_active ? std::optional(SteadyClock().now()) : std::nullopt;
  has_been_active_ |= is_active;
}

bool UserActivation::is_active() const {
  return activated_at_ && SteadyClock().now() - *activated_at_ < msg::kTransientActivation;
}

}  // namespace bulkhead::web
