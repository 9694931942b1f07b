#include "renderer-process/web/window/window.h"

#include <utility>

#include "common/text.h"
#include "common/url/percent_encoding.h"
#include "renderer-process/dom/encoding.h"
#include "renderer-process/web/dom_bindings/event_kinds.h"
#include "renderer-process/web/scheduling/animation_frames.h"
#include "renderer-process/web/scheduling/performance.h"

namespace bulkhead::web {
namespace {

// Both as in Chromium.
constexpr std::size_t kLongestTitle = 4096;
constexpr std::size_t kLongestDialogText = 10 << 10;

// Makes an element's id a variable:
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
class NamedElements final : public js::Cell, public js::ExoticBehaviour {
 public:
  explicit NamedElements(dom::Document& document) : document_(document) {}

  BULKHEAD_INTERFACE("WindowProperties", nullptr)

  void trace(js::Tracer& tracer) const override { tracer(&document_); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  js::Value named_item(const std::string& name) override {
    const dom::Element* element = document_.ids().find(name);
    return element == nullptr ? js::Value() : js::Value::of(element);
  }

 private:
  dom::Document& document_;
};

}  // namespace

Window::Window(Agent& agent, Environment environment, Settings settings)
    : FrameScope(agent, std::move(environment)),
      settings_(std::move(settings)),
      loader_(std::make_unique<DocumentLoader>(*this)) {}

void Window::trace(js::Tracer& tracer) const {
  GlobalScope::trace(tracer);
  tracer(document_);
}

void Window::start(const msg::DocumentContent& content) {
  js::lazily(document_, environment().url).set_window(this, &observer_);
  js::install_named_properties(*this, *js::make<NamedElements>(*document_));
  tasks().set_throttled(!settings_.visible && settings_.throttle_when_hidden);
  loader_->start(content);
}

void Window::announce_load(std::optional<Error> error) {
  report_title();
  FrameScope::announce_load(std::move(error));
}

void Window::shut_down() {
  FrameScope::shut_down();
  loader_.reset();
  if (document_ != nullptr) document_->set_window(nullptr, nullptr);
}

void Window::set_visible(bool visible) {
  if (std::exchange(settings_.visible, visible) == visible) return;
  tasks().set_throttled(!visible && settings_.throttle_when_hidden);
  if (auto* frames = part_if_any<AnimationFrames>()) frames->set_visible(visible);
  queue_task(loop::TaskSource::user_interaction, visible ? "the tab is shown" : "the tab is hidden",
             [this] { document_->fire("visibilitychange", {.bubbles = true}); });
}

void Window::navigate(const Url& url, msg::HistoryHandling history) {
  if (url.scheme() == "javascript") {
    const std::string code = dom::decode(percent_decode(url.href().substr(url.protocol().size()))).text;
    queue_task(loop::TaskSource::navigation, "run a javascript: URL",
               [this, code] { run_classic_script({code, document_->url().href(), base_url().href()}); });
    return;
  }
  if (url == document_->url()) history = msg::HistoryHandling::replace;
  if (!url.fragment() || url.without_fragment() != document_->url().without_fragment()) {
    return environment().send(msg::RequestNavigation{environment().document, url, history});
  }
  // The browser corrects this if the new entry pushes others out.
  if (history == msg::HistoryHandling::push) ++settings_.history_length;
  environment().send(msg::NavigatedWithinDocument{environment().document, url, history});
  move_within_document(url);
}

void Window::traverse_history(std::int32_t delta) {
  environment().send(msg::RequestTraversal{environment().document, delta});
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#update-document-for-history-step-application
void Window::move_within_document(const Url& url) {
  const Url old_url = document_->url();
  document_->set_url(url);
  set_url(url);
  if (old_url.fragment() == url.fragment()) return;
  fire(*make_event(pop_state_event_interface, "popstate", {}));
  queue_task(loop::TaskSource::dom_manipulation, "fire hashchange",
             [this, from = old_url.href(), to = url.href()] {
               fire(*make_event(hash_change_event_interface, "hashchange",
                                {{"oldURL", js::to_js(from)}, {"newURL", js::to_js(to)}}));
             });
}

// https://html.spec.whatwg.org/multipage/webappapis.html#pause
msg::DialogClosed Window::show_dialog(msg::DialogKind kind, const std::string& message,
                                      const std::string& default_text) {
  narrator().note(enum_name(kind) + "() pauses this event loop until it is answered");
  std::optional<msg::DialogClosed> answer;
  agent().pause_task([&] {
    answer = settings_.run_dialog({environment().document, kind, shorten(message, kLongestDialogText),
                                   shorten(default_text, kLongestDialogText)});
  });
  if (!answer) throw js::Exception{.is_termination = true};
  answer->text = dom::decode(answer->text).text;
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
  part<Performance>().record_long_task(start, duration);
}

}  // namespace bulkhead::web
