// Fetches and runs the modules of one global, each once. It is part of that global.
// https://html.spec.whatwg.org/multipage/webappapis.html#fetching-scripts
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer-process/js/realm.h"
#include "renderer-process/js/script.h"
#include "renderer-process/web/services/network/import_map.h"
#include "renderer-process/web/services/network/resource_request.h"

namespace bulkhead::web {

class GlobalScope;
class ResourceFetcher;

struct LoadFailure {
  Url url;
  Error cause;
};

// A module, and the first thing that went wrong with it or with anything that it imports.
struct ModuleScript {
  js::Value record;
  std::optional<LoadFailure> load_failure;
  std::optional<js::Exception> error;  // It loaded, but throws this instead of running.
};

class ModuleLoader final : public js::ModuleHost {
 public:
  // Called from a task, once all the imports are here too.
  using Handler = std::function<void(const ModuleScript&)>;

  ModuleLoader(GlobalScope& scope, ResourceFetcher& fetcher) : scope_(scope), fetcher_(fetcher) {}

  ImportMap& import_map() { return import_map_; }

  // What it imports is requested in the same way, with the same nonce, credentials and referrer policy.
  void load(ResourceRequest request, const loop::SourceLine& asked_by, Handler on_loaded);

  // For a source that is already here. With a `url`, other modules can import it.
  void load(const js::Source& source, const std::optional<Url>& url, Handler on_loaded);

  // Fetches one module, without its imports, and says whether it came. `on_fetched` is called from a task.
  void preload(ResourceRequest request, std::function<void(const std::optional<LoadFailure>&)> on_fetched);

  // What scripts with this base URL import will be requested as `request` was.
  // https://html.spec.whatwg.org/multipage/webappapis.html#descendant-script-fetch-options
  void pass_on_options(const std::string& base_url, const ResourceRequest& request);

  // Runs it, and reports its exception. It must have no load failure.
  void run(const ModuleScript& module);

  void clear() { modules_.clear(); }

  std::string resolve_specifier(const std::string& specifier, const std::string& referrer) override;
  js::Value loaded_module(const std::string& url) override;
  void import_dynamically(const std::string& specifier, const std::string& referrer,
                          const js::Promise& result) override;

 private:
  struct Module {
    ModuleScript script;
    std::vector<Url> imports;
    std::string base_url;
  };

  struct Entry {
    std::optional<Module> module;  // Nothing while it is being fetched.
    std::vector<std::function<void(const Module&)>> waiting;
  };

  struct Graph;

  Url resolve(const std::string& specifier, const std::string& referrer) const;
  Module compile(const js::Source& source);
  ResourceRequest request_for_import(const Url& url, const std::string& importer) const;
  void fetch(ResourceRequest request, const loop::SourceLine& asked_by,
             std::function<void(const Module&)> on_fetched);
  ModuleScript with_first_errors(const Module& root) const;
  void add_to_graph(const std::shared_ptr<Graph>& graph, const Module& module);

  GlobalScope& scope_;
  ResourceFetcher& fetcher_;
  ImportMap import_map_;
  std::map<std::string, Entry> modules_;
  std::map<std::string, ResourceRequest> options_by_base_url_;  // Only those that are not the default.
};

}  // namespace bulkhead::web
