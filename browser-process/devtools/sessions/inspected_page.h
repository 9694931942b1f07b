// A tab that clients are attached to, in the protocol's terms: its frames, their execution contexts, and the
// calls that their renderers have yet to answer. Its sessions share it. It belongs to the ui thread.
//
// Every frame is part of its page, whatever its process. The browser numbers the contexts by itself, and a
// renderer makes an isolated world only when something runs in it.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "browser-process/commands/command_runner.h"
#include "ipc/messages/inspector.h"

namespace bulkhead::devtools {

using ContextId = std::int64_t;

struct InspectedFrame {
  using AnswerHandler = std::function<void(const msg::InspectorAnswer&)>;

  const Frame& frame;
  std::string id;  // A main frame has its target's.
  std::string loader_id;
  msg::LoadStage stage = msg::LoadStage::started;
  bool is_loading = false;
  bool is_unannounced = false;  // Its first, blank document is news only if it is there to stay.
  std::size_t open_requests = 0;
  std::map<msg::WorldName, ContextId> contexts;
  std::map<msg::InspectorCallId, AnswerHandler> calls;
};

struct ExecutionContext {
  ContextId id = 0;
  InspectedFrame& frame;
  msg::WorldName world;
};

struct InspectedRequest {
  std::string id;
  std::string loader_id;
  std::string frame_id;
  std::string_view type;
};

std::string loader_id_of(NavigationId navigation);

// It changes no frame, and neither adds nor removes a listener.
class PageListener {
 public:
  // Adds what it wants of every document, and of every request.
  virtual void add_settings(msg::Inspect& /*settings*/) const {}
  virtual void add_overrides(RequestOverrides& /*overrides*/) const {}

  virtual void on_frame_attached(const InspectedFrame& /*frame*/) {}
  virtual void on_frame_detached(const InspectedFrame& /*frame*/) {}
  virtual void on_loading_changed(const InspectedFrame& /*frame*/) {}
  virtual void on_navigation_started(const InspectedFrame& /*frame*/) {}
  virtual void on_navigation_cancelled(const InspectedFrame& /*frame*/) {}
  virtual void on_committed(const InspectedFrame& /*frame*/) {}
  virtual void on_moved_within_document(const InspectedFrame& /*frame*/) {}
  virtual void on_stage_reached(const InspectedFrame& /*frame*/) {}

  virtual void on_context_created(const ExecutionContext& /*context*/) {}
  virtual void on_context_destroyed(ContextId /*context*/) {}
  virtual void on_console_call(ContextId /*context*/, const msg::ConsoleCalled& /*call*/) {}
  virtual void on_unhandled(ContextId /*context*/, const msg::ThrownValue& /*thrown*/) {}
  virtual void on_binding_call(ContextId /*context*/, const msg::BindingCalled& /*call*/) {}

  virtual void on_request(const InspectedRequest& /*request*/, const RequestEvent::What& /*what*/) {}
  virtual void on_tab_event(const TabEvent::What& /*event*/) {}

 protected:
  ~PageListener() = default;
};

// What is looked for and not found is null for a pointer, and otherwise throws a ProtocolError.
class InspectedPage {
 public:
  InspectedPage(CommandRunner& commands, TabId tab);
  InspectedPage(const InspectedPage&) = delete;
  ~InspectedPage();

  void add_listener(PageListener& listener) { listeners_.push_back(&listener); }
  void remove_listener(PageListener& listener) { std::erase(listeners_, &listener); }

  const Tab& tab() const;
  InspectedFrame& main_frame();
  InspectedFrame& frame_with(std::string_view id);
  InspectedFrame* find(const Frame& frame);
  InspectedFrame* find(std::string_view id);
  std::vector<InspectedFrame*> frames();  // Parents first. None once the tab has closed.

  ExecutionContext context_with(ContextId id);
  ExecutionContext context_in(InspectedFrame& frame, const msg::WorldName& world);

  // If the document goes first, the handler is dropped.
  void ask(const ExecutionContext& context, msg::InspectorQuestion question,
           InspectedFrame::AnswerHandler on_answer);

  // What all the listeners want. Send it when that has changed.
  msg::Inspect settings() const;
  void send_settings();
  Status send_overrides();

  // From Targets.
  void on_frame_event(const FrameEvent& event);
  void on_tab_event(const TabEvent::What& event);
  void on_request_event(const RequestEvent& event);

 private:
  InspectedFrame& add_frame(const Frame& frame);
  void send(const InspectedFrame& frame, msg::InspectorOrder order) const;

  std::optional<InspectedRequest> identify(const RequestEvent& event, msg::Destination destination);

  void on_created(const Frame& frame);
  void on_committing(InspectedFrame& frame);
  void enter_document(InspectedFrame& frame, bool has_started);
  void leave_document(InspectedFrame& frame);
  void set_loading(InspectedFrame& frame, bool is_loading);

  void on_report(InspectedFrame& frame, std::string_view bytes);
  void handle(InspectedFrame& frame, const msg::CallAnswered& report);
  void handle(InspectedFrame& frame, const msg::ConsoleCalled& report);
  void handle(InspectedFrame& frame, const msg::ThrownValue& report);
  void handle(InspectedFrame& frame, const msg::BindingCalled& report);
  void handle(InspectedFrame& frame, const msg::StageReached& report);

  template <typename Method, typename... Args>
  void tell(Method method, const Args&... args) const {
    for (PageListener* listener : listeners_) {
      (listener->*method)(args...);
    }
  }

  CommandRunner& commands_;
  const TabId tab_;
  std::vector<PageListener*> listeners_;
  std::map<const Frame*, InspectedFrame> frames_;  // Not by id, which a main frame can change.
  std::map<std::uint64_t, InspectedRequest> requests_;
  ContextId last_context_ = 0;
};

}  // namespace bulkhead::devtools
