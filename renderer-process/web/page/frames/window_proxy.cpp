// The members of a window that concern its frame, and the few of them that another origin may use.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#crossoriginproperties-(-o-)

#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/page/frames/bindings.h"
#include "renderer-process/web/page/frames/frame_navigation.h"
#include "renderer-process/web/page/frames/iframe.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/frames/window_messaging.h"

namespace bulkhead::web {
namespace {

// Another origin's location can be set, and not read.
class CrossOriginLocation final : public js::Cell, private js::GuardedBehaviour {
 public:
  BULKHEAD_INTERFACE("CrossOriginLocation", nullptr)

  explicit CrossOriginLocation(Frame& frame) : frame_(frame) {}

  void trace(js::Tracer& tracer) const override { tracer(&frame_); }
  js::GuardedBehaviour* guarded_behaviour() override { return this; }

  void replace(const std::string& url) { navigate_from_script(frame_, url, msg::HistoryHandling::replace); }

 private:
  js::Cell* target() override { return nullptr; }
  std::vector<std::string> cross_origin_names() override { return {"replace"}; }

  std::optional<js::Value> cross_origin_get(const std::string& name) override {
    return name == "replace" ? std::optional(js::method_of(own_interface, "replace")) : std::nullopt;
  }

  bool cross_origin_set(const std::string& name, const js::Value& value) override {
    if (name == "href") navigate_from_script(frame_, value.to_string(), msg::HistoryHandling::push);
    return name == "href";
  }

  Frame& frame_;
};

// Scripts call postMessage on a window of their own origin, and on the frame of any other.
template <typename Target>
void bind_post_message(Frame& (*frame_of)(Target&)) {
  js::Binder<Target>(0).method(
      "postMessage",
      [frame_of](Target& target, const js::Any& data, const WindowMessageOptions& options) {
        post_window_message(frame_of(target), data, options);
      },
      [frame_of](Target& target, const js::Any& data, const js::UsvString& origin,
                 const std::optional<TransferList>& transfer) {
        post_window_message(frame_of(target), data, {{transfer.value_or(TransferList())}, origin});
      });
}

void close_from_script(Frame& frame) {
  Window& caller = Window::calling();
  if (frame.parent != nullptr || frame.is_closed() || caller.is_shut_down()) return;
  if (!frame.has_had_opener)
    return caller.print(msg::ConsoleLevel::warn, "a script may close only a window that a script opened");
  frame.is_closing = true;
  caller.environment().send(msg::CloseTab{caller.environment().document, frame.id});
}

void set_opener(Window& window, const js::Value& opener) {
  if (opener.is_null() && !window.is_shut_down()) disown_opener(window);
}

void set_frame_name(Window& window, const std::string& name) {
  if (window.is_shut_down()) return;
  window.frame().name = shorten(name, msg::kLongestName);
  window.environment().send(msg::SetFrameName{window.environment().document, window.frame().name});
}

dom::Element* frame_element(Window& window) {
  const Frame* parent = window.frame().parent;
  return parent != nullptr && parent->accessible_window() != nullptr ? window.frame().owner : nullptr;
}

}  // namespace

std::vector<std::string> Frame::cross_origin_names() {
  return {"window", "self", "location", "close",  "closed",     "frames",
          "length", "top",  "opener",   "parent", "postMessage"};
}

std::optional<js::Value> Frame::cross_origin_get(const std::string& property) {
  if (property == "window" || property == "self" || property == "frames") return js::to_js(this);
  if (property == "postMessage" || property == "close") return js::method_of(own_interface, property.c_str());
  if (property == "closed") return js::to_js(is_closed());
  if (property == "length") return js::to_js(length());
  if (property == "top") return js::to_js(top_for_script());
  if (property == "parent") return js::to_js(parent_for_script());
  if (property == "opener") return js::to_js(opener_for_script());
  if (property == "location") {
    if (cross_origin_location_ == nullptr)
      cross_origin_location_ = js::make<CrossOriginLocation>(*this).get();
    return js::to_js(cross_origin_location_);
  }
  const Frame* child = child_named(property);
  return child == nullptr ? std::nullopt : std::optional(js::to_js(child));
}

bool Frame::cross_origin_set(const std::string& property, const js::Value& value) {
  if (property == "location") navigate_from_script(*this, value.to_string(), msg::HistoryHandling::push);
  return property == "location";
}

void bind_frames() {
  bind_post_message<Frame>([](Frame& frame) -> Frame& { return frame; });
  bind_post_message<Window>([](Window& window) -> Frame& { return window.frame(); });
  js::Binder<Frame>(0).method("close", close_from_script);
  js::Binder<CrossOriginLocation>(0).method("replace", &CrossOriginLocation::replace);

  js::Binder<Window>(kWindow)
      .unforgeable("window", &Window::frame)
      .replaceable("frames", &Window::frame)
      .replaceable("length", [](Window& window) { return window.frame().children_for_script().size(); })
      .unforgeable("top", [](Window& window) { return window.frame().top_for_script(); })
      .replaceable("parent", [](Window& window) { return window.frame().parent_for_script(); })
      .attribute(
          "opener", [](Window& window) { return window.frame().opener_for_script(); }, set_opener)
      .attribute(
          "name", [](Window& window) { return window.frame().name; }, set_frame_name)
      .getter("closed", [](Window& window) { return window.frame().is_closed(); })
      .getter("frameElement", frame_element)
      .method("open", open_window)
      .method("close", [](Window& window) { close_from_script(window.frame()); });
  bind_iframe();
}

}  // namespace bulkhead::web
