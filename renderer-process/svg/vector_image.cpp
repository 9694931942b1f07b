#include "renderer-process/svg/vector_image.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <new>
#include <string>
#include <utility>

#include "common/base64.h"
#include "common/text.h"
#include "common/trace.h"
#include "common/url/percent_encoding.h"
#include "renderer-process/image/decoded_cache.h"
#include "renderer-process/image/encoded_image.h"
#include "renderer-process/raster/draw_list.h"
#include "renderer-process/svg/scene_painter.h"
#include "renderer-process/svg/svg_file.h"

namespace bulkhead::svg {
namespace {

using ImageRef = std::shared_ptr<const display::Image>;
using Dimensions = display::Image::Dimensions;

// 32 MiB. An image that is shown larger is drawn from a smaller copy.
constexpr float kMostDrawnPixels = static_cast<float>(8 << 20);
constexpr auto kLongestDrawnSide = static_cast<float>(image::kLongestSide);

// An image may hold others in data: URLs, and those may hold more.
constexpr int kDeepestEmbeddedImage = 2;

Result<ImageRef> read_at_depth(std::string_view bytes, int depth);

// Only a data: URL gives an image.
class ImageEnvironment final : public Environment {
 public:
  ImageEnvironment(SvgFile& file, int depth) : file_(file), depth_(depth) {}

  ImageRef image_at(const std::string& url) override {
    const auto [known, is_new] = images_.try_emplace(url);
    if (is_new) known->second = read_embedded(url);
    return known->second;
  }
  layout::ImageState image_of(const dom::Element& element) override {
    const auto [known, is_new] = images_of_elements_.try_emplace(&element);
    if (is_new) known->second = read_embedded(href_of(element));
    return {known->second, known->second ? known->second->natural_size() : Size()};
  }
  ImageRef content_image(dom::Element& /*element*/, const std::string& url) override { return image_at(url); }

  style::StyleEngine& styles_of(const dom::Document& /*document*/) override { return file_.styles(); }
  dom::Document* document_at(const Url& /*url*/) override { return nullptr; }
  bool has_css_layout() const override { return false; }
  void warn(std::string_view message) override { refusal = Error{std::string(message)}; }

  std::optional<Error> refusal;

 private:
  ImageRef read_embedded(std::string_view url) const {
    const std::size_t comma = url.find(',');
    if (!url.starts_with("data:") || comma == std::string_view::npos) return nullptr;
    const std::string label = to_ascii_lower(url.substr(0, comma));
    std::string bytes = percent_decode(url.substr(comma + 1));
    if (label.ends_with(";base64")) bytes = decode_base64(bytes).value_or("");
    if (!label.starts_with("data:image/svg+xml")) {
      const auto encoded = image::EncodedImage::read(bytes);
      return encoded ? *encoded : nullptr;
    }
    const Result<ImageRef> inner =
        depth_ < kDeepestEmbeddedImage ? read_at_depth(bytes, depth_ + 1) : ImageRef();
    return inner ? *inner : nullptr;
  }

  SvgFile& file_;
  const int depth_;
  std::map<std::string, ImageRef> images_;
  std::map<const dom::Element*, ImageRef> images_of_elements_;
};

// What an image draws, in the coordinates of its view box.
struct Contents {
  display::Shared<display::DisplayList> list;
  Rect view_box;
  AspectRatio ratio;
  display::Color background;
};

// Without a viewBox, the contents are laid out in `size`, and stretched from there.
Result<Contents> paint_file(SvgFile& file, Size size, int depth) {
  dom::Element& root = *file.document().first_element_child();
  const std::optional<Rect> view_box = parse_view_box(root.attribute_or_empty("viewBox"_name));
  ImageEnvironment environment(file, depth);
  SceneBuilder builder(environment);
  Contents contents{
      .view_box = view_box.value_or(Rect::at({}, size)),
      .ratio = AspectRatio::parse(view_box ? root.attribute_or_empty("preserveAspectRatio"_name) : "none")};
  Node scene = builder.build_contents(root, {{}, contents.view_box.size()});
  scene.kind = Node::Kind::group;  // No box applies the root's opacity and effects.
  contents.list = record(scene, builder);
  contents.background = scene.style->used(scene.style->background_color);
  if (environment.refusal) return *environment.refusal;
  return contents;
}

// An image at one size. Any thread may draw it.
class SizedImage : public display::Image {
 public:
  SizedImage(Contents contents, Size size) : contents_(std::move(contents)), size_(size) {}
  ~SizedImage() override { image::DecodedCache::of_process().forget(*this); }

  Size natural_size() const override { return size_; }

  std::shared_ptr<const display::Bitmap> pixels_for(Size drawn) const override try {
    const auto side = [](float length) {
      return length > 1 ? std::min(std::round(length), kLongestDrawnSide) : 1;
    };
    const float shrink =
        std::min(std::sqrt(kMostDrawnPixels / (side(drawn.width) * side(drawn.height))), 1.0F);
    const auto width = static_cast<int>(side(side(drawn.width) * shrink));
    const auto height = static_cast<int>(side(side(drawn.height) * shrink));
    const int version = width << 16 | height;
    image::DecodedCache& cache = image::DecodedCache::of_process();
    const std::scoped_lock lock(drawing_);
    std::shared_ptr<const display::Bitmap> bitmap = cache.find(*this, version);
    if (!bitmap)
      cache.add(*this, version, bitmap = std::make_shared<const display::Bitmap>(draw(width, height)));
    return bitmap;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }

