#include "renderer-process/web/page/frames/window.h"

#include <utility>

#include "common/text.h"
#include "common/url/url_rewriting.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/js/structured_clone.h"
#include "renderer-process/web/page/frames/iframe.h"
#include "renderer-process/web/page/frames/user_activation.h"
#include "renderer-process/web/scope/browser_events.h"
#include "renderer-process/web/scope/page_visibility.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/values/timing/performance.h"

namespace bulkhead::web {
namespace {

// Both as in Chromium.
constexpr std::size_t kLongestTitle = 4096;
constexpr std::size_t kLongestDialogText = 10 << 10;

// Makes a frame's name or an element's id a variable:
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
class NamedChildren final : public ScopedCell<Window>, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("WindowProperties", nullptr)
  using ScopedCell::ScopedCell;

  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  js::Value named_item(const std::string& name) override {
    const Window& window = scope();
    const js::Cell* found = window.is_shut_down() ? nullptr : window.frame().child_named(name);
    return found != nullptr ? js::Value::of(found) : window.document().window_named_item(name);
  }
};

bool is_xml_content(const msg::DocumentContent& content) {
  const auto* response = std::get_if<msg::ResponseContent>(&content);
  const std::optional<MimeType> type =
      response != nullptr ? MimeType::parse(response->content_type) : std::nullopt;
  return type && type->is_xml();
}

// Filled in the zygote, and only read after that.
std::map<std::string, void (*)(Window&), std::less<>> starters_by_event_type;

}  // namespace

void Window::on_listener_for(std::string type, void (*start)(Window&)) {
  starters_by_event_type.emplace(std::move(type), start);
}

Window::Window(Agent& agent, Environment environment, const BrowserChannels& browser, FrameRegistry& frames,
               Frame& frame, const msg::CommitNavigation& commit)
    : FrameScope(agent, browser.network, std::move(environment)),
      browser_(browser),
      frames_(frames),
      frame_(frame),
      sandbox_(commit.sandbox),
      is_xml_(is_xml_content(commit.content)),
      referrer_(commit.referrer),
      http_status_(commit.http_status),
      history_length_(commit.history_length),
      serialized_history_state_(commit.history_state),
      unload_listeners_{commit.document},
      is_visible_(commit.visible) {
  if (commit.start.microseconds != 0)
    set_time_origin(TimePoint(std::chrono::microseconds(commit.start.microseconds)));

  report_visibility(commit.document, is_visible_);
  policies().adopt(commit.policies);
}

void Window::trace(js::Tracer& tracer) const {
  GlobalScope::trace(tracer);
  tracer(&frame_);
  tracer(document_);
  tracer(history_state_);
}

void Window::create_document(dom::DocumentObserver& observer) {
  js::set_window_proxy(*this, frame_);
  js::lazily(document_, environment().url,
             is_xml_ ? dom::Document::xml_interface : dom::Document::html_interface)
      .set_window(this, &observer);
  policies().reporter().set_page({document_, referrer_, http_status_});
  js::install_named_properties(*this, *js::make<NamedChildren>(*this));
}

void Window::mark_as_initial() {
  is_initial_ = true;
  mark_as_loaded();
}

void Window::announce_load(std::optional<Error> error) {
  const js::Root<dom::Event> show =
      make_event(page_transition_event_interface, "pageshow", {}, {.bubbles = true, .cancelable = true});
  show->is_trusted = true;
  dispatch(*show, document_);
  if (is_shut_down()) return;
  report_title();
  FrameScope::announce_load(std::move(error));
  frame_stopped_loading(frame_, true);
}

