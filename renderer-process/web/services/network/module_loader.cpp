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

void ModuleLoader::load(ResourceRequest request, const loop::SourceLine& asked_by, Handler on_loaded) {
  const std::string url = request.details.url.href();
  const auto graph = std::make_shared<Graph>(short_name(url), asked_by, std::move(on_loaded));
  graph->requested.insert(url);
  fetch(std::move(request), asked_by, [this, graph](const Module& module) { add_to_graph(graph, module); });
}

void ModuleLoader::preload(ResourceRequest request,
                           std::function<void(const std::optional<LoadFailure>&)> on_fetched) {
  fetch(std::move(request), js::calling_line(),
        [this, on_fetched = std::move(on_fetched)](const Module& module) {
          scope_.queue_task(loop::TaskSource::networking, "a module has been preloaded",
                            std::bind_front(on_fetched, module.script.load_failure));
        });
}

void ModuleLoader::pass_on_options(const std::string& base_url, const ResourceRequest& request) {
  ResourceRequest options = ResourceRequest(request).with_cors();
  options.integrity.clear();
  // A document's inline scripts have one base URL. The latest sets the options, but never takes a nonce away.
  if (const auto earlier = options_by_base_url_.extract(base_url); earlier && options.nonce.empty())
    options.nonce = earlier.mapped().nonce;
  const bool is_default = options.nonce.empty() && !options.details.referrer_policy &&
                          options.details.credentials == msg::CredentialsMode::same_origin;
  if (!is_default) options_by_base_url_.emplace(base_url, std::move(options));
}

ResourceRequest ModuleLoader::request_for_import(const Url& url, const std::string& importer) const {
  const auto inherited = options_by_base_url_.find(importer);
  ResourceRequest request = inherited != options_by_base_url_.end()
                                ? inherited->second
                                : ResourceRequest::plain(url, msg::Destination::script).with_cors();
  request.details.url = url;
  if (Result<Url> referrer = Url::parse(importer)) request.details.referrer = std::move(*referrer);
  return request;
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
    fetch(request_for_import(url, module.base_url), graph->asked_by,
          [this, graph](const Module& imported) { add_to_graph(graph, imported); });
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

void ModuleLoader::fetch(ResourceRequest request, const loop::SourceLine& asked_by,
                         std::function<void(const Module&)> on_fetched) {
  const Url& url = request.details.url;
  Entry& entry = modules_[url.href()];
  if (entry.module) return on_fetched(*entry.module);
  entry.waiting.push_back(std::move(on_fetched));
  if (entry.waiting.size() > 1) return;

  // On the web a file may not import another. A script file is the user's own program, so it may.
  if (scope_.environment().is_script_file) request.details.mode = msg::RequestMode::same_origin;
  if (request.integrity.empty()) request.integrity = import_map_.integrity_of(url);
  fetcher_.fetch(request, asked_by, [this, request, &entry](const Response& response) {
    const Result<js::Source> source = module_source(response);
    if (source) pass_on_options(source->base_url, request);
    entry.module = source ? compile(*source)
                          : Module{{.load_failure = LoadFailure{request.details.url, source.error()}}};
    for (const auto& waiter : std::exchange(entry.waiting, {})) {
      waiter(*entry.module);
    }
  });
}

ModuleLoader::Module ModuleLoader::compile(const js::Source& source) {
  try {
    Module module{.script = {js::compile_module(source)}, .base_url = source.base_url};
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
  ResourceRequest request = request_for_import(resolve(specifier, referrer), referrer);
  load(std::move(request), js::calling_line(), [this, result](const ModuleScript& module) {
    scope_.run_callback("import()", [&] {
      try {
        if (const auto& failure = module.load_failure) {
          const std::string problem = "cannot load the module " + failure->url.href();
          scope_.print(msg::ConsoleLevel::error,
                       problem + ": " + failure->cause.message);  // Not for scripts.
          throw js::type_error(problem);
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
