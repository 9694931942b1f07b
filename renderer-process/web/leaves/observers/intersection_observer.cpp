// https://w3c.github.io/IntersectionObserver/

#include "renderer-process/dom/document.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/layout/tree/box_tree.h"
#include "renderer-process/layout/tree/graphics_root.h"
#include "renderer-process/style/values/serialization.h"
#include "renderer-process/web/leaves/geometry/dom_rect.h"
#include "renderer-process/web/leaves/observers/bindings.h"
#include "renderer-process/web/leaves/observers/observations.h"
#include "renderer-process/web/leaves/observers/record.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/rendering/frame_visibility.h"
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

struct IntersectionObserverInit {
  void declare(js::Members& members) {
    members({{"root", root}, {"rootMargin", root_margin}, {"threshold", threshold}});
  }

  js::Nullable<std::variant<js::Root<dom::Element>, js::Root<dom::Document>>> root;
  std::string root_margin;
  std::variant<js::Finite, std::vector<js::Finite>> threshold;
};

std::vector<double> thresholds_of(const IntersectionObserverInit& options) {
  const auto* list = std::get_if<std::vector<js::Finite>>(&options.threshold);
  std::vector<double> thresholds = list != nullptr
                                       ? std::vector<double>(list->begin(), list->end())
                                       : std::vector<double>{std::get<js::Finite>(options.threshold)};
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

  std::optional<Rect> root = Rect();  // None if it is of another origin.
  Rect target;
  std::optional<Rect> seen;
};

// An observer's root, as the targets in one document see it.
struct RootArea {
  Intersection intersect(dom::Element& target) const {
    const std::optional<layout::ShownArea> own =
        box == nullptr ? std::nullopt : layout::ShownArea::of(target);
    if (!own) return {};
    std::optional<Rect> seen = layout::clipped_client_rect(*own->box, own->rect, box);
    if (seen) seen = frames != nullptr ? frames->visible_part(*seen, margin) : layout::overlap(*seen, *rect);
    return {rect, own->in_viewport(), seen};
  }

  const dom::Document* document;
  const layout::Box* box = nullptr;  // Null if no target there can intersect it.
  std::optional<Rect> rect;          // With its margin. None if it is of another origin.
  Edges margin;
  const FrameVisibility* frames = nullptr;  // If the root is the viewport of a main frame above.
};

class IntersectionObserver;

// The observers of a window. It is part of that window.
class IntersectionObservers final : public Supplement<IntersectionObservers, Window> {
 public:
  BULKHEAD_INTERFACE("IntersectionObservers", nullptr)

  explicit IntersectionObservers(Window& window) : Supplement(window) {
    View::of(window).updates().add_step(RenderingUpdates::Stage::intersection_observers,
                                        [this](TimePoint /*frame_time*/) { observe_all(); });
  }

  ObserverList<IntersectionObserver> observers;

 private:
  // It runs no script: the callbacks come in a later task.
  void observe_all();
};

class IntersectionObserver final : public ScopedCell<Window> {
 public:
  BULKHEAD_INTERFACE("IntersectionObserver", nullptr)

  IntersectionObserver(const js::Callback& callback, const IntersectionObserverInit& options)
      : ScopedCell(Window::current()),
        callback_(callback),
        root_(options.root
                  ? std::visit([](const auto& root) -> dom::Node* { return root.get(); }, *options.root)
                  : nullptr),
        margin_(parse_root_margin(options.root_margin)),
        thresholds_(thresholds_of(options)) {
    IntersectionObservers::of(scope()).observers.add(*this);
  }

  void trace(js::Tracer& tracer) const override {
    ScopedCell::trace(tracer);
    tracer(callback_);
    tracer(root_);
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
    if (observations_.find(target) != nullptr) return;
    observations_.add(target, {});
    View::of(scope()).updates().request(js::calling_line());
  }

  void unobserve(dom::Element& target) { observations_.remove(target); }

  void disconnect() {
    observations_.clear();
    queued_.clear();
  }

  js::Value take_records() {
    js::Value entries = js::to_js(queued_);
    queued_.clear();
    return entries;
  }

  void update() {
    const bool had_entries = !queued_.empty();
    std::optional<RootArea> root;
    observations_.for_each([&](dom::Element& target, Observation& observation) {
      if (!root || root->document != &target.document()) root = root_area_in(target.document());
      if (root->frames != nullptr && !root->frames->is_known()) return;
      const Intersection found = root->intersect(target);
      const std::ptrdiff_t crossed =
          found.seen ? std::ranges::upper_bound(thresholds_, found.ratio()) - thresholds_.begin() : 0;
      if (std::exchange(observation.thresholds_crossed, crossed) != crossed)
        queue_entry(target, found, crossed > 0);
    });
    if (had_entries || queued_.empty()) return;
    scope().queue_task(loop::TaskSource::dom_manipulation, "notify an IntersectionObserver",
                       [observer = js::Root(*this)] { observer->call_back(); });
  }

 private:
  struct Observation {
    std::ptrdiff_t thresholds_crossed = -1;
  };

  // It brings the document's layout up to date.
  RootArea root_area_in(dom::Document& document) const {
    View* view = View::of(document);
    if (view == nullptr || (root_ != nullptr && &root_->document() != &document)) return {&document};
    const layout::Box* root = root_ == nullptr || root_->as_element() == nullptr
                                  ? &view->viewport_box()
                                  : view->box_of(*root_->as_element());
    if (root == nullptr) return {&document};
    Window& window = view->window();
    if (root_ != nullptr || window.frame().parent == nullptr)
      return with_margin(
          {&document, root,
           layout::to_viewport(*root).map(root->clips ? root->padding_box() : root->bounds())});

    RootArea area{.document = &document, .box = root, .frames = &FrameVisibility::of(window)};
    Window* top = window.frame().root().window;
    if (top == nullptr || !top->is_same_origin(window)) return area;
    area.rect = Rect::at({}, View::of(*top).viewport());
    return with_margin(area);
  }

  RootArea with_margin(RootArea area) const {
    const Size size = area.rect->size();
    area.margin = {margin_[0].resolve(size.height), margin_[1].resolve(size.width),
                   margin_[2].resolve(size.height), margin_[3].resolve(size.width)};
    area.rect =
        area.rect->inset({-area.margin.top, -area.margin.right, -area.margin.bottom, -area.margin.left});
    return area;
  }

  void queue_entry(dom::Element& target, const Intersection& found, bool is_intersecting) {
    queued_.emplace_back(
        make_record(intersection_entry_interface,
                    {{"time", js::to_js(scope().timestamp(scope().tasks().loop().now()))},
                     {"target", js::to_js(target)},
                     {"rootBounds", found.root ? DomRect::read_only(*found.root).value() : js::Value::null()},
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
  Observations<Observation> observations_{*this};
  std::vector<js::Traced> queued_;
};

void IntersectionObservers::observe_all() {
  for (const js::Root<IntersectionObserver>& observer : observers.alive()) {
    observer->update();
  }
}

}  // namespace

void bind_intersection_observer() {
  js::Binder<IntersectionObserver>(kWindow)
      .constructor([](const js::Callback& callback, const IntersectionObserverInit& options) {
        return js::make<IntersectionObserver>(callback, options);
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
