#include "renderer-process/web/page/rendering/images.h"

#include "common/text.h"
#include "common/trace.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/image/decoding.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/style/cascade/presentational_hints.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/bindings.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {

struct LoadedImage {
  bool is_finished() const { return state.bitmap || state.is_broken; }

  Url url;
  layout::ImageState state;
  std::vector<dom::Element*> waiting;
  bool delays_load = false;
};

namespace {

// For one document's decoded images. Those that no element shows are dropped first, and then a new one fails.
constexpr std::size_t kMostImageBytes = std::size_t{512} << 20;

struct ImageRequest final : dom::RenderingData {
  std::shared_ptr<LoadedImage> image;
};

LoadedImage* current_image(const dom::Element& element) {
  const style::ElementData* data = style::ElementData::find(element);
  const bool has_one =
      data != nullptr && data->resource && (element.is_html("img"_name) || element.is_html("input"_name));
  return has_one ? static_cast<ImageRequest&>(*data->resource).image.get() : nullptr;
}

// The first of `srcset` stands in for a missing `src`.
std::string_view source_of(const dom::Element& element) {
  const std::vector<std::string_view> candidates = split(element.attribute_or_empty("srcset"_name), " \t\n,");
  return element.has_attribute("src"_name) || candidates.empty()
             ? trim(element.attribute_or_empty("src"_name))
             : candidates[0];
}

std::size_t bytes_in(const LoadedImage& image) {
  return image.state.bitmap ? image.state.bitmap->pixels.size() * sizeof(std::uint32_t) : 0;
}

template <int display::Bitmap::* side>
int natural_side(dom::Element& element) {
  const auto bitmap = Images::state_of(element).bitmap;
  return bitmap ? (*bitmap).*side : 0;
}

template <bool is_width>
int shown_side(dom::Element& element) {
  View* view = View::of(element);
  if (const layout::Box* box = view == nullptr ? nullptr : view->box_of(element)) {
    return static_cast<int>(std::lround(is_width ? box->content_box().width : box->content_box().height));
  }
  const int natural = natural_side<(is_width ? &display::Bitmap::width : &display::Bitmap::height)>(element);
  return style::count_in_attribute(element, is_width ? "width" : "height").value_or(natural);
}

js::Promise wait_until_decoded(dom::Element& element) {
  js::Promise decoded = js::Promise::pending();
  const auto settle = [decoded, image = js::Root(element)] {
    if (Images::state_of(*image).bitmap) return decoded.resolve({});
    decoded.reject(js::dom_exception("EncodingError", "the image cannot be decoded").value);
  };
  if (const LoadedImage* image = current_image(element); image == nullptr || image->is_finished()) {
    settle();
  } else {
    for (const char* type : {"load", "error"}) {
      js::Value::of(&element).invoke("addEventListener",
                                     {js::to_js(type), js::make_function(js::native(settle))});
    }
  }
  return decoded;
}

}  // namespace

bool Images::may_show_image(const dom::Element& element) {
  return element.is_html("img"_name) || dom::input_type_of(element) == dom::InputType::image;
}

layout::ImageState Images::state_of(const dom::Element& element) {
  const LoadedImage* image = current_image(element);
  return image != nullptr ? image->state
                          : layout::ImageState{.is_broken = element.has_attribute("alt"_name) &&
                                                            element.is_html("img"_name)};
}

void Images::trace(js::Tracer& tracer) const {
  for (const auto& [url, image] : by_url_) {
    for (const dom::Element* element : image->waiting) {
      tracer(element);
    }
  }
}

void Images::update(dom::Element& element, bool source_was_set) {
  const std::string_view source = source_of(element);
  const std::optional<Url> url = source.empty() ? std::nullopt : element.document().resolve(source);
  const std::shared_ptr<LoadedImage> image = url ? image_at(*url, true) : nullptr;
  if (current_image(element) == image.get() && (!source_was_set || (image && !image->is_finished()))) return;
  auto request = std::make_unique<ImageRequest>();
  request->image = image;
  style::ElementData::of(element).resource = std::move(request);
  view_.content_changed(element);

  if (image && !image->is_finished()) return image->waiting.push_back(&element);
  if (!element.has_attribute("src"_name) && !image) return;
  window_.queue_task(loop::TaskSource::dom_manipulation, "finish loading an image",
                     [element = js::Root(element), image] {
                       if (current_image(*element) == image.get())
                         element->fire(image && image->state.bitmap ? "load" : "error");
                     });
}

