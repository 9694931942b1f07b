#include "browser-process/tabs/user_activation.h"

#include <algorithm>

#include "browser-process/tabs/tab.h"

namespace bulkhead {
namespace {

DocumentHost& local_root_of(const DocumentHost& document) {
  const Frame* frame = &document.frame();
  while (!frame->document()->is_local_root()) {
    frame = frame->parent();
  }
  return *frame->document();
}

// The renderer that caused the change has made it for its own documents already.
void tell_if_elsewhere(const DocumentHost& document, const DocumentHost& cause, bool is_active) {
  if (&document.renderer() != &cause.renderer())
    document.renderer().send(msg::SetUserActivation{document.id(), is_active});
}

}  // namespace

void UserActivation::expect(const DocumentHost& document) {
  local_root_of(document).user_activation().last_input_ = SteadyClock().now();
}

// https://html.spec.whatwg.org/multipage/interaction.html#activation-notification
void UserActivation::claim(const DocumentHost& document) {
  const std::optional<TimePoint> input = local_root_of(document).user_activation().last_input_;
  if (!input) return;
  std::vector<DocumentHost*> reached = document.frame().documents_in_subtree();
  std::erase_if(reached, [&](const DocumentHost* each) { return each->origin() != document.origin(); });
  for (const Frame* ancestor = document.frame().parent(); ancestor != nullptr;
       ancestor = ancestor->parent()) {
    reached.push_back(ancestor->document());
  }
  for (DocumentHost* each : reached) {
    UserActivation& activation = each->user_activation();
    if (activation.activated_at_ >= input) continue;
    activation.activated_at_ = input;
    activation.is_sticky_ = true;
    tell_if_elsewhere(*each, document, true);
  }
}

// https://html.spec.whatwg.org/multipage/interaction.html#consume-user-activation
void UserActivation::consume(const DocumentHost& consumer) {
  if (!consumer.user_activation().is_transient()) return;
  for (DocumentHost* each : consumer.frame().tab().frames().documents()) {
    each->user_activation().last_input_.reset();
    if (std::exchange(each->user_activation().activated_at_, std::nullopt))
      tell_if_elsewhere(*each, consumer, false);
  }
}

bool UserActivation::is_transient() const {
  return activated_at_ && SteadyClock().now() - *activated_at_ < msg::kTransientActivation;
}

}  // namespace bulkhead