 protected:
  const Contents& contents() const { return contents_; }

 private:
  display::Bitmap draw(int width, int height) const {
    const trace::Span span("rendering", "draw a vector image");
    display::Bitmap bitmap{width, height,
                           std::vector<std::uint32_t>(static_cast<std::size_t>(width) * height)};
    const Size pixels{static_cast<float>(width), static_cast<float>(height)};
    const Affine matrix = Affine{.a = pixels.width / size_.width, .d = pixels.height / size_.height} *
                          contents_.ratio.fit(contents_.view_box, Rect::at({}, size_));
    const raster::Owned<cairo_surface_t> surface = raster::surface_over(bitmap.pixels.data(), pixels);
    const raster::Owned<cairo_t> context(::cairo_create(surface.get()));
    raster::set_color(context.get(), contents_.background);
    ::cairo_paint(context.get());
    if (!matrix.inverse()) return bitmap;
    raster::set_matrix(context.get(), matrix);
    raster::draw_list(context.get(), contents_.list);
    return bitmap;
  }

  const Contents contents_;
  const Size size_;
  mutable std::mutex drawing_;  // So that two raster threads do not draw it at once.
};

class VectorImage final : public SizedImage {
 public:
  // `source` is empty unless the contents depend on the size that they are laid out in.
  VectorImage(Contents contents, Size size, Dimensions dimensions, std::size_t bytes, std::string source,
              int depth)
      : SizedImage(std::move(contents), size),
        dimensions_(dimensions),
        bytes_(bytes),
        source_(std::move(source)),
        depth_(depth) {}

  Dimensions dimensions() const override { return dimensions_; }
  std::size_t bytes() const override { return bytes_; }

  // A size gives the same image for as long as a display list holds it, so that tiles are kept.
  ImageRef laid_out_in(Size size) const override {
    if (size == natural_size() || Rect::at({}, size).is_empty()) return nullptr;
    const std::pair key(size.width, size.height);
    if (ImageRef known = by_size_[key].lock()) return known;
    std::erase_if(by_size_, [](const auto& entry) { return entry.second.expired(); });
    ImageRef made = std::make_shared<SizedImage>(source_.empty() ? contents() : painted_again(size), size);
    by_size_.emplace(key, made);
    return made;
  }

 private:
  Contents painted_again(Size size) const {
    const Result<js::Root<dom::Document>> document = SvgFile::parse(source_, {});
    if (!document) return contents();
    SvgFile file(**document, size);
    const Result<Contents> painted = paint_file(file, size, depth_);
    return painted ? *painted : contents();
  }

  const Dimensions dimensions_;
  const std::size_t bytes_;
  const std::string source_;
  const int depth_;
  mutable std::map<std::pair<float, float>, std::weak_ptr<const display::Image>>
      by_size_;  // The main thread's.
};

// https://svgwg.org/svg2-draft/coords.html#SizingSVGInCSS
std::pair<Size, Dimensions> natural_dimensions(const dom::Element& root) {
  const auto side = [&](const dom::Name& name) {
    const std::optional<Length> length = Length::parse(root.attribute_or_empty(name));
    const bool is_absolute = length && length->unit != Unit::percent && length->number >= 0;
    return is_absolute ? std::optional(Lengths{style::ComputedStyle::initial(), {}}.resolve(*length, Axis::x))
                       : std::nullopt;
  };
  const std::optional<float> width = side("width"_name);
  const std::optional<float> height = side("height"_name);
  const Rect view_box = parse_view_box(root.attribute_or_empty("viewBox"_name)).value_or(Rect());
  const float ratio = view_box.is_empty() ? 0 : view_box.width / view_box.height;
  if ((width && height) || !std::isnormal(ratio)) {
    return {{width.value_or(kDefaultSize.width), height.value_or(kDefaultSize.height)},
            width || height ? Dimensions::size : Dimensions::none};
  }
  const float tall =
      height.value_or(width ? *width / ratio : std::min(kDefaultSize.height, kDefaultSize.width / ratio));
  return {{width.value_or(tall * ratio), tall}, width || height ? Dimensions::size : Dimensions::only_ratio};
}

Result<ImageRef> read_at_depth(std::string_view bytes, int depth) {
  const Result<js::Root<dom::Document>> document = SvgFile::parse(bytes, {});
  if (!document) return document.error();
  const dom::Element& root = *(*document)->first_element_child();
  const auto [exact, dimensions] = natural_dimensions(root);
  const auto side = [](float length) {
    return length == 0 ? 0 : std::clamp(length, 1.0F, style::kLongestLength);
  };
  const Size size{side(exact.width), side(exact.height)};
  SvgFile file(**document, size);
  Result<Contents> contents = paint_file(file, size, depth);
  if (!contents) return contents.error();
  return ImageRef(std::make_shared<VectorImage>(std::move(*contents), size, dimensions, bytes.size(),
                                                std::string(dimensions == Dimensions::none ? bytes : ""),
                                                depth));
}

}  // namespace

Result<ImageRef> read_vector_image(std::string_view bytes) {
  return read_at_depth(bytes, 0);
}

}  // namespace bulkhead::svg
