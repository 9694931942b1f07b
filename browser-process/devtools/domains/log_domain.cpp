// Log, Inspector and Audits: what the browser itself has to say about a page.

#include "browser-process/devtools/domains/domains.h"
#include "common/overloaded.h"

namespace bulkhead::devtools {
namespace {

std::string_view log_level_of(msg::ConsoleLevel level) {
  if (level == msg::ConsoleLevel::error) return "error";
  if (level == msg::ConsoleLevel::warn) return "warning";
  return level == msg::ConsoleLevel::debug ? "verbose" : "info";
}

class LogDomain final : public PageDomainBase {
 public:
  explicit LogDomain(Session& session) : PageDomainBase(session) {
    add_switch("Log");
    // As in Chromium, a crash is reported whether or not Inspector is enabled. Audits.enable asks for issues
    // as they are raised, and Bulkhead raises none. Puppeteer cannot open a page without it.
    for (const char* method : {"Inspector.enable", "Inspector.disable", "Audits.enable", "Audits.disable"}) {
      on(method, [](const Params& /*params*/) {});
    }
  }

 private:
  void add_entry(std::string_view source, msg::ConsoleLevel level, const std::string& text) const {
    emit("Log.entryAdded", JsonObject().add("entry", JsonObject()
                                                         .add("source", source)
                                                         .add("level", log_level_of(level))
                                                         .add("text", text)
                                                         .add("timestamp", milliseconds_since_epoch())));
  }

  void on_tab_event(const TabEvent::What& what) override {
    std::visit(Overloaded{
                   [this](const event::Console& line) {
                     if (!line.is_inspected) add_entry("other", line.level, line.text);
                   },
                   [this](const event::Problem& problem) {
                     if (problem.kind == msg::ProblemKind::script_failed_to_load)
                       add_entry("network", msg::ConsoleLevel::error, problem.text);
                   },
                   [this](const event::LoadFailed& failure) {
                     add_entry("network", msg::ConsoleLevel::error, failure.cause);
                   },
                   [this](const event::Crashed& crash) {
                     session().emit("Inspector.targetCrashed", JsonObject().add("cause", crash.cause));
                   },
                   [](const auto& /*other*/) {},
               },
               what);
  }
};

}  // namespace

std::unique_ptr<Domain> make_log_domain(Session& session) {
  return std::make_unique<LogDomain>(session);
}

}  // namespace bulkhead::devtools
