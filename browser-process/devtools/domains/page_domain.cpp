// Page: frames, their loading, dialogs, and scripts for new documents.

#include <algorithm>

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/devtools/sessions/network_quiet.h"

namespace bulkhead::devtools {
namespace {

// They all go to a renderer in one message, with those of other sessions.
constexpr std::size_t kMostStartupScripts = 1000;
constexpr std::size_t kMostStartupBytes = std::size_t{16} << 20;

std::string_view lifecycle_name(msg::LoadStage stage) {
  if (stage == msg::LoadStage::started) return "init";
  return stage == msg::LoadStage::content_loaded ? "DOMContentLoaded" : "load";
}

std::string_view dialog_type(msg::DialogKind kind) {
  if (kind == msg::DialogKind::before_unload) return "beforeunload";
  if (kind == msg::DialogKind::prompt) return "prompt";
  return kind == msg::DialogKind::confirm ? "confirm" : "alert";
}

class PageDomain final : public PageDomainBase {
 public:
  explicit PageDomain(Session& session) : PageDomainBase(session) {
    add_switch("Page");
    on("Page.addScriptToEvaluateOnNewDocument", &PageDomain::add_script);
    on("Page.createIsolatedWorld", &PageDomain::create_isolated_world);
    on("Page.getFrameTree", &PageDomain::get_frame_tree);
    on("Page.handleJavaScriptDialog", &PageDomain::handle_dialog);
    on("Page.removeScriptToEvaluateOnNewDocument", &PageDomain::remove_script);
    on("Page.setLifecycleEventsEnabled", &PageDomain::set_lifecycle_events_enabled);
  }

  ~PageDomain() override { dismiss_dialog(); }

 private:
  // Frames.

  JsonObject describe(const InspectedFrame& frame) const {
    const DocumentHost* document = frame.frame.document();
    const Url url = document != nullptr ? document->url() : Url();
    JsonObject json;
    json.add("id", frame.id)
        .add("loaderId", frame.loader_id)
        .add("name", frame.frame.description().name)
        .add("url", url.without_fragment().href())
        .add("securityOrigin", document != nullptr ? document->origin().serialize() : "null");
    if (url.fragment()) json.add("urlFragment", fmt::format("#{}", *url.fragment()));
    if (frame.frame.parent() != nullptr) json.add("parentId", parent_id(frame));
    return json;
  }

  const std::string& parent_id(const InspectedFrame& frame) const {
    return page().find(*frame.frame.parent())->id;
  }

  JsonObject describe_tree(const InspectedFrame& root, const std::vector<InspectedFrame*>& frames) const {
    std::vector<JsonObject> children;
    for (const InspectedFrame* frame : frames) {
      if (frame->frame.parent() == &root.frame) children.push_back(describe_tree(*frame, frames));
    }
    JsonObject tree = JsonObject().add("frame", describe(root));
    return children.empty() ? tree : tree.add("childFrames", children);
  }

  JsonObject get_frame_tree(const Params& /*params*/) {
    return JsonObject().add("frameTree", describe_tree(page().main_frame(), page().frames()));
  }

  void on_frame_attached(const InspectedFrame& frame) override {
    emit("Page.frameAttached", JsonObject().add("frameId", frame.id).add("parentFrameId", parent_id(frame)));
  }

  void on_frame_detached(const InspectedFrame& frame) override {
    emit("Page.frameDetached", JsonObject().add("frameId", frame.id).add("reason", "remove"));
  }

  // Loading.

  void set_lifecycle_events_enabled(const Params& params) {
    if (!params.flag("enabled")) return lifecycle_.reset();
    lifecycle_.emplace(ui(), page(), std::bind_front(&PageDomain::report_lifecycle, this));
    for (const InspectedFrame* frame : page().frames()) {
      report_lifecycle(*frame, "commit");
      for (const msg::LoadStage stage : {msg::LoadStage::content_loaded, msg::LoadStage::loaded}) {
        if (frame->stage >= stage) report_lifecycle(*frame, lifecycle_name(stage));
      }
    }
  }

  void report_lifecycle(const InspectedFrame& frame, std::string_view name) const {
    if (!lifecycle_) return;
    emit("Page.lifecycleEvent", JsonObject()
                                    .add("frameId", frame.id)
                                    .add("loaderId", frame.loader_id)
                                    .add("name", name)
                                    .add("timestamp", monotonic_seconds()));
  }

  void on_loading_changed(const InspectedFrame& frame) override {
    emit(frame.is_loading ? "Page.frameStartedLoading" : "Page.frameStoppedLoading",
         JsonObject().add("frameId", frame.id));
  }

  void on_committed(const InspectedFrame& frame) override {
    report_lifecycle(frame, "init");
    emit("Page.frameNavigated", JsonObject().add("frame", describe(frame)).add("type", "Navigation"));
  }

  void on_moved_within_document(const InspectedFrame& frame) override {
    emit("Page.navigatedWithinDocument",
         JsonObject().add("frameId", frame.id).add("url", frame.frame.document()->url().href()));
  }

