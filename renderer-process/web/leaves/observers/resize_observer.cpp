// https://drafts.csswg.org/resize-observer/

#include "renderer-process/js/binder.h"
#include "renderer-process/layout/box.h"
#include "renderer-process/web/leaves/geometry/dom_rect.h"
#include "renderer-process/web/leaves/observers/bindings.h"
#include "renderer-process/web/leaves/observers/record.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

js::Interface resize_entry_interface{"ResizeObserverEntry", nullptr};
js::Interface resize_size_interface{"ResizeObserverSize", nullptr};

struct ObservedBoxes {
  static ObservedBoxes of(dom::Element& element) {
    View* view = View::of(element);
    const layout::Box* box = view == nullptr ? nullptr : view->box_of(element);
    if (box == nullptr || box->is_fragmented()) return {};
    return {Rect::at({box->padding.left, box->padding.top}, box->content_box().size()), box->rect.size()};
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
  for (const dom::Node* above = node.parent(); above != nullptr; above = above->parent()) {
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

// Those of a window that are observing something, in the order in which they began. It is part of that
// window.
class ResizeObservers final : public Supplement<ResizeObservers, Window> {
 public:
  BULKHEAD_INTERFACE("ResizeObservers", nullptr)

  explicit ResizeObservers(Window& window) : Supplement(window) {
    View::of(window).updates().add_step(RenderingUpdates::Stage::resize_observers,
                                        [this](TimePoint /*frame_time*/) { deliver(); });
  }

  void trace(js::Tracer& tracer) const override;

  void add(ResizeObserver& observer);

  // Lays out and calls back, over and again, each time only for deeper elements than before.
  void deliver();

 private:
  std::vector<ResizeObserver*> observers_;
};

class ResizeObserver final : public ScopedCell<Window> {
 public:
  BULKHEAD_INTERFACE("ResizeObserver", nullptr)

  explicit ResizeObserver(const js::Callback& callback)
      : ScopedCell(Window::current()), callback_(callback) {}

  void trace(js::Tracer& tracer) const override {
    ScopedCell::trace(tracer);
    tracer(callback_);
    for (const Observation& observation : observations_) {
      tracer(observation.target);
    }
  }

  void observe(dom::Element& target, const js::Value& options) {
    const bool is_of_border = js::option<std::string>(options, "box") == "border-box";
    const auto existing = std::ranges::find(observations_, &target, &Observation::target);
    if (existing != observations_.end() && existing->is_of_border == is_of_border) return;
    unobserve(target);
    observations_.push_back({&target, is_of_border});
    ResizeObservers::of(scope()).add(*this);
    View::of(scope()).updates().request(js::calling_line());
  }

  void unobserve(dom::Element& target) {
    std::erase_if(observations_,
                  [&](const Observation& observation) { return observation.target == &target; });
  }

  void disconnect() { observations_.clear(); }
  bool is_idle() const { return observations_.empty(); }

  std::vector<js::Value> gather(Round& round) {
    std::vector<js::Value> entries;
    for (Observation& observation : observations_) {
      const ObservedBoxes boxes = ObservedBoxes::of(*observation.target);
      const Size size = observation.is_of_border ? boxes.border : boxes.content.size();
      if (observation.reported == size) continue;
      const std::size_t depth = depth_of(*observation.target);
      round.has_skipped |= depth <= round.deeper_than;
      if (depth <= round.deeper_than) continue;
      round.shallowest = std::min(round.shallowest, depth);
      observation.reported = size;
      entries.push_back(
          make_record(resize_entry_interface, {{"target", js::to_js(observation.target)},
                                               {"contentRect", DomRect::read_only(boxes.content).value()},
                                               {"contentBoxSize", size_list(boxes.content.size())},
                                               {"borderBoxSize", size_list(boxes.border)}}));
    }
    return entries;
  }

  void call_back(const std::vector<js::Value>& entries) {
    const js::Value self = js::Value::of(this);
    scope().run_callback("ResizeObserver callback",
                         [&] { callback_.get().call(self, {js::Value::array(entries), self}); });
  }

 private:
  struct Observation {
    dom::Element* target;
    bool is_of_border;
    std::optional<Size> reported;
  };

  js::Traced callback_;
  std::vector<Observation> observations_;
};

void ResizeObservers::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  for (const ResizeObserver* observer : observers_) {
    tracer(observer);
  }
}

void ResizeObservers::add(ResizeObserver& observer) {
  if (std::ranges::count(observers_, &observer) == 0) observers_.push_back(&observer);
}

void ResizeObservers::deliver() {
  std::erase_if(observers_, std::mem_fn(&ResizeObserver::is_idle));
  Round round;
  while (!scope().is_shut_down()) {
    std::vector<std::pair<js::Root<ResizeObserver>, std::vector<js::Value>>> due;
    for (ResizeObserver* observer : observers_) {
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
  bind_record(resize_entry_interface, "target contentRect contentBoxSize borderBoxSize");
  bind_record(resize_size_interface, "inlineSize blockSize");
}

}  // namespace bulkhead::web
