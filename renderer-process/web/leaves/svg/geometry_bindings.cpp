// Where SVG's elements are and what they measure:
// https://svgwg.org/svg2-draft/types.html#InterfaceSVGGraphicsElement, #InterfaceSVGGeometryElement and
// text.html#InterfaceSVGTextContentElement

#include <algorithm>
#include <cmath>
#include <numbers>

#include "renderer-process/js/binder.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/svg/location.h"
#include "renderer-process/web/leaves/geometry/dom_rect.h"
#include "renderer-process/web/leaves/svg/bindings.h"
#include "renderer-process/web/leaves/svg/interfaces.h"
#include "renderer-process/web/leaves/svg/page_environment.h"
#include "renderer-process/web/leaves/svg/reflected_values.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

using dom::Element;

// An element, with style and layout brought up to date. One that has no window has no location.
class Measured {
 public:
  explicit Measured(Element& element) : element_(element) {
    View* view = View::of(element);
    if (view == nullptr) return;
    Element* outer = svg::outer_svg_of(element);
    view->styles();
    builder_.emplace(PageEnvironment::of(view->window()));
    if (const layout::Box* box = outer == nullptr ? nullptr : view->box_of(*outer)) {
      size_ = box->content_box().size();
      to_screen_ = layout::to_viewport(*box) * Affine::translation(box->content_box().origin());
    }
    location_ = svg::Location::of(element, size_, *builder_);
    style_ = builder_->style_of(element);
  }

  const svg::Location& location() const { return location_; }
  Affine to_screen() const { return to_screen_ * location_.to_outer; }
  svg::Lengths lengths() const {
    return {style_ ? *style_ : style::ComputedStyle::initial(), location_.viewport};
  }

  Rect bounding_box() {
    return builder_ ? svg::bounding_box_of(element_, location_, *builder_).value_or(Rect()) : Rect();
  }
  std::vector<svg::TextRun> runs() {
    return builder_ ? svg::runs_of(element_, location_, *builder_) : std::vector<svg::TextRun>();
  }
  svg::Outline outline() const { return svg::outline_of(element_, lengths()); }

 private:
  Element& element_;
  std::optional<svg::SceneBuilder> builder_;
  Size size_;
  Affine to_screen_;
  svg::Location location_;
  style::StyleRef style_;
};

// A path or a polygon depends on no style, so a script that walks along one forces no layout.
svg::Outline outline_for_script(Element& shape) {
  const bool has_lengths =
      !shape.is_svg("path"_name) && !shape.is_svg("polyline"_name) && !shape.is_svg("polygon"_name);
  return has_lengths ? Measured(shape).outline()
                     : svg::outline_of(shape, {style::ComputedStyle::initial(), {}});
}

