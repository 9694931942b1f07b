// The global object of a page: https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
// A frame gets a new one with each document. Scripts hold it only through that frame's WindowProxy.
//
// This class holds the window's state and its history. LocalWindow completes it with loading and rendering.
#pragma once

#include <memory>
#include <string>

#include "renderer-process/dom/document.h"
#include "renderer-process/web/page/frames/browser_link.h"
#include "renderer-process/web/page/frames/frame_scope.h"

namespace bulkhead::web {

inline js::Interface hash_change_event_interface{"HashChangeEvent", &dom::Event::own_interface};
inline js::Interface page_transition_event_interface{"PageTransitionEvent", &dom::Event::own_interface};
inline js::Interface pop_state_event_interface{"PopStateEvent", &dom::Event::own_interface};

class Frame;
class FrameRegistry;
class PortPipes;
class StorageClient;

// The main thread's ends of its channels to the browser, which all its windows share.
struct BrowserChannels {
  BrowserLink& ui;
  NetworkClient& network;
  StorageClient& storage;
  PortPipes& pipes;
};

class Window : public FrameScope {
 public:
  BULKHEAD_INTERFACE("Window", &GlobalScope::own_interface)

  static Window& current() { return static_cast<Window&>(GlobalScope::current()); }

  // The window of the script that is running, which may have called another window's function.
  static Window& calling() { return static_cast<Window&>(*js::calling_global().cell()); }

  // For the zygote: has `start` called whenever a page listens for `type` on its window. That lets a feature
  // start only in the pages that want its events.
  static void on_listener_for(std::string type, void (*start)(Window&));

  // The end of loading, and then of its life, in order.
  void announce_load(std::optional<Error> error) override;
  bool confirm_unload();
  void fire_unload_events();
  void drop_roots() override;

  void trace(js::Tracer& tracer) const override;

  dom::Document& document() const { return *document_; }
  Frame& frame() const { return frame_; }
  FrameRegistry& frames() const { return frames_; }
  StorageClient& storage() const { return browser_.storage; }
  PortPipes& pipes() const { return browser_.pipes; }
  Url base_url() const override { return document_->base_url(); }

  // Whether it is its frame's first, blank window, which counts as loaded from the start.
  bool is_initial() const { return is_initial_; }
  bool is_active() const { return !is_unloading_; }  // Only then may it navigate or make frames.
  bool is_same_origin(const Window& other) const {
    return this == &other || environment().origin == other.environment().origin;
  }
  msg::SandboxFlags sandbox() const { return sandbox_; }
  bool is_sandboxed(msg::SandboxFlags flag) const { return (sandbox_ & flag) != 0; }
  // Whether the document's own scripts run. Those of DevTools and the shell run even if they do not.
  bool is_scripting_enabled() const { return !is_sandboxed(msg::kNoScripts) && can_run_script(); }

  const std::string& referrer() const { return referrer_; }

  bool is_visible() const { return is_visible_; }
  void set_visible(bool visible);
  void note_user_input();

  std::uint32_t history_length() const { return history_length_; }
  void set_history_length(std::uint32_t length, std::uint32_t entries_ahead = 0) {
    history_length_ = length;
    entries_ahead_ = entries_ahead;
  }
  void traverse_history(std::int32_t delta);
  void navigate_to_fragment(const Url& url, msg::HistoryHandling history);

  // For document.open(): the document takes the URL of the one that writes it.
  void take_url_from_writer(const Url& url);

  // What pushState() and replaceState() do. A state is serialised, and empty for none.
  void add_history_entry(const Url& url, std::string state, msg::HistoryHandling history);
  js::Value history_state();

  // Shows another history entry of the same document, and tells the page.
  void move_within_document(const Url& url, std::string state);

  msg::DialogClosed show_dialog(msg::DialogKind kind, const std::string& message,
                                const std::string& default_text = {});

  // Tells the browser soon, if the title is no longer what it was told.
  void title_may_have_changed();

  // Tells the browser of the first listener that it will have to wait for.
  void listener_added(std::string_view type) override;

  // Something that the parser may be waiting for, such as a style sheet, has come. This may run script.
  virtual void resume_loading() = 0;

  // An image or a frame has stopped holding up the load event.
  virtual void check_ready_to_load() = 0;

  // A child frame has a new document, here or in another process.
  virtual void child_frame_changed() = 0;

 protected:
  Window(Agent& agent, Environment environment, const BrowserChannels& browser, FrameRegistry& frames,
         Frame& frame, const msg::CommitNavigation& commit);

  void create_document(dom::DocumentObserver& observer);
  void mark_as_initial();

  virtual void visibility_changed() = 0;
  virtual void scroll_to_fragment() = 0;

 private:
  void on_long_task(TimePoint start, Duration duration) override;
  void blocking_wheel_listener_added() override { document_->may_cancel_wheel = true; }
  void report_history_entry(const Url& url, const std::string& state, msg::HistoryHandling history);
  void set_history_entry(const Url& url, std::string state);
  void report_title();

  BrowserChannels browser_;
  FrameRegistry& frames_;
  Frame& frame_;
  const msg::SandboxFlags sandbox_;
  const bool is_xml_;
  const std::string referrer_;
  const std::uint16_t http_status_;
  std::uint32_t history_length_;
  std::uint32_t entries_ahead_ = 0;
  std::string serialized_history_state_;  // Until a script first reads it.
  js::Traced history_state_;
  dom::Document* document_ = nullptr;
  msg::UnloadListenersChanged unload_listeners_;
  std::string reported_title_;
  bool is_visible_;
  bool is_initial_ = false;
  bool has_url_unknown_to_browser_ = false;
  bool is_unloading_ = false;
  bool title_check_is_due_ = false;
};

}  // namespace bulkhead::web
