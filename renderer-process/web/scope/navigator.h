// `navigator`, to which features add their own members:
// https://html.spec.whatwg.org/multipage/system-state.html#navigator
#pragma once

#include <string>

#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {

class Navigator final : public Supplement<Navigator> {
 public:
  BULKHEAD_INTERFACE("Navigator", nullptr)
  using Supplement::Supplement;

  std::string user_agent() const;
};

}  // namespace bulkhead::web
