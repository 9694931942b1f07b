#include "renderer-process/web/services/network/module_loader.h"

#include <ranges>
#include <set>
#include <utility>

#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/services/network/resource_fetcher.h"
#include "renderer-process/web/services/network/script_source.h"

namespace bulkhead::web {

// One load in progress: a module and all that it imports.
struct ModuleLoader::Graph {
  std::string name;
  loop::SourceLine asked_by;
  Handler on_loaded;
  std::optional<Module> root;  // The first module to arrive.
  std::set<std::string> requested;
  std::size_t missing = 1;
};

void ModuleLoader::load(const Url& url, const loop::SourceLine& asked_by, Handler on_loaded) {
  const auto graph = std::make_shared<Graph>(short_name(url.href()), asked_by, std::move(on_loaded));
  graph->requested.insert(url.href());
  fetch(url, asked_by, [this, graph](const Module& module) { add_to_graph(graph, module); });
}

void ModuleLoader::load(const js::Source& source, const std::optional<Url>& url, Handler on_loaded) {
  const Module module = compile(source);
  if (url) modules_[url->href()].module = module;
  const loop::SourceLine place{source.file, source.line};
  add_to_graph(std::make_shared<Graph>(describe(place), place, std::move(on_loaded)), module);
}

void ModuleLoader::add_to_graph(const std::shared_ptr<Graph>& graph, const Module& module) {
  if (!graph->root) graph->root = module;
  for (const Url& url : module.imports) {
    if (!graph->requested.insert(url.href()).second) continue;
    ++graph->missing;
    fetch(url, graph->asked_by, [this, graph](const Module& imported) { add_to_graph(graph, imported); });
  }
  if (--graph->missing > 0) return;
  scope_.tasks().post(
      {.source = loop::TaskSource::networking,
       .name = fmt::format("module {} and its imports are ready", graph->name),
       .queued_by = graph->asked_by,
       .steps = [graph, result = with_first_errors(*graph->root)] { graph->on_loaded(result); }});
}

// Depth first, so that which error a script reports does not depend on the order in which its imports
// arrived.
ModuleScript ModuleLoader::with_first_errors(const Module& root) const {
  ModuleScript result = root.script;
  std::set<const Module*> visited;
  std::vector<const Module*> unvisited{&root};
  while (!unvisited.empty()) {
    const Module* module = unvisited.back();
    unvisited.pop_back();
    if (!visited.insert(module).second) continue;
    if (!result.load_failure) result.load_failure = module->script.load_failure;
    if (!result.error) result.error = module->script.error;
    for (const Url& url : std::views::reverse(module->imports)) {
      unvisited.push_back(&*modules_.at(url.href()).module);
    }
  }
  return result;
}

void ModuleLoader::fetch(const Url& url, const loop::SourceLine& asked_by,
                         std::function<void(const Module&)> on_fetched) {
  Entry& entry = modules_[url.href()];
  if (entry.module) return on_fetched(*entry.module);
  entry.waiting.push_back(std::move(on_fetched));
  if (entry.waiting.size() > 1) return;

  // On the web a file may not import another. A script file is the user's own program, so it may.
  const auto mode =
      scope_.environment().is_script_file ? msg::RequestMode::same_origin : msg::RequestMode::cors;
  fetcher_.fetch(url, mode, asked_by, [this, url, &entry](const Response& response) {
    const Result<js::Source> source = module_source(response);
    entry.module = source ? compile(*source) : Module{{.load_failure = LoadFailure{url, source.error()}}};
    for (const auto& waiter : std::exchange(entry.waiting, {})) {
      waiter(*entry.module);
    }
  });
}

ModuleLoader::Module ModuleLoader::compile(const js::Source& source) {
  try {
    Module module{{js::compile_module(source)}};
    for (const std::string& specifier : js::imported_specifiers(module.script.record)) {
      module.imports.push_back(resolve(specifier, source.base_url));
    }
    return module;
  } catch (const js::Exception& exception) {
    return {{.error = exception}};
  }
}

// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-module-script
void ModuleLoader::run(const ModuleScript& module) {
  scope_.run_callback("module", [&] {
    if (module.error) throw js::Exception(*module.error);
    const js::Promise evaluation = js::evaluate_module(module.record);
    // A page hears of the exception after the microtasks that the module queued. A script file hears at once.
    if (evaluation.is_pending() || !scope_.environment().is_script_file) {
      return evaluation.then([](const js::Value& /*result*/) {},
                             [this](const js::Value& error) { scope_.report_exception({error}); });
    }
    evaluation.mark_as_handled();
    if (evaluation.is_rejected()) throw js::Exception{evaluation.result()};
  });
}

Url ModuleLoader::resolve(const std::string& specifier, const std::string& referrer) const {
  const Result<Url> base = Url::parse(referrer);
  Result<Url> url = import_map_.resolve(specifier, base ? *base : scope_.base_url());
  if (!url) throw js::type_error(url.error().message);
  return std::move(*url);
}

std::string ModuleLoader::resolve_specifier(const std::string& specifier, const std::string& referrer) {
  return resolve(specifier, referrer).href();
}

js::Value ModuleLoader::loaded_module(const std::string& url) {
  const auto found = modules_.find(url);
  if (found == modules_.end() || !found->second.module || !found->second.module->script.record.is_object()) {
    throw js::type_error("a later import map has changed the meaning of an import, to " + url);
  }
  return found->second.module->script.record;
}

void ModuleLoader::import_dynamically(const std::string& specifier, const std::string& referrer,
                                      const js::Promise& result) {
  load(resolve(specifier, referrer), js::calling_line(), [this, result](const ModuleScript& module) {
    scope_.run_callback("import()", [&] {
      try {
        if (const auto& failure = module.load_failure) {
          throw js::type_error(
              fmt::format("cannot load the module {}: {}", failure->url.href(), failure->cause.message));
        }
        if (module.error) throw js::Exception(*module.error);
        js::evaluate_module(module.record)
            .then([result, record = module.record](
                      const js::Value& /*done*/) { result.resolve(js::module_namespace(record)); },
                  [result](const js::Value& error) { result.reject(error); });
      } catch (const js::Exception& exception) {
        if (exception.is_termination) throw;
        result.reject(exception.value);
      }
    });
  });
}

}  // namespace bulkhead::web
