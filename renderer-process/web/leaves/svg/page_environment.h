// What the SVG of one window draws on: its styles, its images, and the files that its <use> elements name. It
// is made when the window first draws or measures SVG.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "renderer-process/svg/environment.h"
#include "renderer-process/svg/svg_file.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {

class PageEnvironment final : public Supplement<PageEnvironment, Window>, public svg::Environment {
 public:
  BULKHEAD_INTERFACE("PageEnvironment", nullptr)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override;

  layout::ImageState image_of(const dom::Element& element) override;
  std::shared_ptr<const display::Image> image_at(const std::string& url) override;
  std::shared_ptr<const display::Image> content_image(dom::Element& element, const std::string& url) override;

  style::StyleEngine& styles_of(const dom::Document& document) override;
  dom::Document* document_at(const Url& url) override;
  bool has_css_layout() const override { return true; }
  void warn(std::string_view message) override;

 private:
  void file_arrived(const Url& url, const Response& response);

  std::map<std::string, std::unique_ptr<svg::SvgFile>>
      files_;                                    // By URL. Null while one loads, or if it failed.
  std::set<std::string, std::less<>> warnings_;  // Each is printed once.
};

}  // namespace bulkhead::web
