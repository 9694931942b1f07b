// A document's images, for <img> and for backgrounds: https://html.spec.whatwg.org/multipage/images.html
// Each address is fetched and decoded once. It is part of its View.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "renderer-process/layout/tree/box_tree.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {

class View;

struct LoadedImage;

class Images {
 public:
  Images(Window& window, View& view) : window_(window), view_(view) {}

  static bool may_show_image(const dom::Element& element);
  static layout::ImageState state_of(const dom::Element& element);

  void trace(js::Tracer& tracer) const;

  // For an element that has been given a source, or has been inserted. Only the first always fires an event.
  void update(dom::Element& element, bool source_was_set);

  // For a background. Null until it has loaded.
  std::shared_ptr<const display::Bitmap> bitmap_at(const std::string& url);

  bool is_loading() const { return loading_for_elements_ > 0; }

 private:
  std::shared_ptr<LoadedImage> image_at(const Url& url, bool is_for_element);
  void finish(LoadedImage& image, const Response& response);
  Result<display::Bitmap> decode_within_budget(const Response& response);

  Window& window_;
  View& view_;
  std::map<std::string, std::shared_ptr<LoadedImage>> by_url_;
  int loading_for_elements_ = 0;
};

}  // namespace bulkhead::web
