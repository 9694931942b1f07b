// https://drafts.csswg.org/resize-observer/

#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/layout/box.h"
#include "renderer-process/web/leaves/geometry/dom_rect.h"
#include "renderer-process/web/leaves/observers/bindings.h"
#include "renderer-process/web/leaves/observers/observations.h"
#include "renderer-process/web/leaves/observers/record.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

js::Interface resize_entry_interface{"ResizeObserverEntry", nullptr};
js::Interface resize_size_interface{"ResizeObserverSize", nullptr};

enum class ObservedBox { content, border, device_pixel_content };

constexpr auto idl_names(ObservedBox /*tag*/) {
  return js::names("content-box", "border-box", "device-pixel-content-box");
}

struct ResizeObserverOptions {
  void declare(js::Members& members) { members({{"box", box}}); }

  ObservedBox box = ObservedBox::content;
};

struct ObservedBoxes {
  static ObservedBoxes of(dom::Element& element) {
    View* view = View::of(element);
    const layout::Box* box = view == nullptr ? nullptr : view->box_of(element);
    if (box == nullptr || box->is_fragmented()) return {};
    return {Rect::at({box->padding().left, box->padding().top}, box->content_box().size()),
            box->rect().size()};
  }

  Size size_of(ObservedBox box) const {
    if (box == ObservedBox::device_pixel_content)
      return {std::round(content.width), std::round(content.height)};
    return box == ObservedBox::border ? border : content.size();
  }

  Rect content;
  Size border;
};

js::Value size_list(Size size) {
  const js::Value record = make_record(
      resize_size_interface, {{"inlineSize", js::to_js(size.width)}, {"blockSize", js::to_js(size.height)}});
  return js::Value::array({&record, 1});
}

std::size_t depth_of(const dom::Node& node) {
  std::size_t depth = 1;
  for (const dom::Node* above = &node; above != nullptr; above = dom::composed_parent(*above)) {
    ++depth;
  }
  return depth;
}

// What one round of observation has found.
struct Round {
  std::size_t deeper_than = 0;
  std::size_t shallowest = SIZE_MAX;
  bool has_skipped = false;
};

class ResizeObserver;

// The observers of a window. It is part of that window.
class ResizeObservers final : public Supplement<ResizeObservers, Window> {
 public:
  BULKHEAD_INTERFACE("ResizeObservers", nullptr)

  explicit ResizeObservers(Window& window) : Supplement(window) {
    View::of(window).updates().add_step(RenderingUpdates::Stage::resize_observers,
                                        [this](TimePoint /*frame_time*/) { deliver(); });
  }

  ObserverList<ResizeObserver> observers;

 private:
  // Lays out and calls back, over and again, each time only for deeper elements than before.
  void deliver();
};

class ResizeObserver final : public ScopedCell<Window> {
 public:
  BULKHEAD_INTERFACE("ResizeObserver", nullptr)

  explicit ResizeObserver(const js::Callback& callback) : ScopedCell(Window::current()), callback_(callback) {
    ResizeObservers::of(scope()).observers.add(*this);
  }

  void trace(js::Tracer& tracer) const override {
    ScopedCell::trace(tracer);
    tracer(callback_);
  }

  void observe(dom::Element& target, const ResizeObserverOptions& options) {
    const Observation* existing = observations_.find(target);
    if (existing != nullptr && existing->box == options.box) return;
    observations_.add(target, {options.box});
    View::of(scope()).updates().request(js::calling_line());
  }

  void unobserve(dom::Element& target) { observations_.remove(target); }
  void disconnect() { observations_.clear(); }

  std::vector<js::Value> gather(Round& round) {
    std::vector<js::Value> entries;
    observations_.for_each([&](dom::Element& target, Observation& observation) {
      const ObservedBoxes boxes = ObservedBoxes::of(target);
      const Size size = boxes.size_of(observation.box);
      if (observation.reported == size) return;
      const std::size_t depth = depth_of(target);
      round.has_skipped |= depth <= round.deeper_than;
      if (depth <= round.deeper_than) return;
      round.shallowest = std::min(round.shallowest, depth);
      observation.reported = size;
      entries.push_back(make_record(
          resize_entry_interface,
          {{"target", js::to_js(target)},
           {"contentRect", DomRect::read_only(boxes.content).value()},
           {"contentBoxSize", size_list(boxes.size_of(ObservedBox::content))},
           {"borderBoxSize", size_list(boxes.size_of(ObservedBox::border))},
           {"devicePixelContentBoxSize", size_list(boxes.size_of(ObservedBox::device_pixel_content))}}));
    });
    return entries;
  }

  void call_back(const std::vector<js::Value>& entries) {
    const js::Value self = js::Value::of(this);
    scope().run_callback("ResizeObserver callback",
                         [&] { callback_.get().call(self, {js::Value::array(entries), self}); });
  }

 private:
  struct Observation {
    ObservedBox box;
    std::optional<Size> reported;
  };

  js::Traced callback_;
  Observations<Observation> observations_{*this};
};

void ResizeObservers::deliver() {
  Round round;
  while (!scope().is_shut_down()) {
    std::vector<std::pair<js::Root<ResizeObserver>, std::vector<js::Value>>> due;
    for (const js::Root<ResizeObserver>& observer : observers.alive()) {
      if (std::vector<js::Value> entries = observer->gather(round); !entries.empty())
        due.emplace_back(observer, std::move(entries));
    }
    if (due.empty()) break;
    for (const auto& [observer, entries] : due) {
      observer->call_back(entries);
    }
    round = {round.shallowest};
  }
  if (!round.has_skipped) return;
  scope().report_error({.message = "ResizeObserver loop completed with undelivered notifications."},
                       js::Value::null());
  View::of(scope()).updates().request();
}

}  // namespace

void bind_resize_observer() {
  js::Binder<ResizeObserver>(kWindow)
      .constructor([](const js::Callback& callback) { return js::make<ResizeObserver>(callback); })
      .method("observe", &ResizeObserver::observe)
      .method("unobserve", &ResizeObserver::unobserve)
      .method("disconnect", &ResizeObserver::disconnect);
  bind_record(resize_entry_interface,
              "target contentRect contentBoxSize borderBoxSize devicePixelContentBoxSize");
  bind_record(resize_size_interface, "inlineSize blockSize");
}

}  // namespace bulkhead::web
