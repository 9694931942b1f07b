// `bulkhead serve`: a browser with no prompt, for DevTools clients. It belongs to the ui
// thread.
#pragma once

#include "browser-process/shell/front_end.h"

namespace bulkhead {

class Serve final : public FrontEnd {
 public:
  Serve(const FrontEndContext& context, const ServeArguments& arguments)
      : FrontEnd(context), arguments_(arguments) {}

  void start() override {
    fill_window();
    for (const Url& url : arguments_.urls) {
      const command::Open open{.url = url, .settings = {.stays_visible = true}, .waits_for_load = false};
      context().commands.begin(open);
    }
  }

 private:
  const ServeArguments& arguments_;
};

}  // namespace bulkhead
