// Performance: those of Chromium's figures for a page that the browser knows without asking its renderer.

#include "browser-process/devtools/domains/domains.h"

namespace bulkhead::devtools {
namespace {

class PerformanceDomain final : public PageDomainBase {
 public:
  explicit PerformanceDomain(Session& session) : PageDomainBase(session) {
    add_switch("Performance");
    on("Performance.getMetrics", &PerformanceDomain::get_metrics);
  }

 private:
  JsonObject get_metrics(const Params& /*params*/) {
    std::vector<JsonObject> metrics;
    const auto add = [&](std::string_view name, auto value) {
      metrics.push_back(JsonObject().add("name", name).add("value", value));
    };
    const DocumentHost* document = page().tab().main_frame().document();
    if (is_enabled() && document != nullptr) {
      add("Timestamp", monotonic_seconds());
      add("Documents", document->renderer().document_count());
      add("Frames", page().frames().size());
      add("JSHeapUsedSize", document->renderer().js_heap_bytes());
    }
    return JsonObject().add("metrics", metrics);
  }
};

}  // namespace

std::unique_ptr<Domain> make_performance_domain(Session& session) {
  return std::make_unique<PerformanceDomain>(session);
}

}  // namespace bulkhead::devtools