void Window::note_user_input() {
  UserActivation::notify(*this);
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#steps-to-fire-beforeunload
bool Window::confirm_unload() {
  const bool was_unloading = std::exchange(is_unloading_, true);
  const bool page_objects = !fire("beforeunload", {.cancelable = true});
  is_unloading_ = was_unloading || is_shut_down();
  // A page that the user has not touched has nothing of theirs to lose.
  if (!page_objects || !UserActivation::of(*this).has_been_active() || is_sandboxed(msg::kNoDialogs))
    return true;
  return show_dialog(msg::DialogKind::before_unload, "Leave this page? Changes may not be saved.").accepted;
}

// https://html.spec.whatwg.org/multipage/document-lifecycle.html#unload-a-document
void Window::fire_unload_events() {
  is_unloading_ = true;
  if (!unload_listeners_.unload) return;
  const js::RealmScope realm(*this);
  if (has_loaded()) fire(*make_event(page_transition_event_interface, "pagehide", {}));
  if (std::exchange(is_visible_, false)) document_->fire("visibilitychange", {.bubbles = true});
  fire("unload");
}

void Window::drop_roots() {
  report_visibility(environment().document, true);
  FrameScope::drop_roots();
  document_->set_window(nullptr, nullptr);
}

void Window::listener_added(std::string_view type) {
  if (const auto starter = starters_by_event_type.find(type); starter != starters_by_event_type.end())
    return starter->second(*this);
  const bool is_for_unload = type == "pagehide" || type == "unload" || type == "visibilitychange";
  if (!is_for_unload && type != "beforeunload") return;
  bool& has_listener = is_for_unload ? unload_listeners_.unload : unload_listeners_.before_unload;
  if (!std::exchange(has_listener, true)) environment().send(unload_listeners_);
}

void Window::set_visible(bool visible) {
  if (std::exchange(is_visible_, visible) == visible) return;
  report_visibility(environment().document, visible);
  visibility_changed();
  queue_task(loop::TaskSource::user_interaction, visible ? "the tab is shown" : "the tab is hidden",
             [this] { document_->fire("visibilitychange", {.bubbles = true}); });
}

void Window::navigate_to_fragment(const Url& url, msg::HistoryHandling history) {
  if (url == document_->url()) return;
  report_history_entry(url, "", history);
  const js::RealmScope realm(*this);
  move_within_document(url, "");
}

// The history keeps the old URL. The browser lets a document change its URL only as pushState() may, so after
// a larger change, as from about:blank, it is told of no further moves within the document.
void Window::take_url_from_writer(const Url& url) {
  if (!can_rewrite_url(document_->url(), url)) has_url_unknown_to_browser_ = true;
  document_->set_url(url);
}

void Window::add_history_entry(const Url& url, std::string state, msg::HistoryHandling history) {
  report_history_entry(url, state, is_initial_ ? msg::HistoryHandling::replace : history);
  set_history_entry(url, std::move(state));
}

void Window::report_history_entry(const Url& url, const std::string& state, msg::HistoryHandling history) {
  if (has_url_unknown_to_browser_) return;
  // The browser corrects this if the new entry pushes the oldest out.
  if (history == msg::HistoryHandling::push) set_history_length(history_length_ - entries_ahead_ + 1);
  environment().send(msg::NavigatedWithinDocument{environment().document, url, history, state});
}

void Window::set_history_entry(const Url& url, std::string state) {
  document_->set_url(url);
  set_url(url);
  serialized_history_state_ = std::move(state);
  history_state_ = js::Value();
}

js::Value Window::history_state() {
  if (serialized_history_state_.empty() && history_state_.get().is_undefined()) return js::Value::null();
  if (!serialized_history_state_.empty())
    history_state_ =
        js::SerializedValue(std::string_view(std::exchange(serialized_history_state_, {}))).deserialize();
  return history_state_.get();
}

void Window::traverse_history(std::int32_t delta) {
  environment().send(msg::RequestTraversal{environment().document, delta});
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#update-document-for-history-step-application
void Window::move_within_document(const Url& url, std::string state) {
  const Url old_url = document_->url();
  set_history_entry(url, std::move(state));
  if (old_url.fragment() != url.fragment() || url == old_url) scroll_to_fragment();
  js::Value shown_state = js::Value::null();
  js::run_script([&] { shown_state = history_state(); });
  fire(*make_event(pop_state_event_interface, "popstate", {{"state", shown_state}}));
  if (old_url.fragment() == url.fragment() || old_url.without_fragment() != url.without_fragment()) return;
  queue_task(loop::TaskSource::dom_manipulation, "fire hashchange",
             [this, from = old_url.href(), to = url.href()] {
               fire(*make_event(hash_change_event_interface, "hashchange",
                                {{"oldURL", js::to_js(from)}, {"newURL", js::to_js(to)}}));
             });
}

// https://html.spec.whatwg.org/multipage/webappapis.html#pause
msg::DialogClosed Window::show_dialog(msg::DialogKind kind, const std::string& message,
                                      const std::string& default_text) {
  if (is_sandboxed(msg::kNoDialogs) || !is_active()) return {};
  narrator().note(enum_name(kind) + "() pauses this event loop until it is answered");
  std::optional<msg::DialogClosed> answer;
  agent().pause_task([&] {
    answer = browser_.ui.run_dialog({environment().document, kind, shorten(message, kLongestDialogText),
                                     shorten(default_text, kLongestDialogText)});
  });
  if (!answer) throw js::Exception{.is_termination = true};
  answer->text = encoding::decode(answer->text);
  return *answer;
}

// Once the script has finished, since it may change the title many times.
void Window::title_may_have_changed() {
  if (std::exchange(title_check_is_due_, true)) return;
  agent().loop().microtasks().after_checkpoint([this, keep = js::Root(*this)] { report_title(); });
}

void Window::report_title() {
  title_check_is_due_ = false;
  std::string title = shorten(document_->title(), kLongestTitle);
  if (title != reported_title_) environment().send(msg::TitleChanged{environment().document, title});
  reported_title_ = std::move(title);
}

void Window::on_long_task(TimePoint start, Duration duration) {
  Performance::of(*this).record_long_task(start, duration);
}

}  // namespace bulkhead::web
