// https://w3c.github.io/IntersectionObserver/. The implicit root is the viewport of the target's own
// document.

#include "renderer-process/dom/document.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/style/values/serialization.h"
#include "renderer-process/web/leaves/geometry/dom_rect.h"
#include "renderer-process/web/leaves/observers/bindings.h"
#include "renderer-process/web/leaves/observers/record.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

js::Interface intersection_entry_interface{"IntersectionObserverEntry", nullptr};

// Top, right, bottom, left.
std::vector<style::Length> parse_root_margin(const std::string& text) {
  std::vector<style::Length> sides;
  for (const style::Token& token : style::tokenize(text)) {
    const bool is_allowed = token.kind == style::Token::Kind::percentage ||
                            (token.kind == style::Token::Kind::dimension && token.text == "px");
    if (!is_allowed || sides.size() == 4)
      throw js::dom_exception("SyntaxError", "rootMargin must be in pixels or percent");
    sides.push_back(*style::length({&token, 1}, {}));
  }
  while (sides.size() < 4) {
    sides.push_back(sides.empty() ? style::Length() : style::Length(sides[sides.size() == 3 ? 1 : 0]));
  }
  return sides;
}

std::vector<double> parse_thresholds(const js::Value& given) {
  std::vector<double> thresholds = given.is_object()
                                       ? js::from_js<std::vector<double>>(given)
                                       : std::vector{given.is_undefined() ? 0 : given.to_number()};
  if (!std::ranges::all_of(thresholds, [](double each) { return each >= 0 && each <= 1; }))
    throw js::range_error("a threshold must be from 0 to 1");
  std::ranges::sort(thresholds);
  return thresholds.empty() ? std::vector{0.0} : thresholds;
}

struct Intersection {
  double ratio() const {
    if (!seen) return 0;
    const double whole = double{target.width} * target.height;
    return whole == 0 ? 1 : std::min(double{seen->width} * seen->height / whole, 1.0);
  }

  Rect root;
  Rect target;
  std::optional<Rect> seen;
};

class IntersectionObserver;

// Those of a window that are observing something. It is part of that window.
class IntersectionObservers final : public Supplement<IntersectionObservers, Window> {
 public:
  BULKHEAD_INTERFACE("IntersectionObservers", nullptr)

  explicit IntersectionObservers(Window& window) : Supplement(window) {
    View::of(window).updates().add_step(RenderingUpdates::Stage::intersection_observers,
                                        [this](TimePoint /*frame_time*/) { observe_all(); });
  }

  void trace(js::Tracer& tracer) const override;

  void add(IntersectionObserver& observer);

  // It runs no script: the callbacks come in a later task.
  void observe_all();

 private:
  std::vector<IntersectionObserver*> observers_;
};

class IntersectionObserver final : public ScopedCell<Window> {
 public:
  BULKHEAD_INTERFACE("IntersectionObserver", nullptr)

  IntersectionObserver(const js::Callback& callback, dom::Node* root, std::vector<style::Length> margin,
                       std::vector<double> thresholds)
      : ScopedCell(Window::current()),
        callback_(callback),
        root_(root),
        margin_(std::move(margin)),
        thresholds_(std::move(thresholds)) {}

  void trace(js::Tracer& tracer) const override {
    ScopedCell::trace(tracer);
    tracer(callback_);
    tracer(root_);
    for (const Observation& observation : observations_) {
      tracer(observation.target);
    }
    for (const js::Traced& entry : queued_) {
      tracer(entry);
    }
  }

  dom::Node* root() const { return root_; }
  const std::vector<double>& thresholds() const { return thresholds_; }

  std::string root_margin() const {
    return fmt::format("{} {} {} {}", to_css(margin_[0]), to_css(margin_[1]), to_css(margin_[2]),
                       to_css(margin_[3]));
  }

  void observe(dom::Element& target) {
    if (std::ranges::count(observations_, &target, &Observation::target) > 0) return;
    observations_.push_back({&target});
    IntersectionObservers::of(scope()).add(*this);
    View::of(scope()).updates().request(js::calling_line());
  }

  void unobserve(dom::Element& target) {
    std::erase_if(observations_,
                  [&](const Observation& observation) { return observation.target == &target; });
  }

  void disconnect() {
    observations_.clear();
    queued_.clear();
  }

  bool is_idle() const { return observations_.empty(); }

  js::Value take_records() {
    js::Value entries = js::to_js(queued_);
    queued_.clear();
    return entries;
  }

