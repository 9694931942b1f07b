#include "renderer-process/web/page/frames/iframe.h"

#include <utility>

#include "common/text.h"
#include "ipc/policies/sandbox_keywords.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/frames/frame_navigation.h"
#include "renderer-process/web/page/frames/frame_registry.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/services/policies/policies.h"
#include "renderer-process/web/values/timing/performance.h"

namespace bulkhead::web {
namespace {

// Null if it is absent, or if the element is a <frame>.
const dom::Name* iframe_attribute(const dom::Element& element, const dom::Name& name) {
  return element.is_html("iframe"_name) ? element.attribute(name) : nullptr;
}

msg::SandboxFlags sandbox_of(const dom::Element& iframe) {
  const dom::Name* keywords = iframe_attribute(iframe, "sandbox"_name);
  return keywords != nullptr ? parse_sandbox_keywords(*keywords) : 0;
}

class FrameOwnerElement : public dom::Element {
 public:
  using Element::Element;

  void trace(js::Tracer& tracer) const override {
    Element::trace(tracer);
    tracer(leaving_frame_);
    tracer(unfinished_load);
  }

  bool is_focusable_by_default() const override { return dom::is_frame_owner(*this); }
  bool is_exposed_by_name() const override { return !is_html("frame"_name); }
  js::Value value_by_name() const override {
    const Frame* frame = content_frame(*this);
    return frame != nullptr && is_html("iframe"_name) ? js::Value::of(frame) : js::Value::of(this);
  }

  void was_disconnected() override {
    if (leaving_frame_ == nullptr) leaving_frame_ = content_frame(*this);
  }
  bool has_connection_steps() const override { return true; }
  void after_connection() override;
  void after_disconnection() override;
  void after_attribute_change(const dom::Name& name) override;

  ResourceEntry* unfinished_load = nullptr;  // For the timeline of the element's window.