std::shared_ptr<const display::Bitmap> Images::bitmap_at(const std::string& url) {
  if (const auto known = by_url_.find(url); known != by_url_.end()) return known->second->state.bitmap;
  if (const Result<Url> parsed = Url::parse(url)) image_at(*parsed, false);
  return nullptr;
}

std::shared_ptr<LoadedImage> Images::image_at(const Url& url, bool is_for_element) {
  std::shared_ptr<LoadedImage>& image = by_url_[url.href()];
  if (!image) {
    image = std::make_shared<LoadedImage>(LoadedImage{url});
    window_.fetcher().fetch(
        url, msg::RequestMode::no_cors, js::calling_line(),
        [this, image](const Response& response) { finish(*image, response); }, msg::Destination::image);
  }
  if (is_for_element && !image->is_finished() && !std::exchange(image->delays_load, true))
    ++loading_for_elements_;
  return image;
}

void Images::finish(LoadedImage& image, const Response& response) {
  if (Result<display::Bitmap> bitmap = decode_within_budget(response)) {
    image.state.bitmap = std::make_shared<display::Bitmap>(std::move(*bitmap));
  } else {
    image.state.is_broken = true;
    window_.print(msg::ConsoleLevel::warn,
                  fmt::format("cannot show the image {}: {}", shorten(image.url.href(), kLongestShownUrl),
                              bitmap.error().message));
  }
  view_.invalidate_paint();
  const std::vector<js::Root<dom::Element>> waiting(image.waiting.begin(), image.waiting.end());
  image.waiting.clear();
  for (const js::Root<dom::Element>& element : waiting) {
    if (View* view = View::of(*element)) view->content_changed(*element);
  }
  for (const js::Root<dom::Element>& element : waiting) {
    if (current_image(*element) == &image) element->fire(image.state.bitmap ? "load" : "error");
  }
  // A page may ask again, and be luckier.
  if (image.state.is_broken && !waiting.empty()) by_url_.erase(image.url.href());
  if (image.delays_load && --loading_for_elements_ == 0) window_.check_ready_to_load();
}

Result<display::Bitmap> Images::decode_within_budget(const Response& response) {
  if (std::optional<Error> failure = response.failure()) return *failure;
  const auto is_over_budget = [this] {
    std::size_t bytes = 0;
    for (const auto& [url, image] : by_url_) {
      bytes += bytes_in(*image);
    }
    return bytes >= kMostImageBytes;
  };
  if (is_over_budget()) {
    std::erase_if(by_url_, [](const auto& entry) {
      return entry.second.use_count() == 1 && entry.second->state.bitmap.use_count() == 1;
    });
    if (is_over_budget()) return fail("the page's images already take {} MiB", kMostImageBytes >> 20);
  }
  const trace::Span span("rendering", "decode an image");
  if (response.type && response.type->essence() == "image/svg+xml")
    return image::blank_for_svg(response.body);
  return image::decode(response.body);
}

void bind_images() {
  using dom::Element;
  js::Binder<Element>(dom::interface_of_tag("img"), kWindow)
      .getter("naturalWidth", natural_side<&display::Bitmap::width>)
      .getter("naturalHeight", natural_side<&display::Bitmap::height>)
      .attribute(
          "width", shown_side<true>,
          [](Element& image, unsigned width) { image.set_attribute("width"_name, std::to_string(width)); })
      .attribute(
          "height", shown_side<false>,
          [](Element& image, unsigned height) { image.set_attribute("height"_name, std::to_string(height)); })
      .getter("complete",
              [](Element& image) {
                return current_image(image) == nullptr || current_image(image)->is_finished();
              })
      .getter("currentSrc",
              [](Element& image) {
                return current_image(image) == nullptr ? "" : current_image(image)->url.href();
              })
      .method("decode", wait_until_decoded);

  // https://html.spec.whatwg.org/multipage/embedded-content.html#dom-image
  static js::Interface image_constructor{"Image", nullptr};
  js::Binder<Element>(image_constructor, kWindow)
      .constructor([](std::optional<unsigned> width, std::optional<unsigned> height) {
        js::Root<Element> image = dom::create_element(Window::current().document(), "img"_name);
        if (width) image->set_attribute("width"_name, std::to_string(*width));
        if (height) image->set_attribute("height"_name, std::to_string(*height));
        return image;
      });
}

}  // namespace bulkhead::web
