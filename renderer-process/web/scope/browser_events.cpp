#include "renderer-process/web/scope/browser_events.h"

namespace bulkhead::web {

js::Root<dom::Event> make_event(const js::Interface& kind, std::string type, EventFields fields,
                                dom::EventFlags flags) {
  js::Root<dom::Event> event = js::make<dom::Event>(std::move(type), flags, kind);
  for (const auto& [name, value] : fields) {
    event->set_field(name, value);
  }
  return event;
}

js::Root<dom::Event> make_error_event(const js::ErrorReport& report, const js::Value& error) {
  const js::ErrorReport shown = report.is_muted ? js::ErrorReport() : report;
  return make_event(
      dom::error_event_interface, "error",
      {{"message", js::Value::string(report.is_muted ? "Script error." : "Uncaught " + report.message)},
       {"filename", js::Value::string(shown.file)},
       {"lineno", js::Value::number(shown.line)},
       {"colno", js::Value::number(shown.column)},
       {"error", report.is_muted ? js::Value::null() : error}},
      {.cancelable = true});
}

}  // namespace bulkhead::web