Point point_of(const DomPointInit& point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

struct PlacedCharacter {
  Point start() const { return to_text.map(Point{box.x, 0}); }
  Point end() const { return to_text.map(Point{box.right(), 0}); }

  Rect box;  // In its run's coordinates.
  Affine to_text;
};

// One for each UTF-16 code unit. The second of a pair has no width.
std::vector<PlacedCharacter> placed_characters(Element& element) {
  constexpr std::size_t kBytesOfPair = 4;
  // Each character is measured from the start of its word, or from this far back, so that kerning counts.
  constexpr std::ptrdiff_t kLongestWord = 64;
  std::vector<PlacedCharacter> placed;
  for (const svg::TextRun& run : Measured(element).runs()) {
    Rect box = run.box();
    box.width = 0;
    const char* word = run.text.data();
    float word_start = 0;
    for (const std::string_view character : svg::characters_of(run.text)) {
      box.x = box.right();
      if (character == " " || character.data() - word > kLongestWord)
        std::tie(word, word_start) = std::pair(character.data(), box.x);
      box.width = word_start + run.advance_of({word, character.data() + character.size()}) - box.x;
      placed.push_back({box, run.to_text});
      if (character.size() == kBytesOfPair)
        placed.push_back({{box.right(), box.y, 0, box.height}, run.to_text});
    }
  }
  return placed;
}

void check_character_index(const std::vector<PlacedCharacter>& characters, unsigned index) {
  if (index >= characters.size())
    throw js::dom_exception(
        "IndexSizeError", fmt::format("there is no character {} in a text of {}", index, characters.size()));
}

PlacedCharacter character_at(Element& element, unsigned index) {
  const std::vector<PlacedCharacter> characters = placed_characters(element);
  check_character_index(characters, index);
  return characters[index];
}

double substring_length(Element& element, unsigned first, unsigned count) {
  const std::vector<PlacedCharacter> characters = placed_characters(element);
  check_character_index(characters, first);
  double length = 0;
  for (std::size_t index = first; index < std::min(characters.size(), std::size_t{first} + count); ++index) {
    length += characters[index].box.width;
  }
  return length;
}

int character_number_at(Element& element, const DomPointInit& point) {
  const std::vector<PlacedCharacter> characters = placed_characters(element);
  const auto found = std::ranges::find_if(characters, [&](const PlacedCharacter& character) {
    const std::optional<Affine> from_text = character.to_text.inverse();
    return from_text && character.box.contains(from_text->map(point_of(point)));
  });
  return found == characters.end() ? -1 : static_cast<int>(found - characters.begin());
}

void bind_text_measures() {
  js::Binder<Element>(svg_text_content_interface, kWindow)
      .method("getNumberOfChars", [](Element& text) { return placed_characters(text).size(); })
      .method("getComputedTextLength",
              [](Element& text) {
                double length = 0;
                for (const svg::TextRun& run : Measured(text).runs()) {
                  length += run.advance;
                }
                return length;
              })
      .method("getSubStringLength", substring_length)
      .method("getStartPositionOfChar",
              [](Element& text, unsigned index) { return make_svg_point(character_at(text, index).start()); })
      .method("getEndPositionOfChar",
              [](Element& text, unsigned index) { return make_svg_point(character_at(text, index).end()); })
      .method("getExtentOfChar",
              [](Element& text, unsigned index) {
                const PlacedCharacter character = character_at(text, index);
                return DomRect::writable(character.to_text.map(character.box));
              })
      .method("getRotationOfChar",
              [](Element& text, unsigned index) {
                const Affine matrix = character_at(text, index).to_text;
                return std::atan2(matrix.b, matrix.a) * 180 / std::numbers::pi;
              })
      .method("getCharNumAtPosition", character_number_at);
}

void bind_shape_measures() {
  js::Binder<Element>(svg_geometry_interface, kWindow)
      .method("getTotalLength",
              [](Element& shape) {
                return double{static_cast<float>(path::length_of(*outline_for_script(shape).path))};
              })
      .method("getPointAtLength",
              [](Element& shape, js::Finite distance) {
                const svg::Outline outline = outline_for_script(shape);
                if (outline.path->empty())
                  throw js::dom_exception("InvalidStateError", "the element's path is empty");
                return make_svg_point(path::point_at(*outline.path, distance).point);
              })
      .method("isPointInFill",
              [](Element& shape, const DomPointInit& point) {
                const Measured measured(shape);
                return path::fill_contains(*measured.outline().path, measured.lengths().style.fill_rule(),
                                           point_of(point));
              })
      .method("isPointInStroke", [](Element& shape, const DomPointInit& point) {
        const Measured measured(shape);
        return path::stroke_contains(*measured.outline().path, svg::stroke_of(measured.lengths()),
                                     point_of(point));
      });
}

// https://svgwg.org/svg2-draft/struct.html#InterfaceSVGSVGElement
void bind_svg_root() {
  js::Binder<Element>(dom::interface_of_svg_tag("svg"), kWindow)
      .method("createSVGLength", [](Element& /*svg*/) { return make_svg_length(); })
      .method("createSVGNumber", [](Element& /*svg*/) { return make_svg_number(); })
      .method("createSVGPoint", [](Element& /*svg*/) { return make_svg_point({}); })
      .method("createSVGRect", [](Element& /*svg*/) { return DomRect::writable({}); })
      .method("createSVGMatrix", [](Element& /*svg*/) { return DomMatrix::writable(Affine()); })
      .method("createSVGTransform", [](Element& /*svg*/) { return make_svg_transform({}); })
      .method("createSVGTransformFromMatrix",
              [](Element& /*svg*/, const DomMatrix2dInit& matrix) {
                return make_svg_transform(matrix.to_affine());
              })
      .method("getElementById", [](Element& svg, const std::string& id) {
        return svg.find_descendant([&](const Element& element) { return !id.empty() && element.id() == id; });
      });
}

}  // namespace

float pixels_of(const svg::Length& length, svg::Axis axis, Element* element) {
  const bool is_absolute =
      length.unit == svg::Unit::number || (length.unit >= svg::Unit::px && length.unit <= svg::Unit::pc);
  if (is_absolute) return svg::Lengths{style::ComputedStyle::initial(), {}}.resolve(length, axis);
  if (element == nullptr || !element->is_connected())
    throw js::dom_exception("NotSupportedError", "a relative length has a size only in a document");
  // An outer <svg>'s own percentages have already given it its size.
  if (length.unit == svg::Unit::percent && length.number != 0 && svg::outer_svg_of(*element) == element) {
    const layout::Box* box = View::of(*element) == nullptr ? nullptr : View::of(*element)->box_of(*element);
    const Size room = box == nullptr ? Size() : box->content_box().size();
    return axis == svg::Axis::x ? room.width : room.height;
  }
  return Measured(*element).lengths().resolve(length, axis);
}

void bind_svg_geometry() {
  js::Binder<Element>(svg_graphics_interface, kWindow)
      .method("getBBox", [](Element& element) { return DomRect::writable(Measured(element).bounding_box()); })
      .method("getCTM",
              [](Element& element) { return DomMatrix::writable(Measured(element).location().to_viewport); })
      .method("getScreenCTM",
              [](Element& element) { return DomMatrix::writable(Measured(element).to_screen()); })
      .getter("farthestViewportElement", [](Element& element) {
        Element* outer = svg::outer_svg_of(element);
        return outer == &element ? nullptr : outer;
      });
  bind_shape_measures();
  bind_text_measures();
  bind_svg_root();
}

}  // namespace bulkhead::web
