// https://html.spec.whatwg.org/multipage/interaction.html#the-useractivation-interface

#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/window/bindings.h"
#include "renderer-process/web/page/frames/user_activation.h"
#include "renderer-process/web/scope/navigator.h"

namespace bulkhead::web {

void bind_user_activation() {
  js::Binder<UserActivation>(kWindow)
      .getter("hasBeenActive", &UserActivation::has_been_active)
      .getter("isActive", &UserActivation::is_active);
  js::Binder<Navigator>(0).only_in(kWindow).getter("userActivation", [](Navigator& navigator) {
    return &UserActivation::of(static_cast<Window&>(navigator.scope()));
  });
}

}  // namespace bulkhead::web
