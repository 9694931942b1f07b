// SVG's rendering tree: https://svgwg.org/svg2-draft/render.html#RenderingTree. It is built from the elements
// and their styles, with a copy for each <use> and marker, and serves painting, hit testing and measuring. It
// points to its elements, so it is good only until any tree next changes. It belongs to the main thread.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "renderer-process/svg/environment.h"
#include "renderer-process/svg/shapes.h"
#include "renderer-process/svg/text_layout.h"

namespace bulkhead::svg {

// The copies that <use>, markers, patterns, clips and masks may make for one drawing. A scatter plot has a
// few for each point. A long path or text counts as several.
inline constexpr std::size_t kMostCopiedElements = 200'000;
inline constexpr std::size_t kDeepestReferences = 32;

struct Node {
  // A viewport only clips and transforms its children. A shape's children are its markers.
  enum class Kind : std::uint8_t { group, use, viewport, shape, text, image, island };

  Lengths lengths() const { return {*style, viewport}; }
  bool is_visible() const { return style->visibility == style::Visibility::visible; }

  // In its parent's coordinates.
  Rect ink_for_parent() const;

  Kind kind = Kind::group;
  dom::Element* element = nullptr;
  style::StyleRef style;
  Size viewport;    // What its percentages are of.
  float scale = 1;  // About how many pixels a unit of its own coordinates is.
  Affine to_parent;

  // These are in its own coordinates.
  std::optional<Rect> box;  // https://svgwg.org/svg2-draft/coords.html#BoundingBoxes
  Rect ink;                 // Around all that it draws, before its filter.
  std::optional<Rect> clip;

  display::Shared<path::Path> outline;
  std::vector<TextRun> runs;
  std::vector<Node> children;
};

// Unlike Rect::united(), it counts a box that has no width or no height.
void include(std::optional<Rect>& all, const Rect& more);

// What an element takes from its place in the tree.
struct Place {
  Size viewport;
  float scale = 1;
  bool is_copy = false;  // It then inherits its style from the <use>, and not from its own parent.
};

// The coordinates that an <svg>, a <symbol>, a <marker> or a <pattern> gives its children.
struct Viewport {
  static Viewport within(const dom::Element& element, const Rect& rect);

  Affine to_outside;
  Size size;
};

// The rectangle of an inner <svg> or a <symbol>. A <use> that shows it may set its size.
Rect viewport_rect(const dom::Element& element, const Lengths& lengths, const dom::Element* use = nullptr);

// From CSS, or else from the attribute. `box` matters only if `transform-box` is not `view-box`.
Affine transform_of(const dom::Element& element, const Lengths& lengths, const Rect& box);

// Whether a container draws this child where it stands. Definitions, and what a <switch> passes over, are not
// drawn.
bool is_drawn_in_place(const dom::Element& child, const Environment& environment);

// Nothing if the <use> names an element of its own document.
std::optional<Url> file_used_by(const dom::Element& use);

class SceneBuilder {
 public:
  // Follows a reference, for as long as it lives. It is false for one that loops, or that is past a limit.
  class Reference {
   public:
    Reference(SceneBuilder& builder, const dom::Element& target);
    Reference(const Reference&) = delete;
    ~Reference();

    explicit operator bool() const { return is_followed_; }

   private:
    SceneBuilder& builder_;
    bool is_followed_;
  };

  explicit SceneBuilder(Environment& environment) : environment_(environment) {}

  Environment& environment() const { return environment_; }

  // Counts a long list, such as a path's segments or a gradient's stops, towards kMostCopiedElements. False
  // once that is passed.
  bool spend_on_list(std::size_t length);

  // Where it stands, even if it is not displayed there.
  style::StyleRef style_of(dom::Element& element) const;

  Node build(dom::Element& element, const style::StyleRef& style, Place place);

  // A viewport node for the children of a container, such as an outer <svg> or a <mask>.
  Node build_contents(dom::Element& container, const Viewport& viewport, float scale = 1);

 private:
  style::StyleRef style_of_child(dom::Element& child, const style::StyleRef& parent, Place place);
  Node build_viewport(dom::Element& element, const style::StyleRef& style, const Viewport& viewport,
                      Place place);
  void add_children(Node& node, Place place);
  void add_inner_viewport(Node& node, const dom::Element* use, Place place);
  void add_used_element(Node& use, Place place);
  void add_outline(Node& shape);
  void add_markers(Node& shape);
  void add_marker(Node& shape, dom::Element& marker, const path::PointOnPath& vertex, bool is_start);
  void add_text(Node& text, Place place);
  void add_image(Node& image) const;
  dom::Element* target_of(const dom::Element& use) const;
  bool spend(std::size_t copies);

  Environment& environment_;
  std::vector<const dom::Element*> followed_;
  const dom::Element* sizing_use_ = nullptr;  // While its target is being built.
  std::size_t depth_ = 0;
  std::size_t copies_ = 0;
};

}  // namespace bulkhead::svg
