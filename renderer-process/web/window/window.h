// The global object of a page: https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "renderer-process/dom/document.h"
#include "renderer-process/web/loading/document_loader.h"
#include "renderer-process/web/scope/frame_scope.h"
#include "renderer-process/web/window/page_observer.h"

namespace bulkhead::web {

class Window final : public FrameScope {
 public:
  BULKHEAD_INTERFACE("Window", &GlobalScope::own_interface)

  // Blocks until the user has answered. Nothing if the browser has gone.
  using RunDialog = std::function<std::optional<msg::DialogClosed>(msg::OpenDialog)>;

  struct Settings {
    RunDialog run_dialog;
    bool throttle_when_hidden = true;
    bool visible = true;
    std::uint32_t history_length = 1;
  };

  static Window& current() { return static_cast<Window&>(GlobalScope::current()); }

  Window(Agent& agent, Environment environment, Settings settings);

  void trace(js::Tracer& tracer) const override;
  void start(const msg::DocumentContent& content) override;
  void announce_load(std::optional<Error> error) override;
  void shut_down() override;

  dom::Document& document() const { return *document_; }
  DocumentLoader& loader() const { return *loader_; }
  Url base_url() const override { return document_->base_url(); }

  bool is_visible() const { return settings_.visible; }
  void set_visible(bool visible);

  std::uint32_t history_length() const { return settings_.history_length; }
  void set_history_length(std::uint32_t length) { settings_.history_length = length; }

  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
  void navigate(const Url& url, msg::HistoryHandling history);
  void traverse_history(std::int32_t delta);

  // Shows another URL of the same document, and tells the page.
  void move_within_document(const Url& url);

  msg::DialogClosed show_dialog(msg::DialogKind kind, const std::string& message,
                                const std::string& default_text = {});

  // Tells the browser soon, if the title is no longer what it was told.
  void title_may_have_changed();

  std::string name;

 private:
  void on_long_task(TimePoint start, Duration duration) override;
  void report_title();

  Settings settings_;
  dom::Document* document_ = nullptr;
  PageObserver observer_{*this};
  std::unique_ptr<DocumentLoader> loader_;
  std::string reported_title_;
  bool title_check_is_due_ = false;
};

}  // namespace bulkhead::web
