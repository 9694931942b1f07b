#include "browser-process/devtools/sessions/domain.h"

namespace bulkhead::devtools {

void PageDomainBase::add_switch(const std::string& name) {
  on(name + ".enable", [this](const Params& /*params*/) {
    if (!std::exchange(is_enabled_, true)) on_enabled();
  });
  on(name + ".disable", [this](const Params& /*params*/) {
    if (std::exchange(is_enabled_, false)) on_disabled();
  });
}

void PageDomainBase::emit(std::string_view event, const JsonObject& params) const {
  if (is_enabled_) session().emit(event, params);
}

double monotonic_seconds() {
  return std::chrono::duration<double>(SteadyClock().now().time_since_epoch()).count();
}

double milliseconds_since_epoch() {
  return std::chrono::duration<double, std::milli>(std::chrono::system_clock::now().time_since_epoch())
      .count();
}

}  // namespace bulkhead::devtools
