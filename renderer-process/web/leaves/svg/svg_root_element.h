// The <svg> element. One that is not inside another has a box, in which it lays out, paints and hit-tests all
// that it holds. It belongs to the main thread.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "renderer-process/paint/painted_graphics.h"
#include "renderer-process/svg/scene.h"

namespace bulkhead::web {

class SvgRootElement final : public dom::Element, public paint::PaintedGraphics {
 public:
  using Element::Element;

  dom::EventTarget& owner_of_handler(std::string_view type) override;
  void was_connected() override;
  void was_disconnected() override { scene_.reset(); }

  std::vector<dom::Element*> rebuild() override;
  void shed() override { scene_.reset(); }
  layout::NaturalSize natural_size() const override;
  style::StyleRef style_of_island(dom::Element& island, const Rect& content) override;
  std::optional<Rect> bounds_of(dom::Element& descendant, const layout::Box& box) override;

  void paint(const layout::Box& box, const paint::Canvas& canvas, paint::SpaceBuilder& spaces) override;
  std::vector<dom::Element*> elements_at(const layout::Box& box, Point point) override;
  void add_effect(dom::Element& definition, const Rect& rect, display::Effects& effects) override;

 private:
  struct KeptScene {
    svg::Node root;
    Size size;
    std::uint64_t tree_version = 0;
  };

  svg::Environment& environment() const;
  const svg::Node& scene_for(const layout::Box& box);

  std::unique_ptr<KeptScene> scene_;  // So that scrolling and moving the pointer build nothing.
};

}  // namespace bulkhead::web
