#include "renderer-process/web/page/loading/script_file.h"

#include "renderer-process/web/services/network/script_source.h"

namespace bulkhead::web {
namespace {

void run_main_module(NetworkScope& scope, const ModuleScript& module) {
  if (module.load_failure) {
    scope.report_load_failure(*module.load_failure);
    scope.report_exception(js::type_error("a module that the script imports could not be loaded"));
  } else if (scope.agent().profile() == msg::LoopProfile::node) {
    // Node runs a module from a promise job, which is why its promises go ahead of its ticks.
    js::run_script([&] { js::queue_microtask("module", [&scope, module] { scope.modules().run(module); }); });
  } else {
    scope.modules().run(module);
  }
}

}  // namespace

void run_script_file(NetworkScope& scope, std::function<void(std::optional<Error>)> on_finished) {
  const Url& url = scope.environment().url;
  scope.fetcher().read_navigation_body(
      url, [&scope, url, on_finished = std::move(on_finished)](const Response& response) {
        const Result<js::Source> source = classic_source(response, TypeCheck::lenient);
        if (!source) return on_finished(source.error());
        if (!url.pathname().ends_with(".mjs")) {
          scope.run_classic_script(*source);
          return on_finished(std::nullopt);
        }
        scope.modules().load(*source, url, [&scope, on_finished](const ModuleScript& module) {
          run_main_module(scope, module);
          on_finished(std::nullopt);
        });
      });
}

}  // namespace bulkhead::web
