// The methods of Page that take a tab somewhere else, or end it.

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/devtools/protocol/error_names.h"
#include "browser-process/navigation/navigation_policy.h"

namespace bulkhead::devtools {
namespace {

class PageNavigation final : public PageDomainBase {
 public:
  explicit PageNavigation(Session& session) : PageDomainBase(session), tasks_(ui().io()) {
    on("Page.bringToFront", &PageNavigation::bring_to_front);
    on("Page.close", &PageNavigation::close);
    on("Page.crash", &PageNavigation::crash);
    on("Page.getNavigationHistory", &PageNavigation::get_history);
    on("Page.navigate", &PageNavigation::navigate);
    on("Page.navigateToHistoryEntry", &PageNavigation::navigate_to_entry);
    on("Page.reload", &PageNavigation::reload);
  }

 private:
  struct Pending {
    Responder responder;
    JsonObject result;
  };

  // It is answered once the navigation has committed or failed.
  void navigate(const Params& params, const Responder& responder) {
    const Result<Url> url = Url::parse(params.text("url"));
    if (!url) throw ProtocolError{"Cannot navigate to invalid URL"};
    or_throw(check_loadable(*url));
    if (params.has("referrerPolicy")) throw Params::invalid("referrerPolicy", "is not supported");
    const Url referrer =
        params.text("referrer", "").empty() ? Url() : or_throw(Url::parse(params.text("referrer")));
    const InspectedFrame& frame =
        params.has("frameId") ? page().frame_with(params.text("frameId")) : page().main_frame();
    session().begin(command::GoTo{tab_id(), *url, referrer, frame.frame.id()});

    JsonObject result = JsonObject().add("frameId", frame.id);
    const PendingNavigation* navigation = frame.frame.navigation();
    if (navigation == nullptr) return responder.succeed(result);  // It has moved to a fragment.
    pending_.emplace(frame.id, Pending{responder, result.add("loaderId", loader_id_of(navigation->id()))});
  }

  void abort(const InspectedFrame& frame) {
    if (auto pending = pending_.extract(frame.id))
      pending.mapped().responder.succeed(pending.mapped().result.add("errorText", kAborted));
  }

  void on_navigation_started(const InspectedFrame& frame) override { abort(frame); }
  void on_navigation_cancelled(const InspectedFrame& frame) override { abort(frame); }
  void on_frame_detached(const InspectedFrame& frame) override { abort(frame); }

  // Only after the commit does the document know that it is an error page.
  void on_committed(const InspectedFrame& frame) override {
    const auto found = pending_.extract(frame.id);
    if (!found) return;
    tasks_.post([this, id = frame.frame.document()->id(), pending = found.mapped()]() mutable {
      for (const InspectedFrame* each : page().frames()) {
        const DocumentHost* document = each->frame.document();
        if (document != nullptr && document->id() == id && document->is_error_page())
          pending.result.add("errorText", net_error_name(document->load_error()->message));
      }
      pending.responder.succeed(pending.result);
    });
  }

  // History.

  JsonObject get_history(const Params& /*params*/) {
    const SessionHistory& history = page().tab().history();
    std::vector<JsonObject> entries;
    for (std::ptrdiff_t delta = -history.current_index(); history.at_offset(delta) != nullptr; ++delta) {
      const HistoryEntry& entry = *history.at_offset(delta);
      entries.push_back(JsonObject().add("id", entry.id.value).add("url", entry.url.href()));
    }
    return JsonObject().add("currentIndex", history.current_index()).add("entries", entries);
  }

  void navigate_to_entry(const Params& params) {
    const SessionHistory& history = page().tab().history();
    const std::int64_t id = params.integer("entryId");
    for (std::ptrdiff_t delta = -history.current_index(); history.at_offset(delta) != nullptr; ++delta) {
      if (std::cmp_equal(history.at_offset(delta)->id.value, id))
        return session().begin(command::Traverse{tab_id(), static_cast<int>(delta)});
    }
    throw ProtocolError{"No entry with passed id"};
  }

  void reload(const Params& params) {
    if (params.flag("ignoreCache", false)) throw Params::invalid("ignoreCache", "is not supported");
    session().begin(command::Traverse{page().tab().id(), 0});
  }

  // The tab.

  void bring_to_front(const Params& /*params*/, const Responder& responder) {
    session().run(command::Switch{tab_id()}, responder);
  }

  void close(const Params& /*params*/) { session().begin(command::Close{tab_id()}); }

  void crash(const Params& /*params*/, const Responder& responder) {
    const DocumentHost* document = page().tab().main_frame().document();
    if (document == nullptr || document->renderer().pid() == 0)
      throw ProtocolError{"The page has no process"};
    session().run(command::Kill{document->renderer().pid()}, responder);
  }

  std::map<std::string, Pending> pending_;  // By frame.
  TaskScope tasks_;
};

}  // namespace

std::unique_ptr<Domain> make_page_navigation(Session& session) {
  return std::make_unique<PageNavigation>(session);
}

}  // namespace bulkhead::devtools
