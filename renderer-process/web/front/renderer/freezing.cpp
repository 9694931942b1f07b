#include "renderer-process/web/front/renderer/freezing.h"

#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/services/workers/worker_thread.h"

namespace bulkhead::web {

// The page's own tasks stand still, so this is one of the shell's. It goes first, so that a page which is
// shown again resumes before it hears that it is visible.
void set_frozen(FrameScope& scope, bool frozen) {
  const auto steps = [&scope, frozen] {
    if (scope.tasks().is_frozen() == frozen) return;
    scope.tasks().set_frozen(frozen);
    if (auto* window = js::as<Window>(&scope)) window->document().fire(frozen ? "freeze" : "resume");
    WorkerThread::set_paused(scope.environment().document, frozen);
  };
  scope.shell_tasks().post({.source = loop::TaskSource::shell,
                            .name = frozen ? "freeze the page" : "resume the page",
                            .priority = loop::Priority::input,
                            .steps = steps});
}

}  // namespace bulkhead::web
