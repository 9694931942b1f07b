#include "renderer-process/web/services/workers/worker_scope.h"

#include "ipc/policies/policy_container.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/services/network/script_source.h"
#include "renderer-process/web/services/workers/bindings.h"
#include "renderer-process/web/values/data/url_parts.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

class WorkerLocation final : public Supplement<WorkerLocation> {
 public:
  BULKHEAD_INTERFACE("WorkerLocation", nullptr)
  using Supplement::Supplement;

  std::string href() const { return scope().environment().url.href(); }
};

}  // namespace

WorkerScope::WorkerScope(Agent& agent, NetworkClient& network, const WorkerStart& start,
                         const std::string& thread_name)
    : NetworkScope(agent, network, start.environment, thread_name + " | "),
      name_(start.name),
      is_module_(start.is_module),
      reports_(start.reports) {}

void WorkerScope::trace(js::Tracer& tracer) const {
  GlobalScope::trace(tracer);
  tracer(port_);
}

void WorkerScope::start(WorkerStart start) {
  const js::RealmScope realm(*this);
  js::lazily(port_, *this, std::move(start.port), this);
  set_after_task([this] {
    const bool has_more_than_its_port = active_object_count() > 1;
    if (has_more_than_its_port || js::Runtime::current().has_used_web_assembly())
      *reports_.has_other_wakers = true;
  });
  const auto run = [this, inherited = std::move(start.parent_policies)](const Response& response) {
    const Status adopted = adopt_policies(response, inherited);
    adopted ? run_main_script(response) : fail_to_start({environment().url, adopted.error()});
  };
  if (start.script) {
    fetcher().deliver(std::move(*start.script), {}, run);
  } else {
    fetcher().fetch(std::move(start.request), {}, run);
  }
}

// https://html.spec.whatwg.org/multipage/browsers.html#initialize-worker-policy-container
Status WorkerScope::adopt_policies(const Response& response, const msg::PolicyContainer& inherited) {
  if (std::optional<Error> failure = response.failure()) return std::move(*failure);
  Result<msg::PolicyContainer> own =
      response.url.is_http() ? policies_from_headers(response.url, response.headers) : inherited;
  if (!own) return own.error();
  if (inherited.embedder != msg::EmbedderPolicy::unsafe_none &&
      own->embedder == msg::EmbedderPolicy::unsafe_none)
    return fail("its parent has a Cross-Origin-Embedder-Policy, so it must have one too");
  own->upgrades_insecure_requests |= inherited.upgrades_insecure_requests;
  policies().adopt(std::move(*own));
  return {};
}

void WorkerScope::run_main_script(const Response& response) {
  const Result<js::Source> source =
      is_module_ ? module_source(response) : classic_source(response, TypeCheck::strict);
  if (!source) return fail_to_start({environment().url, source.error()});
  set_url(response.url);

  // Messages wait in the port until the script has had its chance to listen.
  if (!is_module_) {
    run_classic_script(*source);
    return port_->start();
  }
  modules().load(*source, response.url, [this](const ModuleScript& module) {
    if (module.load_failure) return fail_to_start(*module.load_failure);
    if (module.error) {
      const js::ErrorReport report = js::describe(*module.error);
      return fail_to_start({environment().url, fail("{}: {}", describe_place(report), report.message)});
    }
    modules().run(module);
    port_->start();
  });
}

void WorkerScope::fail_to_start(const LoadFailure& failure) {
  report_load_failure(failure);
  reports_.failed_to_start();
  close();
}

void WorkerScope::close() {
  cancel_all_work();
  agent().loop().quit();
}

// https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
void WorkerScope::import_scripts(const js::Variadic<js::UsvString>& urls) {
  if (is_module_) throw js::type_error("a module worker cannot use importScripts");
  std::vector<Url> parsed;
  for (const std::string& url : urls) {
    parsed.push_back(parse_url(url));
  }
  for (const Url& url : parsed) {
    Response response;
    agent().pause_task([&] {
      response = fetcher().fetch_synchronously(ResourceRequest::plain(url, msg::Destination::script));
    });
    const Result<js::Source> source = classic_source(response, TypeCheck::strict);
    if (!source) {
      const std::string problem = "cannot load " + url.href();
      print(msg::ConsoleLevel::error, problem + ": " + source.error().message);  // Not for scripts to read.
      throw js::dom_exception("NetworkError", problem);
    }
    js::evaluate(*source);
  }
}

// An exception goes on to the Worker object. A rejection stops here.
void WorkerScope::report_unhandled(msg::ProblemKind kind, const js::ErrorReport& report) {
  if (kind != msg::ProblemKind::uncaught_exception) return GlobalScope::report_unhandled(kind, report);
  narrator().note("uncaught " + report.message + ", passed on to the worker's parent");
  reports_.uncaught_exception(report);
}

void bind_worker_scope() {
  bind_url_parts(WorkerLocation::own_interface,
                 [](js::Cell& self) { return static_cast<WorkerLocation&>(self).scope().environment().url; });
  js::Binder<WorkerLocation>(kWorker)
      .getter("href", &WorkerLocation::href)
      .method("toString", &WorkerLocation::href);

  js::Binder<WorkerScope>(worker_global_scope_interface, kWorker)
      .getter("location", WorkerLocation::of)
      .method("importScripts", &WorkerScope::import_scripts);
  bind_event_handlers(worker_global_scope_interface, {"error", "rejectionhandled", "unhandledrejection"});

  js::Binder<WorkerScope>(kWorker)
      .replaceable("name", &WorkerScope::name)
      .method("postMessage", &WorkerScope::post_message)
      .method("close", &WorkerScope::close);
  bind_event_handlers(WorkerScope::own_interface, {"message"});
}

}  // namespace bulkhead::web