  void update() {
    const bool had_entries = !queued_.empty();
    for (Observation& observation : observations_) {
      const Intersection found = intersect(*observation.target);
      const std::ptrdiff_t crossed =
          found.seen ? std::ranges::upper_bound(thresholds_, found.ratio()) - thresholds_.begin() : 0;
      if (std::exchange(observation.thresholds_crossed, crossed) != crossed)
        queue_entry(*observation.target, found, crossed > 0);
    }
    if (had_entries || queued_.empty()) return;
    scope().queue_task(loop::TaskSource::dom_manipulation, "notify an IntersectionObserver",
                       [observer = js::Root(*this)] { observer->call_back(); });
  }

 private:
  struct Observation {
    dom::Element* target;
    std::ptrdiff_t thresholds_crossed = -1;
  };

  Intersection intersect(dom::Element& target) const {
    View* view = View::of(target);
    const layout::Box* box = view == nullptr ? nullptr : view->box_of(target);
    if (box == nullptr || (root_ != nullptr && &root_->document() != &target.document())) return {};
    const layout::Box* root = root_ == nullptr || root_->as_element() == nullptr
                                  ? &view->viewport_box()
                                  : view->box_of(*root_->as_element());
    if (root == nullptr) return {};

    const Rect area = layout::to_viewport(*root).map(root->clips ? root->padding_box() : root->bounds());
    Intersection found{area.inset({-margin_[0].resolve(area.height), -margin_[1].resolve(area.width),
                                   -margin_[2].resolve(area.height), -margin_[3].resolve(area.width)}),
                       view->bounding_rect(target), layout::clipped_client_rect(*box, root)};
    if (found.seen) found.seen = layout::overlap(*found.seen, found.root);
    return found;
  }

  void queue_entry(dom::Element& target, const Intersection& found, bool is_intersecting) {
    queued_.emplace_back(
        make_record(intersection_entry_interface,
                    {{"time", js::to_js(scope().timestamp(scope().tasks().loop().now()))},
                     {"target", js::to_js(target)},
                     {"rootBounds", DomRect::read_only(found.root).value()},
                     {"boundingClientRect", DomRect::read_only(found.target).value()},
                     {"intersectionRect", DomRect::read_only(found.seen.value_or(Rect())).value()},
                     {"intersectionRatio", js::to_js(found.ratio())},
                     {"isIntersecting", js::to_js(is_intersecting)}}));
  }

  void call_back() {
    const js::Value self = js::Value::of(this);
    if (!queued_.empty())
      scope().run_callback("IntersectionObserver callback",
                           [&] { callback_.get().call(self, {take_records(), self}); });
  }

  js::Traced callback_;
  dom::Node* root_;
  std::vector<style::Length> margin_;
  std::vector<double> thresholds_;
  std::vector<Observation> observations_;
  std::vector<js::Traced> queued_;
};

void IntersectionObservers::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  for (const IntersectionObserver* observer : observers_) {
    tracer(observer);
  }
}

void IntersectionObservers::add(IntersectionObserver& observer) {
  if (std::ranges::count(observers_, &observer) == 0) observers_.push_back(&observer);
}

void IntersectionObservers::observe_all() {
  std::erase_if(observers_, std::mem_fn(&IntersectionObserver::is_idle));
  for (IntersectionObserver* observer : observers_) {
    observer->update();
  }
}

}  // namespace

void bind_intersection_observer() {
  js::Binder<IntersectionObserver>(kWindow)
      .constructor([](const js::Callback& callback, const js::Value& options) {
        const js::Root<dom::Node> root = js::from_js<dom::Node*>(options.get("root"));
        std::vector<style::Length> margin =
            parse_root_margin(js::option<std::string>(options, "rootMargin").value_or(""));
        return js::make<IntersectionObserver>(callback, root.get(), std::move(margin),
                                              parse_thresholds(options.get("threshold")));
      })
      .getter("root", &IntersectionObserver::root)
      .getter("rootMargin", &IntersectionObserver::root_margin)
      .getter("thresholds", &IntersectionObserver::thresholds)
      .method("observe", &IntersectionObserver::observe)
      .method("unobserve", &IntersectionObserver::unobserve)
      .method("disconnect", &IntersectionObserver::disconnect)
      .method("takeRecords", &IntersectionObserver::take_records);
  bind_record(intersection_entry_interface,
              "time target rootBounds boundingClientRect intersectionRect intersectionRatio isIntersecting");
}

}  // namespace bulkhead::web
