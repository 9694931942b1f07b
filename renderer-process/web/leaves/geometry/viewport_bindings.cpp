// A window's viewport and its screen: https://drafts.csswg.org/cssom-view/#extensions-to-the-window-interface
//
// A renderer is told nothing of the real screen, which would help to identify the user. To a page, the screen
// and the browser's window are both the size of its tab.

#include "ipc/messages/widget.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/geometry/bindings.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

constexpr int kBitsPerPixel = 24;

Rect viewport_of(Window& window) {
  View* view = View::of(window.document());
  return view == nullptr ? Rect() : Rect::at(view->scroll_offset(), view->viewport());
}

// A frame in another process than the main frame's does not know the tab's size.
Rect screen_of(Window& window) {
  const Window* top = window.frame().root().window;
  View* view = top == nullptr ? nullptr : View::of(top->document());
  return Rect::at({}, view == nullptr ? msg::kDefaultViewport : view->viewport());
}

// There is no pinch zoom, so it is the viewport itself.
class VisualViewport final : public Supplement<VisualViewport, Window, dom::EventTarget> {
 public:
  BULKHEAD_INTERFACE("VisualViewport", &dom::EventTarget::own_interface)

  explicit VisualViewport(Window& window) : Supplement(window), size_(viewport_of(window).size()) {
    View::of(window).updates().add_step(RenderingUpdates::Stage::media_queries,
                                        [this](TimePoint /*frame_time*/) {
                                          const Size size = View::of(scope()).viewport();
                                          if (std::exchange(size_, size) != size) fire("resize");
                                        });
  }

 private:
  Size size_;
};

struct ScreenOrientation final : Supplement<ScreenOrientation, Window, dom::EventTarget> {
  BULKHEAD_INTERFACE("ScreenOrientation", &dom::EventTarget::own_interface)
  using Supplement::Supplement;
};

struct Screen final : Supplement<Screen, Window, dom::EventTarget> {
  BULKHEAD_INTERFACE("Screen", &dom::EventTarget::own_interface)
  using Supplement::Supplement;
};

using RectProperty = std::pair<const char*, float Rect::*>;

void bind_window_metrics() {
  js::Binder<Window> window(kWindow);
  window.replaceable("devicePixelRatio", [](Window& /*window*/) { return 1; })
      .replaceable("screen", Screen::of)
      .replaceable("visualViewport", VisualViewport::of);
  constexpr RectProperty kOfViewport[] = {{"innerWidth", &Rect::width}, {"innerHeight", &Rect::height},
                                          {"scrollX", &Rect::x},        {"scrollY", &Rect::y},
                                          {"pageXOffset", &Rect::x},    {"pageYOffset", &Rect::y}};
  for (const RectProperty& entry : kOfViewport) {
    window.replaceable(entry.first,
                       [field = entry.second](Window& self) { return viewport_of(self).*field; });
  }
  constexpr RectProperty kOfScreen[] = {{"outerWidth", &Rect::width}, {"outerHeight", &Rect::height},
                                        {"screenX", &Rect::x},        {"screenY", &Rect::y},
                                        {"screenLeft", &Rect::x},     {"screenTop", &Rect::y}};
  for (const RectProperty& entry : kOfScreen) {
    window.replaceable(entry.first, [field = entry.second](Window& self) { return screen_of(self).*field; });
  }
}

void bind_visual_viewport() {
  js::Binder<VisualViewport> visual(kWindow);
  constexpr RectProperty kProperties[] = {
      {"width", &Rect::width}, {"height", &Rect::height}, {"pageLeft", &Rect::x}, {"pageTop", &Rect::y}};
  for (const RectProperty& entry : kProperties) {
    visual.getter(entry.first,
                  [field = entry.second](VisualViewport& self) { return viewport_of(self.scope()).*field; });
  }
  const auto no_offset = [](VisualViewport& /*self*/) { return 0; };
  visual.getter("offsetLeft", no_offset)
      .getter("offsetTop", no_offset)
      .getter("scale", [](VisualViewport& /*self*/) { return 1; });
  bind_event_handlers(VisualViewport::own_interface, {"resize", "scroll", "scrollend"});
}

void bind_screen() {
  js::Binder<Screen> screen(kWindow);
  constexpr RectProperty kProperties[] = {{"width", &Rect::width},      {"height", &Rect::height},
                                          {"availWidth", &Rect::width}, {"availHeight", &Rect::height},
                                          {"availLeft", &Rect::x},      {"availTop", &Rect::y}};
  for (const RectProperty& entry : kProperties) {
    screen.getter(entry.first,
                  [field = entry.second](Screen& self) { return screen_of(self.scope()).*field; });
  }
  const auto depth = [](Screen& /*self*/) { return kBitsPerPixel; };
  screen.getter("colorDepth", depth).getter("pixelDepth", depth).getter("orientation", [](Screen& self) {
    return &ScreenOrientation::of(self.scope());
  });
  js::Binder<ScreenOrientation>(kWindow)
      .getter("angle", [](ScreenOrientation& /*self*/) { return 0; })
      .getter("type", [](ScreenOrientation& self) {
        const Rect area = screen_of(self.scope());
        return area.height > area.width ? "portrait-primary" : "landscape-primary";
      });
}

}  // namespace

void bind_viewport() {
  bind_window_metrics();
  bind_visual_viewport();
  bind_screen();
}

}  // namespace bulkhead::web
