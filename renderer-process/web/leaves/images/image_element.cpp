#include "renderer-process/web/leaves/images/image_element.h"

#include "common/text.h"
#include "renderer-process/web/leaves/images/source_selection.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/rendering/frame_visibility.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

// A lazy image loads when it is this near the viewport. It is Chromium's distance on a fast connection.
constexpr float kLazyLoadMargin = 1250;

// A window's images that are waiting for something before they load.
class ImageUpdates final : public Supplement<ImageUpdates, Window> {
 public:
  BULKHEAD_INTERFACE("ImageUpdates", nullptr)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override {
    Supplement::trace(tracer);
    for (const ImageElement* image : choosing_) {
      tracer(image);
    }
  }

  void choose_after_script(ImageElement& image) {
    if (choosing_.empty())
      scope().agent().loop().microtasks().after_checkpoint(
          [self = js::Root(this)] { self->choose_sources(); });
    choosing_.push_back(&image);
  }

  void defer(ImageElement& image) {
    RenderingUpdates& updates = View::of(scope()).updates();
    if (!std::exchange(is_watching_layout_, true)) {
      updates.add_step(RenderingUpdates::Stage::intersection_observers,
                       [this](TimePoint /*frame_time*/) { load_those_near_viewport(); });
    }
    deferred_.emplace_back(&image);
    updates.request();
  }

  // https://html.spec.whatwg.org/multipage/images.html#reacting-to-environment-changes
  void choose_again_after_resize(ImageElement& image) {
    View& view = View::of(scope());
    if (!viewport_) {
      viewport_ = view.viewport();
      view.updates().add_step(RenderingUpdates::Stage::media_queries,
                              [this](TimePoint /*frame_time*/) { follow_viewport(); });
    }
    if (responsive_.size() == responsive_.capacity())
      std::erase_if(responsive_, [](const auto& weak) { return !weak; });
    responsive_.emplace_back(&image);
  }

 private:
  void follow_viewport() {
    const Size size = View::of(scope()).viewport();
    if (std::exchange(viewport_, size) == size) return;
    for (const js::Weak<ImageElement>& image : responsive_) {
      if (image) image.get()->plan_choice();
    }
  }

  void choose_sources() {
    const js::RealmScope realm(scope());
    for (std::size_t i = 0; i < choosing_.size() && !scope().is_shut_down(); ++i) {
      choosing_[i]->choose_source(View::of(scope()));
    }
    choosing_ = {};
  }

  void load_those_near_viewport() {
    std::erase_if(deferred_, [this](const js::Weak<ImageElement>& weak) {
      const js::Root<ImageElement> image = weak.get();
      if (!image || image->document().window() != &scope()) return true;
      if (image->is_deferred()) image->load_if_near_viewport(View::of(scope()));
      return !image->is_deferred();
    });
  }

  std::vector<ImageElement*> choosing_;
  std::vector<js::Weak<ImageElement>> deferred_;
  std::vector<js::Weak<ImageElement>> responsive_;
  std::optional<Size> viewport_;  // What those last chose for.
  bool is_watching_layout_ = false;
};

}  // namespace

void ImageElement::trace(js::Tracer& tracer) const {
  Element::trace(tracer);
  for (const js::Traced& promise : decode_promises_) {
    tracer(promise);
  }
}

js::Promise ImageElement::decode() {
  js::Promise promise = js::Promise::pending();
  decode_promises_.emplace_back(promise.value());
  if (is_complete() || View::of(*this) == nullptr) image_finished();
  return promise;
}

void ImageElement::image_finished() {
  report_outside_bytes();
  while (!decode_promises_.empty()) {
    const js::Promise promise(decode_promises_.front().get());
    decode_promises_.erase(decode_promises_.begin());
    if (Images::state_of(*this).loaded) {
      promise.resolve({});
    } else {
      promise.reject(js::dom_exception("EncodingError", "the image cannot be decoded").value);
    }
  }
}

bool ImageElement::is_complete() const {
  const bool names_a_source = !attribute_or_empty("src"_name).empty() || uses_srcset_or_picture(*this);
  const bool will_load = state_ == State::deferred || (state_ == State::choice_is_due && source_was_set_);
  return !names_a_source || (!will_load && !Images::is_waiting(*this));
}

void ImageElement::attribute_changed(const dom::Name& name, const dom::Name* value) {
  Element::attribute_changed(name, value);
  const bool is_source = name == "src"_name || name == "srcset"_name;
  const bool shapes_request = name == "crossorigin"_name || name == "referrerpolicy"_name;
  if (!is_source && !shapes_request && name != "sizes"_name && name != "loading"_name) return;
  source_was_set_ |= is_source || shapes_request;

  // Scripts expect an image that the document already has to be complete straight away.
  View* view = is_source && !uses_srcset_or_picture(*this) ? View::of(*this) : nullptr;
  const std::optional<Url> url = view != nullptr ? select_image_source(*this, *view).url : std::nullopt;
  if (url && view->images().is_available(*this, *url)) return load(*view);
  plan_choice();
}

void ImageElement::plan_choice() {
  View* view = View::of(*this);
  if (view != nullptr && std::exchange(state_, State::choice_is_due) != State::choice_is_due)
    ImageUpdates::of(view->window()).choose_after_script(*this);
}

// https://html.spec.whatwg.org/multipage/images.html#update-the-image-data
void ImageElement::choose_source(View& view) {
  if (state_ != State::choice_is_due) return;
  state_ = State::settled;
  if (View::of(*this) != &view) return plan_choice();  // A script has moved it to another document.

  if (uses_srcset_or_picture(*this) && !std::exchange(follows_viewport_, true))
    ImageUpdates::of(view.window()).choose_again_after_resize(*this);
  const ImageSource source = select_image_source(*this, view);
  if (!source_was_set_ && source == Images::source_of(*this)) return;
  if (!is_lazy() || !source.url || view.images().is_available(*this, *source.url)) return load(view);
  state_ = State::deferred;
  ImageUpdates::of(view.window()).defer(*this);
}

// Without scripts nothing is lazy, as the requests would tell the server how far the user has scrolled.
bool ImageElement::is_lazy() const {
  return equals_ignoring_case(attribute_or_empty("loading"_name), "lazy") &&
         View::of(*this)->window().is_scripting_enabled();
}

void ImageElement::load_if_near_viewport(View& view) {
  if (view.box_of(*this) == nullptr) return;
  if (view.window().frame().parent != nullptr) {
    constexpr Edges kMargins{kLazyLoadMargin, kLazyLoadMargin, kLazyLoadMargin, kLazyLoadMargin};
    if (!FrameVisibility::of(view.window()).visible_part(Rect::at({}, view.viewport()), kMargins)) return;
  }
  // An image has no area until it has loaded, unless it was given a size.
  const Rect area = view.bounding_rect(*this).outset(1);
  if (area.intersects(Rect::at({}, view.viewport()).outset(kLazyLoadMargin))) load(view);
}

void ImageElement::load(View& view) {
  const bool delays_load_event = std::exchange(state_, State::settled) != State::deferred;
  source_was_set_ = false;
  view.images().show(*this, select_image_source(*this, view), delays_load_event);
}

}  // namespace bulkhead::web
