// The <canvas> element: https://html.spec.whatwg.org/multipage/canvas.html#the-canvas-element. It belongs to
// the main thread.

#include <limits>
#include <utility>

#include "common/base64.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/style/cascade/presentational_hints.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/canvas/offscreen_canvas.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/rendering/images.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/values/data/blob.h"

namespace bulkhead::web {
namespace {

constexpr int kDefaultWidth = 300;
constexpr int kDefaultHeight = 150;

class CanvasElement final : public dom::Element, public CanvasHost, public ImageMaker {
 public:
  static inline js::Interface own_interface{"HTMLCanvasElement", &dom::html_element_interface};

  CanvasElement(dom::Document& document, const dom::ElementKind& kind)
      : Element(document, kind), CanvasHost(kDefaultWidth, kDefaultHeight) {}

  void trace(js::Tracer& tracer) const override {
    Element::trace(tracer);
    tracer(context());
  }

  js::Cell& cell() override { return *this; }
  dom::Element* element() override { return this; }
  NetworkScope* global() override { return window_of(*this); }
  bool is_origin_clean() const override {
    return placeholder_ ? placeholder_->is_origin_clean.load() : CanvasHost::is_origin_clean();
  }
  std::shared_ptr<const display::Image> current_image(bool is_kept) override;
  layout::ImageState image_to_paint() override;

  void check_is_in_control() const;
  js::Root<OffscreenCanvas> transfer_control();

 private:
  using Resize = std::function<void(std::int64_t width, std::int64_t height)>;

  void attribute_changed(const dom::Name& name, const dom::Name* value) override;
  std::size_t extra_outside_bytes() const override { return surface().bytes(); }
  void pixels_changed() override;
  void follow_offscreen_size(std::int64_t width, std::int64_t height);

  std::shared_ptr<Placeholder> placeholder_;
  std::shared_ptr<Resize> on_offscreen_resize_;  // Other threads refer to it weakly, and never call it.
  std::size_t reported_bytes_ = 0;
  bool is_painted_as_it_is_ = true;
};

void CanvasElement::attribute_changed(const dom::Name& name, const dom::Name* value) {
  Element::attribute_changed(name, value);
  if (name != "width"_name && name != "height"_name) return;
  resize(style::count_in_attribute(*this, "width").value_or(kDefaultWidth),
         style::count_in_attribute(*this, "height").value_or(kDefaultHeight));
}

void CanvasElement::pixels_changed() {
  if (std::exchange(reported_bytes_, surface().bytes()) != surface().bytes()) report_outside_bytes();
  if (!is_connected() || !std::exchange(is_painted_as_it_is_, false)) return;
  if (View* view = View::of(*this)) view->invalidate_paint();
}

layout::ImageState CanvasElement::image_to_paint() {
  is_painted_as_it_is_ = true;
  const Size size{static_cast<float>(surface().bounds().width),
                  static_cast<float>(surface().bounds().height)};
  if (placeholder_) return {placeholder_->frames, size};
  if (surface().is_blank() && !surface().format().is_opaque) return {nullptr, size};
  return {surface().snapshot(), size};
}

std::shared_ptr<const display::Image> CanvasElement::current_image(bool is_kept) {
  const std::shared_ptr<const display::Image> frame = placeholder_ ? placeholder_->frames->newest() : nullptr;
  return frame ? frame : CanvasHost::current_image(is_kept);
}

void CanvasElement::check_is_in_control() const {
  if (placeholder_)
    throw js::dom_exception("InvalidStateError", "the canvas has passed its control to an OffscreenCanvas");
}

js::Root<OffscreenCanvas> CanvasElement::transfer_control() {
  check_is_in_control();
  if (context() != nullptr) throw js::dom_exception("InvalidStateError", "the canvas already has a context");
  NetworkScope& scope = NetworkScope::current();
  on_offscreen_resize_ = std::make_shared<Resize>(
      [this](std::int64_t width, std::int64_t height) { follow_offscreen_size(width, height); });
  placeholder_ = std::make_shared<Placeholder>();
  placeholder_->resized = [inbox = scope.agent().pump().inbox(),
                           target = std::weak_ptr(on_offscreen_resize_)](std::int64_t width,
                                                                         std::int64_t height) {
    inbox->post([=] {
      if (const std::shared_ptr<Resize> follow = target.lock()) (*follow)(width, height);
    });
  };
  pixels_changed();
  return js::make<OffscreenCanvas>(scope, surface().bounds().width, surface().bounds().height, placeholder_);
}

void CanvasElement::follow_offscreen_size(std::int64_t width, std::int64_t height) {
  NetworkScope* scope = global();
  if (scope == nullptr) return;
  scope->queue_task(loop::TaskSource::rendering, "resize a placeholder canvas", [=, self = js::Root(this)] {
    if (self->surface().bounds().width != width) self->set_attribute("width"_name, std::to_string(width));
    if (self->surface().bounds().height != height) self->set_attribute("height"_name, std::to_string(height));
  });
}

std::optional<image::ImageFile> file_of(CanvasElement& element, const std::optional<std::string>& type,
                                        const js::Value& quality) {
  return element.to_file(type.value_or(""),
                         quality.is_number() ? std::optional(quality.to_number()) : std::nullopt);
}

std::string to_data_url(CanvasElement& element, const std::optional<std::string>& type,
                        const js::Value& quality) {
  const std::optional<image::ImageFile> file = file_of(element, type, quality);
  return file ? "data:" + file->type + ";base64," + encode_base64(file->bytes) : "data:,";
}

void to_blob(CanvasElement& element, const js::Callback& callback, const std::optional<std::string>& type,
             const js::Value& quality) {
  std::optional<image::ImageFile> file = file_of(element, type, quality);
  const auto data =
      file ? std::make_shared<const BlobData>(BlobData{std::move(file->bytes), file->type}) : nullptr;
  GlobalScope& scope = GlobalScope::current();
  scope.queue_task(loop::TaskSource::dom_manipulation, "toBlob", [&scope, callback, data] {
    scope.run_callback("toBlob callback",
                       [&] { callback.call({}, {data ? js::make<Blob>(data).value() : js::Value::null()}); });
  });
}

void bind_canvas_side(const dom::Name& attribute, int fallback) {
  js::Binder<CanvasElement>(kWindow).attribute(
      attribute.view(),
      [&attribute, fallback](CanvasElement& element) {
        return style::count_in_attribute(element, attribute).value_or(fallback);
      },
      [&attribute, fallback](CanvasElement& element, std::uint32_t pixels) {
        element.check_is_in_control();
        const bool fits = std::cmp_less_equal(pixels, std::numeric_limits<int>::max());
        element.set_attribute(attribute, std::to_string(fits ? static_cast<int>(pixels) : fallback));
      });
}

}  // namespace

void bind_canvas_element() {
  dom::define_element<CanvasElement>("canvas"_name);
  bind_canvas_side("width"_name, kDefaultWidth);
  bind_canvas_side("height"_name, kDefaultHeight);
  js::Binder<CanvasElement>(kWindow)
      .method("getContext",
              [](CanvasElement& element, const std::string& type, const js::Value& options) {
                element.check_is_in_control();
                return element.get_context(type, options);
              })
      .method("toDataURL", to_data_url)
      .method("toBlob", to_blob)
      .method("transferControlToOffscreen", &CanvasElement::transfer_control);
}

}  // namespace bulkhead::web
