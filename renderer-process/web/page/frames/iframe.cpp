#include "renderer-process/web/page/frames/iframe.h"

#include <utility>

#include "common/text.h"
#include "ipc/policies/sandbox_keywords.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/form_control.h"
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

// What the elements that hold a frame share, whatever else they are.
class FrameOwner {
 public:
  static FrameOwner& of(dom::Element& element) { return dynamic_cast<FrameOwner&>(element); }

  ResourceEntry* unfinished_load = nullptr;  // For the timeline of the element's window.

 protected:
  virtual ~FrameOwner() = default;

  void create_frame(dom::Element& owner);
  void remove_leaving_frame(dom::Element& owner);
  void follow_attribute(dom::Element& owner, const dom::Name& name);

  Frame* leaving_frame_ = nullptr;  // From the removal of the element until script may run again.
};

template <typename Base>
class FrameOwnerElement final : public Base, public FrameOwner {
 public:
  using Base::Base;

  void trace(js::Tracer& tracer) const override {
    Base::trace(tracer);
    tracer(leaving_frame_);
    tracer(unfinished_load);
  }

  bool is_focusable_by_default() const override { return dom::is_frame_owner(*this); }
  bool is_exposed_by_name() const override { return !this->is_html("frame"_name); }
  js::Value value_by_name() const override {
    const Frame* frame = content_frame(*this);
    return frame != nullptr && this->is_html("iframe"_name) ? js::Value::of(frame) : js::Value::of(this);
  }

  void was_disconnected() override {
    Base::was_disconnected();
    if (leaving_frame_ == nullptr) leaving_frame_ = content_frame(*this);
  }
  bool has_connection_steps() const override { return true; }
  void after_connection() override { create_frame(*this); }
  void after_disconnection() override { remove_leaving_frame(*this); }
  void after_attribute_change(const dom::Name& name) override { follow_attribute(*this, name); }
};

void start_timing(Window& window, dom::Element& owner, const Url& url) {
  const js::Root<ResourceEntry> entry =
      url.is_http() ? js::make<ResourceEntry>(url.href(), std::string(owner.local_name()),
                                              Performance::of(window).now())
                    : nullptr;
  FrameOwner::of(owner).unfinished_load = entry.get();
}

// Of a document of another origin, the parent learns only what the load event tells it.
void finish_timing(Window& parent, Frame& child) {
  ResourceEntry* entry = std::exchange(FrameOwner::of(*child.owner).unfinished_load, nullptr);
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

void FrameOwner::create_frame(dom::Element& owner) {
  remove_leaving_frame(owner);  // In case a script has put the element back in the middle of its removal.
  Window* window = window_of(owner);
  if (window == nullptr || !owner.is_connected() || !dom::is_frame_owner(owner) ||
      content_frame(owner) != nullptr)
    return;
  if (const js::Root<Frame> frame = window->frames().create_child(*window, owner, sandbox_of(owner)))
    load_content(*window, *frame, true);
}

void FrameOwner::remove_leaving_frame(dom::Element& owner) {
  const js::Root<Frame> frame = std::exchange(leaving_frame_, nullptr);
  const js::Root<Window> window = frame && frame->parent != nullptr ? frame->parent->window : nullptr;
  if (!window || window->is_shut_down() || window->frame().child_owned_by(owner) != frame.get()) return;
  window->frames().remove(*frame);
  // After its unload events, so that the browser still passes on what they send.
  window->environment().send(msg::RemoveChildFrame{window->environment().document, frame->id});
  window->check_ready_to_load();
}

void FrameOwner::follow_attribute(dom::Element& owner, const dom::Name& name) {
  // An <object> or an <embed> gets a new frame, or none.
  if (owner.is_html("object"_name) || owner.is_html("embed"_name)) {
    if (name != "data"_name && name != "src"_name && name != "type"_name) return;
    if (leaving_frame_ == nullptr) leaving_frame_ = content_frame(owner);
    return create_frame(owner);
  }
  const js::Root<Frame> frame = content_frame(owner);
  Window* window = window_of(owner);
  if (!frame || window == nullptr) return;
  if ((name == "srcdoc"_name && owner.is_html("iframe"_name)) ||
      (name == "src"_name && iframe_attribute(owner, "srcdoc"_name) == nullptr))
    load_content(*window, *frame, false);
  if (name == "sandbox"_name) {
    window->environment().send(
        msg::SetChildSandbox{window->environment().document, frame->id, sandbox_of(owner)});
  }
}

}  // namespace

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
  for (const dom::Name& tag : {"iframe"_name, "frame"_name, "embed"_name}) {
    dom::define_element<FrameOwnerElement<dom::Element>>(tag);
  }
  dom::define_element<FrameOwnerElement<dom::ObjectElement>>("object"_name);
  for (const dom::Name& tag : {"iframe"_name, "object"_name, "embed"_name}) {
    js::Binder<dom::Element>(dom::interface_of_tag(tag), kWindow)
        .method("getSVGDocument", [](dom::Element& owner) {
          dom::Document* document = content_document(owner);
          return document != nullptr && document->content_type == "image/svg+xml" ? document : nullptr;
        });
  }
  for (const dom::Name& tag : {"iframe"_name, "frame"_name, "object"_name}) {
    js::Binder<dom::Element>(dom::interface_of_tag(tag), kWindow)
        .getter("contentWindow", content_frame)
        .getter("contentDocument", content_document);
  }
}

}  // namespace bulkhead::web
