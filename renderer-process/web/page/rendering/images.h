// The image files of one document, for its elements and its backgrounds. Each address is fetched once while
// it is in use. It is part of its View.
// https://html.spec.whatwg.org/multipage/images.html#images-processing-model
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "renderer-process/layout/tree/resources.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {

class View;
struct ImageResource;

struct ImageSource {
  bool operator==(const ImageSource&) const = default;

  std::optional<Url> url;  // Nothing if the element names no usable address.
  float density = 1;       // The image's pixels for each CSS pixel.
};

// An element that derives from this hears that its image has loaded or failed, just before its listeners do.
class ImageObserver {
 public:
  virtual void image_finished() = 0;

 protected:
  ~ImageObserver() = default;
};

// An element that derives from this shows pixels of its own, in place of a file's.
class ImageMaker {
 public:
  virtual layout::ImageState image_to_paint() = 0;

 protected:
  ~ImageMaker() = default;
};

class Images {
 public:
  Images(Window& window, View& view) : window_(window), view_(view) {}

  // For a leaf, at start-up: files of this type are read by `reader`, in a realm, and are not sniffed.
  using Reader = Result<std::shared_ptr<const display::Image>> (*)(std::string_view bytes);
  static void define_format(std::string type, Reader reader);

  // What the element shows now. It goes on showing one image while the next one loads.
  static layout::ImageState state_of(const dom::Element& element);
  static std::optional<Url> current_url_of(const dom::Element& element);

  // What it was last given to show(), and whether that has yet to arrive.
  static ImageSource source_of(const dom::Element& element);
  static bool is_waiting(const dom::Element& element);

  // What it shows came from another origin without CORS, so scripts may not read its pixels.
  static bool is_cross_origin(const dom::Element& element);

  // The size of the file that it shows, if it was the first to ask for it. So a shared file is counted once.
  static std::size_t bytes_owned_by(const dom::Element& element);

  void trace(js::Tracer& tracer) const;

  // Loads the image, and then fires `load` or `error` at the element, from a task.
  void show(dom::Element& element, const ImageSource& source, bool delays_load_event = true);

  // Whether show() would have the image at once.
  bool is_available(const dom::Element& element, const Url& url) const;

  // For a background. Null until it has loaded, and `sized_by_it` is then laid out again.
  std::shared_ptr<const display::Image> image_at(const std::string& url, dom::Element* sized_by_it = nullptr);

  bool is_loading() const { return delaying_load_event_ > 0; }

 private:
  std::shared_ptr<ImageResource> resource_for(ResourceRequest request);
  void finish(ImageResource& resource, const Response& response);
  void note_growth(std::size_t bytes);

  Window& window_;
  View& view_;
  std::map<std::string, std::shared_ptr<ImageResource>> by_url_;
  std::size_t bytes_since_pruning_ = 0;
  int delaying_load_event_ = 0;
};

}  // namespace bulkhead::web