  void on_stage_reached(const InspectedFrame& frame) override {
    if (frame.frame.parent() == nullptr && frame.stage != msg::LoadStage::started) {
      emit(frame.stage == msg::LoadStage::loaded ? "Page.loadEventFired" : "Page.domContentEventFired",
           JsonObject().add("timestamp", monotonic_seconds()));
    }
    report_lifecycle(frame, lifecycle_name(frame.stage));
  }

  // Scripts.

  JsonObject add_script(const Params& params) {
    if (params.flag("runImmediately", false)) throw Params::invalid("runImmediately", "is not supported");
    msg::StartupScript script{params.text("worldName", ""), params.text("source")};
    msg::Inspect all = page().settings();
    all.scripts.push_back(script);
    std::size_t bytes = 0;
    for (const msg::StartupScript& each : all.scripts) {
      bytes += each.world.size() + each.source.size();
    }
    if (all.scripts.size() > kMostStartupScripts || bytes > kMostStartupBytes) {
      throw ProtocolError{fmt::format("A page may have {} such scripts, of {} MiB in all",
                                      kMostStartupScripts, kMostStartupBytes >> 20)};
    }
    scripts_.emplace(++last_script_, std::move(script));
    return JsonObject().add("identifier", std::to_string(last_script_));
  }

  void remove_script(const Params& params) {
    const std::string identifier = params.text("identifier");
    if (std::erase_if(scripts_,
                      [&](const auto& entry) { return std::to_string(entry.first) == identifier; }) == 0)
      throw ProtocolError{"Script not found"};
  }

  void add_settings(msg::Inspect& settings) const override {
    for (const auto& [id, script] : scripts_) {
      settings.scripts.push_back(script);
    }
  }

  JsonObject create_isolated_world(const Params& params) {
    std::string name = params.text("worldName", "");
    if (name.empty()) name = fmt::format("world-{}", ++last_unnamed_world_);
    return JsonObject().add("executionContextId",
                            page().context_in(page().frame_with(params.text("frameId")), name).id);
  }

  // Dialogs.

  void on_enabled() override {
    for (const InspectedFrame* frame : page().frames()) {
      if (frame->is_loading) on_loading_changed(*frame);
    }
    announce_dialog();
  }

  void on_disabled() override { dismiss_dialog(); }

  void on_tab_event(const TabEvent::What& what) override {
    if (!std::holds_alternative<event::Dialog>(what)) return;
    // If one is still shown, this one's turn comes after it.
    if (shown_dialog_ && open_dialogs().size() > 1) return;
    announce_dialog();
  }

  // Frames in different processes can each have one.
  std::vector<const DocumentHost*> open_dialogs() const {
    std::vector<const DocumentHost*> documents;
    for (const InspectedFrame* frame : page().frames()) {
      const DocumentHost* document = frame->frame.document();
      if (document != nullptr && document->dialog()) documents.push_back(document);
    }
    return documents;
  }

  void announce_dialog() {
    const std::vector<const DocumentHost*> documents = open_dialogs();
    if (!is_enabled() || documents.empty()) return;
    const DocumentHost& document = *documents.front();
    shown_dialog_ = document.id();
    emit("Page.javascriptDialogOpening", JsonObject()
                                             .add("url", document.url().href())
                                             .add("frameId", page().find(document.frame())->id)
                                             .add("message", document.dialog()->message)
                                             .add("type", dialog_type(document.dialog()->kind))
                                             .add("defaultPrompt", document.dialog()->default_text));
  }

  void handle_dialog(const Params& params) {
    const msg::DialogClosed answer{params.flag("accept"), params.text("promptText", "")};
    const std::vector<const DocumentHost*> documents = open_dialogs();
    const auto shown = std::ranges::find(documents, std::exchange(shown_dialog_, {}), &DocumentHost::id);
    if (shown != documents.end()) {
      session().begin(command::AnswerDialog{tab_id(), answer.accepted, answer.text, (*shown)->id()});
      emit("Page.javascriptDialogClosed",
           JsonObject().add("result", answer.accepted).add("userInput", answer.text));
    }
    announce_dialog();
    if (shown == documents.end()) throw ProtocolError{"No dialog is showing", ErrorCode::invalid_params};
  }

  // A page would stand still for ever behind a dialog whose client has gone.
  void dismiss_dialog() {
    if (!std::exchange(shown_dialog_, {})) return;
    for (const DocumentHost* document : open_dialogs()) {
      session().begin(command::AnswerDialog{.tab = tab_id(), .document = document->id()});
    }
  }

  std::optional<NetworkQuiet> lifecycle_;  // While lifecycle events are on.
  DocumentId shown_dialog_;
  std::map<std::uint64_t, msg::StartupScript> scripts_;
  std::uint64_t last_script_ = 0;
  std::uint64_t last_unnamed_world_ = 0;
};

}  // namespace

std::unique_ptr<Domain> make_page_domain(Session& session) {
  return std::make_unique<PageDomain>(session);
}

}  // namespace bulkhead::devtools
