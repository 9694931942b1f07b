// A document with its styles and its boxes, for the tests of layout and paint. It has no window and no
// scripts. Its viewport is 800 by 600.
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/paint/painter.h"
#include "renderer-process/style/style_engine.h"

namespace bulkhead::test {

// Each # in `html` becomes the number of its copy.
std::string repeated(std::string_view html, int copies);

// A js::TestRealm must outlive it.
class TestPage final : public paint::Source {
 public:
  static constexpr Size kViewport{800, 600};

  // The body has no margin, and its text is 16 pixels high on lines of 20.
  TestPage(std::string_view css, std::string_view body_html);

  dom::Element& element(std::string_view id) const;
  dom::Element& body() const { return *body_; }

  // These change the document, and tell style.
  void set_attribute(dom::Element& element, std::string_view name, std::string_view value);
  void set_text(dom::Element& element, const std::string& text);
  void append(dom::Element& parent, std::string_view html);
  void remove(dom::Element& element);

  // These bring style and layout up to date first.
  const layout::Box& viewport_box() override;
  const layout::Box& box(std::string_view id);
  Rect rect(std::string_view id);  // In the viewport.

  static void scroll(const layout::Box& scroller, Point offset);

  layout::BoxTree& boxes() { return boxes_; }

  // How often layout and paint have asked about an <img>. It shows how much of the page they visit.
  int image_lookups = 0;

 private:
  layout::ImageState image_of(const dom::Element& element) override;
  std::shared_ptr<const display::Image> image_at(const std::string& /*url*/) override { return nullptr; }
  std::shared_ptr<const display::Image> content_image(dom::Element& /*element*/,
                                                      const std::string& /*url*/) override {
    return nullptr;
  }
  Embedded embedded_in(const dom::Element& /*iframe*/) override { return {}; }
  paint::DocumentSelection selection() override { return {}; }

  js::Root<dom::Document> document_;
  dom::Element* body_;
  style::StyleEngine styles_;
  layout::BoxTree boxes_;
};

}  // namespace bulkhead::test
