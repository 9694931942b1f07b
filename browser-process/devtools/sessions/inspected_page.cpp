#include "browser-process/devtools/sessions/inspected_page.h"

#include "browser-process/devtools/protocol/protocol_error.h"
#include "browser-process/devtools/sessions/targets.h"
#include "ipc/codec.h"

namespace bulkhead::devtools {
namespace {

// Unique in the browser, so that a late answer to an earlier client is never taken for another's.
IdMinter<msg::InspectorCallId> call_ids;

bool has_live_document(const Frame& frame) {
  return frame.document() != nullptr && !frame.document()->renderer().failure();
}

// A renderer may name any world. One that no client knows counts as the page's.
ContextId context_named(const InspectedFrame& frame, const msg::WorldName& world) {
  const auto found = frame.contexts.find(world);
  return found != frame.contexts.end() ? found->second : frame.contexts.at("");
}

}  // namespace

std::string loader_id_of(NavigationId navigation) {
  return fmt::format("navigation-{}", navigation.value);
}

InspectedPage::InspectedPage(CommandRunner& commands, TabId tab) : commands_(commands), tab_(tab) {
  const Tab* found = commands.tabs().find(tab);
  if (found == nullptr) return;
  for (const Frame* each : found->main_frame().subtree()) {
    InspectedFrame& frame = add_frame(*each);
    const bool has_loaded = each->document() != nullptr && each->document()->has_loaded();
    frame.stage = has_loaded ? msg::LoadStage::loaded : msg::LoadStage::started;
    frame.is_loading = !has_loaded || each->navigation() != nullptr;
    if (has_live_document(*each)) enter_document(frame, true);
  }
}

InspectedPage::~InspectedPage() {
  for (const InspectedFrame* frame : frames()) {
    send(*frame, msg::StopInspecting{});
  }
}

InspectedFrame& InspectedPage::add_frame(const Frame& frame) {
  const std::string id = frame.parent() == nullptr ? Target{TargetType::page, tab_}.id()
                                                   : fmt::format("frame-{}", frame.id().value);
  const DocumentId document = frame.document() != nullptr ? frame.document()->id() : DocumentId{};
  return frames_.emplace(&frame, InspectedFrame{frame, id, fmt::format("document-{}", document.value)})
      .first->second;
}

// Finding things.

const Tab& InspectedPage::tab() const {
  const Tab* tab = commands_.tabs().find(tab_);
  if (tab == nullptr) throw ProtocolError{"Target closed"};
  return *tab;
}

InspectedFrame& InspectedPage::main_frame() {
  return frames_.at(&tab().main_frame());
}

InspectedFrame& InspectedPage::frame_with(std::string_view id) {
  InspectedFrame* frame = find(id);
  if (frame == nullptr) throw ProtocolError{"No frame with given id found"};
  return *frame;
}

InspectedFrame* InspectedPage::find(std::string_view id) {
  for (auto& [key, frame] : frames_) {
    if (frame.id == id) return &frame;
  }
  return nullptr;
}

InspectedFrame* InspectedPage::find(const Frame& frame) {
  const auto found = frames_.find(&frame);
  return found != frames_.end() ? &found->second : nullptr;
}

std::vector<InspectedFrame*> InspectedPage::frames() {
  std::vector<InspectedFrame*> frames;
  const Tab* tab = commands_.tabs().find(tab_);
  if (tab == nullptr) return frames;
  for (const Frame* frame : tab->main_frame().subtree()) {
    if (InspectedFrame* inspected = find(*frame)) frames.push_back(inspected);
  }
  return frames;
}

ExecutionContext InspectedPage::context_with(ContextId id) {
  for (auto& [key, frame] : frames_) {
    for (const auto& [world, context] : frame.contexts) {
      if (context == id) return {id, frame, world};
    }
  }
  throw ProtocolError{"Cannot find context with specified id"};
}

ExecutionContext InspectedPage::context_in(InspectedFrame& frame, const msg::WorldName& world) {
  if (!has_live_document(frame.frame)) throw ProtocolError{"Cannot find default execution context"};
  const auto [entry, is_new] = frame.contexts.try_emplace(world, last_context_ + 1);
  ExecutionContext context{entry->second, frame, world};
  if (is_new) {
    ++last_context_;
    tell(&PageListener::on_context_created, context);
  }
  return context;
}

// To renderers.

void InspectedPage::ask(const ExecutionContext& context, msg::InspectorQuestion question,
                        InspectedFrame::AnswerHandler on_answer) {
  const msg::InspectorCallId id = call_ids.next();
  context.frame.calls.emplace(id, std::move(on_answer));
  send(context.frame, msg::InspectorCall{id, context.world, std::move(question)});
}

msg::Inspect InspectedPage::settings() const {
  msg::Inspect settings;
  for (const PageListener* listener : listeners_) {
    listener->add_settings(settings);
  }
  return settings;
}

void InspectedPage::send_settings() {
  msg::Inspect changed = settings();
  changed.scripts.clear();
  for (const InspectedFrame* frame : frames()) {
    send(*frame, changed);
  }
}

void InspectedPage::send(const InspectedFrame& frame, msg::InspectorOrder order) const {
  commands_.begin(command::Inspect{tab_, frame.frame.id(), ipc::encode(std::move(order)).bytes});
}

// From the tab.

void InspectedPage::on_tab_event(const TabEvent::What& event) {
  tell(&PageListener::on_tab_event, event);
}

void InspectedPage::on_frame_event(const FrameEvent& event) {
  using enum FrameEvent::Kind;
  InspectedFrame* frame = find(event.frame);
  if (frame == nullptr) {
    if (event.kind == created) on_created(event.frame);
    return;
  }
  switch (event.kind) {
    case navigation_started:
      set_loading(*frame, true);
      return tell(&PageListener::on_navigation_started, *frame);
    case navigation_cancelled:
      tell(&PageListener::on_navigation_cancelled, *frame);
      return set_loading(*frame, frame->stage != msg::LoadStage::loaded && !frame->is_unannounced &&
                                     has_live_document(event.frame));
    case committing:
      return on_committing(*frame);
    case moved_within_document:
      return tell(&PageListener::on_moved_within_document, *frame);
    case document_lost:
      leave_document(*frame);
      // For a page that has crashed, it would tell a client that is waiting that the load had succeeded.
      if (event.frame.parent() != nullptr) set_loading(*frame, event.frame.navigation() != nullptr);
      return;
    case removed:
      leave_document(*frame);
      if (event.frame.parent() != nullptr) tell(&PageListener::on_frame_detached, *frame);
      frames_.erase(&event.frame);
      return;
    case inspector_report:
      return on_report(*frame, event.report);
    case created:
      return;
  }
}

void InspectedPage::on_created(const Frame& frame) {
  InspectedFrame& made = add_frame(frame);
  made.is_unannounced = true;
  tell(&PageListener::on_frame_attached, made);
  enter_document(made, true);
}

void InspectedPage::on_committing(InspectedFrame& frame) {
  leave_document(frame);
  frame.loader_id = loader_id_of(frame.frame.navigation()->id());
  frame.stage = msg::LoadStage::started;
  frame.is_unannounced = false;
  tell(&PageListener::on_committed, frame);
  if (has_live_document(frame.frame)) enter_document(frame, false);
}

void InspectedPage::enter_document(InspectedFrame& frame, bool has_started) {
  msg::Inspect wanted = settings();
  wanted.has_started = has_started;
  context_in(frame, "");
  for (const msg::StartupScript& script : wanted.scripts) {
    context_in(frame, script.world);
  }
  send(frame, std::move(wanted));
}

void InspectedPage::leave_document(InspectedFrame& frame) {
  for (const auto& [world, context] : std::exchange(frame.contexts, {})) {
    tell(&PageListener::on_context_destroyed, context);
  }
  frame.calls.clear();
}

void InspectedPage::set_loading(InspectedFrame& frame, bool is_loading) {
  if (std::exchange(frame.is_loading, is_loading) != is_loading)
    tell(&PageListener::on_loading_changed, frame);
}

// From renderers. Nothing in a report is trusted.

void InspectedPage::on_report(InspectedFrame& frame, std::string_view bytes) {
  const Result<msg::InspectorReport> report = ipc::decode<msg::InspectorReport>({std::string(bytes)});
  if (!report) return frame.frame.document()->renderer().kill(report.error().message);
  if (!frame.contexts.empty()) std::visit([&](const auto& each) { handle(frame, each); }, *report);
}

void InspectedPage::handle(InspectedFrame& frame, const msg::CallAnswered& report) {
  if (const auto call = frame.calls.extract(report.id)) call.mapped()(report.answer);
}

void InspectedPage::handle(InspectedFrame& frame, const msg::ConsoleCalled& report) {
  tell(&PageListener::on_console_call, context_named(frame, report.world), report);
}

void InspectedPage::handle(InspectedFrame& frame, const msg::ThrownValue& report) {
  tell(&PageListener::on_unhandled, context_named(frame, ""), report);
}

void InspectedPage::handle(InspectedFrame& frame, const msg::BindingCalled& report) {
  tell(&PageListener::on_binding_call, context_named(frame, report.world), report);
}

void InspectedPage::handle(InspectedFrame& frame, const msg::StageReached& report) {
  const bool is_navigating = frame.frame.navigation() != nullptr;
  if (frame.is_unannounced && is_navigating) return;
  if (std::exchange(frame.is_unannounced, false)) {
    set_loading(frame, true);
    tell(&PageListener::on_committed, frame);
  }
  if (report.stage == msg::LoadStage::started) {
    frame.stage = report.stage;
    set_loading(frame, true);
    return tell(&PageListener::on_stage_reached, frame);
  }
  while (frame.stage < report.stage) {
    frame.stage = static_cast<msg::LoadStage>(static_cast<int>(frame.stage) + 1);
    tell(&PageListener::on_stage_reached, frame);
  }
  if (frame.stage == msg::LoadStage::loaded) set_loading(frame, is_navigating);
}

}  // namespace bulkhead::devtools
