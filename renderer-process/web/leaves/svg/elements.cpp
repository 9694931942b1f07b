// Gives each of SVG's tags its interface, and its class if it has one.

#include <deque>
#include <string>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/svg/vector_image.h"
#include "renderer-process/web/leaves/svg/bindings.h"
#include "renderer-process/web/leaves/svg/interfaces.h"
#include "renderer-process/web/leaves/svg/page_environment.h"
#include "renderer-process/web/leaves/svg/svg_root_element.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/rendering/images.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

// Each interface's name between "SVG" and "Element". Its tag is the same but for case.
constexpr std::pair<js::Interface*, std::string_view> kInterfacesByParent[] = {
    {&dom::svg_element_interface,
     "ClipPath Desc Filter Marker Mask Metadata Pattern Script Stop Style Title View FEBlend FEColorMatrix "
     "FEComponentTransfer FEComposite FEDropShadow FEFlood FEGaussianBlur FEMerge FEMergeNode FEOffset"},
    {&svg_graphics_interface, "A Defs ForeignObject G Image SVG Switch Symbol Use"},
    {&svg_geometry_interface, "Circle Ellipse Line Path Polygon Polyline Rect"},
    {&svg_gradient_interface, "LinearGradient RadialGradient"},
    {&svg_text_content_interface, "TextPath"},
    {&svg_text_positioning_interface, "Text TSpan"}};

std::string tag_of_interface(std::string_view name) {
  const std::size_t capitals = name == "SVG" ? 3 : name == "TSpan" || name.starts_with("FE") ? 2 : 1;
  return to_ascii_lower(name.substr(0, capitals)).append(name.substr(capitals));
}

// https://svgwg.org/svg2-draft/embedded.html#ImageElement
class SvgImageElement final : public dom::Element {
 public:
  using Element::Element;

  bool has_connection_steps() const override { return true; }
  void after_connection() override { load(); }
  void after_attribute_change(const dom::Name& name) override {
    if (name.view().ends_with("href")) load();
  }

 private:
  void load() {
    const std::string_view href = svg::href_of(*this);
    const ImageSource source{href.empty() ? std::nullopt : document().resolve(href)};
    if (View* view = View::of(*this); view != nullptr && source != Images::source_of(*this))
      view->images().show(*this, source);
  }
};

// It asks for a sprite file as soon as it names one, so that the file is there by the first paint.
class SvgUseElement final : public dom::Element {
 public:
  using Element::Element;

  bool has_connection_steps() const override { return !svg::href_of(*this).starts_with('#'); }
  void after_connection() override {
    Window* window = window_of(*this);
    if (const std::optional<Url> url = window != nullptr ? svg::file_used_by(*this) : std::nullopt)
      PageEnvironment::of(*window).document_at(*url);
  }
};

}  // namespace

void define_svg_elements() {
  static std::deque<js::Interface> interfaces;
  for (const auto& [parent, names] : kInterfacesByParent) {
    parent->exposure = kWindow;
    for (const std::string_view name : split(names)) {
      js::Interface& interface = interfaces.emplace_back("SVG" + std::string(name) + "Element", parent);
      interface.exposure = kWindow;
      dom::define_element(dom::kSvgNamespace, dom::Name(tag_of_interface(name)), nullptr, &interface);
    }
  }
  dom::define_element<SvgRootElement>("svg"_name, dom::kSvgNamespace);
  dom::define_element<SvgImageElement>("image"_name, dom::kSvgNamespace);
  dom::define_element<SvgUseElement>("use"_name, dom::kSvgNamespace);
  bind_event_handlers(dom::svg_element_interface, dom::kElementEvents);
  Images::define_format("image/svg+xml", svg::read_vector_image);
}

}  // namespace bulkhead::web