 private:
  Frame* leaving_frame_ = nullptr;  // From the removal of the element until script may run again.
};

void start_timing(Window& window, dom::Element& owner, const Url& url) {
  const js::Root<ResourceEntry> entry =
      url.is_http() ? js::make<ResourceEntry>(url.href(), std::string(owner.local_name()),
                                              Performance::of(window).now())
                    : nullptr;
  static_cast<FrameOwnerElement&>(owner).unfinished_load = entry.get();
}

// Of a document of another origin, the parent learns only what the load event tells it.
void finish_timing(Window& parent, Frame& child) {
  ResourceEntry* entry =
      std::exchange(static_cast<FrameOwnerElement*>(child.owner)->unfinished_load, nullptr);
  if (entry == nullptr) return;
  Performance& timeline = Performance::of(parent);
  entry->times.response_end = timeline.now();
  if (child.window != nullptr && child.window->is_same_origin(parent)) {
    const NavigationEntry& own = *Performance::of(*child.window).navigation();
    entry->copy_fetch_of(own, Performance::of(*child.window).time_origin() - timeline.time_origin());
  }
  entry->duration = entry->times.response_end - entry->start;
  timeline.record_resource(*entry);
}

// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#process-the-iframe-attributes
void load_content(Window& window, Frame& frame, bool is_new) {
  const js::Root<dom::Element> iframe = frame.owner;
  NavigationOptions options{
      .history = window.has_loaded() && !is_new ? msg::HistoryHandling::push : msg::HistoryHandling::replace,
      .referrer_policy = referrer_policy_of(*iframe)};
  if (const dom::Name* html = iframe_attribute(*iframe, "srcdoc"_name)) {
    options.srcdoc = shorten(*html, msg::kLongestText);
    return navigate(window, frame, *Url::parse("about:srcdoc"), std::move(options));
  }
  const std::string_view embedded = dom::embedded_document_url(*iframe);
  const std::string_view src = embedded.empty() ? trim(iframe->attribute_or_empty("src"_name)) : embedded;
  const Url url = src.empty() ? Url() : window.document().resolve(src).value_or(Url());
  if (!embedded.empty() && (url.scheme() == "javascript" || !window.policies().allows_object(url))) return;
  start_timing(window, *iframe, url);
  if (!is_new || url != Url()) navigate(window, frame, url, std::move(options));
  if (!is_new || frame.is_loading) return;
  if (url.scheme() != "javascript") return static_cast<void>(iframe->fire("load"));
  // The URL's code runs in a task, and the frame has loaded once it has run.
  frame.is_loading = true;
  window.queue_task(loop::TaskSource::navigation, "a frame's javascript: URL has run",
                    [frame = js::Root(frame)] {
                      if (!frame->is_removed && frame->is_loading) frame_stopped_loading(*frame, true);
                    });
}

dom::Document* content_document(dom::Element& iframe) {
  const Frame* frame = content_frame(iframe);
  const Window* window = frame == nullptr ? nullptr : frame->accessible_window();
  return window == nullptr ? nullptr : &window->document();
}

void FrameOwnerElement::after_connection() {
  after_disconnection();  // In case a script has put the element back in the middle of its removal.
  Window* window = window_of(*this);
  if (window == nullptr || !is_connected() || !dom::is_frame_owner(*this) || content_frame(*this) != nullptr)
    return;
  if (const js::Root<Frame> frame = window->frames().create_child(*window, *this, sandbox_of(*this)))
    load_content(*window, *frame, true);
}

void FrameOwnerElement::after_disconnection() {
  const js::Root<Frame> frame = std::exchange(leaving_frame_, nullptr);
  const js::Root<Window> window = frame && frame->parent != nullptr ? frame->parent->window : nullptr;
  if (!window || window->is_shut_down() || window->frame().child_owned_by(*this) != frame.get()) return;
  window->frames().remove(*frame);
  // After its unload events, so that the browser still passes on what they send.
  window->environment().send(msg::RemoveChildFrame{window->environment().document, frame->id});
  window->check_ready_to_load();
}

void FrameOwnerElement::after_attribute_change(const dom::Name& name) {
  // An <object> or an <embed> gets a new frame, or none.
  if (is_html("object"_name) || is_html("embed"_name)) {
    if (name != "data"_name && name != "src"_name && name != "type"_name) return;
    was_disconnected();
    return after_connection();
  }
  const js::Root<Frame> frame = content_frame(*this);
  Window* window = window_of(*this);
  if (!frame || window == nullptr) return;
  if ((name == "srcdoc"_name && is_html("iframe"_name)) ||
      (name == "src"_name && iframe_attribute(*this, "srcdoc"_name) == nullptr))
    load_content(*window, *frame, false);
  if (name == "sandbox"_name) {
    window->environment().send(
        msg::SetChildSandbox{window->environment().document, frame->id, sandbox_of(*this)});
  }
}

}  // namespace

bool is_iframe(const dom::Element& element) {
  return dom::is_frame_owner(element);
}

Frame* content_frame(const dom::Element& iframe) {
  const auto* window = js::as<Window>(iframe.document().window());
  return window == nullptr ? nullptr : window->frame().child_owned_by(iframe);
}

void frame_stopped_loading(Frame& child, bool has_loaded) {
  child.is_loading = false;
  if (child.owner == nullptr) return;
  const js::Root<Window> parent = child.parent->window;
  const js::RealmScope realm(*parent);
  if (has_loaded) finish_timing(*parent, child);
  if (has_loaded) child.owner->fire("load");
  parent->check_ready_to_load();
}

void bind_iframe() {
  dom::define_element<FrameOwnerElement>("embed"_name);
  for (const dom::Name& tag : {"iframe"_name, "object"_name, "embed"_name}) {
    js::Binder<dom::Element>(dom::interface_of_tag(tag), kWindow)
        .method("getSVGDocument", [](dom::Element& owner) {
          dom::Document* document = content_document(owner);
          return document != nullptr && document->content_type == "image/svg+xml" ? document : nullptr;
        });
  }
  for (const dom::Name& tag : {"iframe"_name, "frame"_name, "object"_name}) {
    dom::define_element<FrameOwnerElement>(tag);
    js::Binder<dom::Element>(dom::interface_of_tag(tag), kWindow)
        .getter("contentWindow", content_frame)
        .getter("contentDocument", content_document);
  }
}

}  // namespace bulkhead::web
