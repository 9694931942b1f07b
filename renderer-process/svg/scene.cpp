#include "renderer-process/svg/scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/namespace.h"
#include "renderer-process/paint/effects.h"
#include "renderer-process/paint/ink_bounds.h"
#include "renderer-process/paint/spaces.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::svg {
namespace {

// Building and painting recurse. Elements that lie deeper than this, copies included, are not drawn.
constexpr std::size_t kDeepestNode = 256;

// A list counts as a copy for each so many entries. An attribute is taken for a list with entries of so many
// bytes.
constexpr std::size_t kEntriesPerCopy = 16;
constexpr std::size_t kBytesPerEntry = 32;

std::optional<Node::Kind> kind_of(const dom::Element& element) {
  const dom::Name& tag = element.local_name();
  if (!element.is_svg()) return std::nullopt;
  if (is_shape(element)) return Node::Kind::shape;
  if (tag == "g"_name || tag == "a"_name || tag == "svg"_name || tag == "switch"_name)
    return Node::Kind::group;
  if (tag == "text"_name) return Node::Kind::text;
  if (tag == "use"_name) return Node::Kind::use;
  if (tag == "image"_name) return Node::Kind::image;
  return tag == "foreignObject"_name ? std::optional(Node::Kind::island) : std::nullopt;
}

// https://svgwg.org/svg2-draft/struct.html#ConditionalProcessing. The user's language is English.
bool passes_conditions(const dom::Element& element, const Environment& environment) {
  const std::optional<Node::Kind> kind = kind_of(element);
  if (!kind || (kind == Node::Kind::island && !environment.has_css_layout())) return false;
  const dom::Name* extensions = element.attribute("requiredExtensions"_name);
  const dom::Name* languages = element.attribute("systemLanguage"_name);
  const auto is_english = [](std::string_view tag) {
    return equals_ignoring_case(tag.substr(0, tag.find('-')), "en");
  };
  return (extensions == nullptr || *extensions == dom::kHtmlNamespace) &&
         (languages == nullptr || std::ranges::any_of(split(*languages, ", "), is_english));
}

// Outlines and images are kept, but the other attributes are parsed for each copy.
std::size_t bytes_read_per_copy(const dom::Element& element) {
  std::size_t bytes = 0;
  for (const dom::Attribute& attribute : element.attributes()) {
    const bool is_kept = attribute.name == "d"_name || attribute.name == "points"_name ||
                         (element.is_svg("image"_name) && attribute.local_name() == "href");
    bytes += is_kept ? 0 : 1 + attribute.value.view().size();
  }
  return bytes;
}

bool clips_overflow(const style::ComputedStyle& style) {
  return style.overflow_x != style::Overflow::visible && style.overflow_x != style::Overflow::auto_;
}

float scale_of(const Affine& matrix) {
  return static_cast<float>(std::sqrt(std::abs(matrix.a * matrix.d - matrix.b * matrix.c)));
}

void adopt(Node& parent, Node child) {
  if (child.box && parent.kind != Node::Kind::shape) include(parent.box, child.to_parent.map(*child.box));
  parent.ink = parent.ink.united(child.ink_for_parent());
  parent.children.push_back(std::move(child));
}

float stroke_reach(const Node& node, const style::ComputedStyle& style) {
  if (style.stroke() == style::Paint()) return 0;
  const float reach = stroke_of({style, node.viewport}).reach();
  return style.vector_effect() == style::VectorEffect::non_scaling_stroke && node.scale > 0
             ? reach / node.scale
             : reach;
}

// https://svgwg.org/svg2-draft/painting.html#OrientAttribute
float degrees_of_marker(std::string_view orient, float radians, bool is_start) {
  constexpr float kDegreesPerRadian = 180 / std::numbers::pi_v<float>;
  if (orient.starts_with("auto"))
    return radians * kDegreesPerRadian + (is_start && orient == "auto-start-reverse" ? 180.0F : 0.0F);
  const std::vector<float> plain = parse_numbers(orient);
  return style::degrees(style::tokenize(orient), {}).value_or(plain.empty() ? 0 : plain[0]);
}

}  // namespace

Rect Node::ink_for_parent() const {
  const Rect drawn = kind == Kind::viewport || style->filter().empty() ? ink : paint::kEverywhere;
  return to_parent.map(clip ? drawn.intersection(*clip) : drawn).intersection(paint::kEverywhere);
}

void include(std::optional<Rect>& all, const Rect& more) {
  all = !all ? more
             : Rect::between(std::min(all->x, more.x), std::min(all->y, more.y),
                             std::max(all->right(), more.right()), std::max(all->bottom(), more.bottom()));
}

Viewport Viewport::within(const dom::Element& element, const Rect& rect) {
  const std::optional<Rect> view_box = parse_view_box(element.attribute_or_empty("viewBox"_name));
  if (!view_box) return {Affine::translation(rect.origin()), rect.size()};
  return {AspectRatio::parse(element.attribute_or_empty("preserveAspectRatio"_name)).fit(*view_box, rect),
          view_box->size()};
}

Rect viewport_rect(const dom::Element& element, const Lengths& lengths, const dom::Element* use) {
  const auto side = [&](const dom::Name& name, Axis axis) {
    const std::optional<float> given = use != nullptr ? lengths.read(*use, name, axis) : std::nullopt;
    return std::max(given.value_or(lengths.read(element, name, axis).value_or(lengths.base(axis))), 0.0F);
  };
  return Rect::at(lengths.read_point(element, "x"_name, "y"_name),
                  {side("width"_name, Axis::x), side("height"_name, Axis::y)});
}

// https://drafts.csswg.org/css-transforms/#svg-transform
Affine transform_of(const dom::Element& element, const Lengths& lengths, const Rect& box) {
  const style::ComputedStyle& style = lengths.style;
  const dom::Name* attribute = style.transform.empty() ? element.attribute("transform"_name) : nullptr;
  if (attribute == nullptr && !style.is_transformed()) return {};
  const Rect reference =
      style.transform_box() == style::GeometryBox::view_box ? Rect::at({}, lengths.viewport) : box;
  if (attribute == nullptr) return style.transform_of(reference);
  const Point origin = reference.origin() + Point{style.transform_origin().x.resolve(reference.width),
                                                  style.transform_origin().y.resolve(reference.height)};
  return style.transform_of(reference) * Affine::translation(origin) * parse_transform(*attribute) *
         Affine::translation(-origin);
}

bool is_drawn_in_place(const dom::Element& child, const Environment& environment) {
  const dom::Element* parent = child.parent_element();
  if (parent == nullptr || !parent->is_svg("switch"_name)) return passes_conditions(child, environment);
  const dom::Element* chosen = parent->first_element_child();
  while (chosen != nullptr && !passes_conditions(*chosen, environment)) {
    chosen = chosen->next_element_sibling();
  }
  return chosen == &child;
}

std::optional<Url> file_used_by(const dom::Element& use) {
  const std::string_view href = href_of(use);
  const std::optional<Url> url =
      href.empty() || href.starts_with('#') ? std::nullopt : use.document().resolve(href);
  if (!url || url->without_fragment() == use.document().url().without_fragment()) return std::nullopt;
  return url->without_fragment();
}

SceneBuilder::Reference::Reference(SceneBuilder& builder, const dom::Element& target)
    : builder_(builder),
      is_followed_(builder.followed_.size() < kDeepestReferences &&
                   std::ranges::count(builder.followed_, &target) == 0 && builder.spend(1)) {
  if (is_followed_) builder_.followed_.push_back(&target);
}

SceneBuilder::Reference::~Reference() {
  if (is_followed_) builder_.followed_.pop_back();
}

bool SceneBuilder::spend(std::size_t copies) {
  if (copies_ > kMostCopiedElements) return false;
  copies_ += copies;
  if (copies_ > kMostCopiedElements)
    environment_.warn(
        fmt::format("an SVG drawing makes more than {} copies of its elements, and the rest are left out",
                    kMostCopiedElements));
  return copies_ <= kMostCopiedElements;
}

bool SceneBuilder::spend_on_list(std::size_t length) {
  return length < kEntriesPerCopy || spend(length / kEntriesPerCopy);
}

style::StyleRef SceneBuilder::style_of(dom::Element& element) const {
  return environment_.styles_of(element.document()).style_for_script(element, style::Pseudo::none);
}

style::StyleRef SceneBuilder::style_of_child(dom::Element& child, const style::StyleRef& parent,
                                             Place place) {
  if (!followed_.empty() && !spend_on_list(bytes_read_per_copy(child) / kBytesPerEntry)) return nullptr;
  if (!place.is_copy) return style::style_of(child);
  style::StyleRef style = environment_.styles_of(child.document()).style_under(child, parent);
  return style->display == style::Display::none ? nullptr : style;
}

Node SceneBuilder::build(dom::Element& element, const style::StyleRef& style, Place place) {
  const dom::Element* use = std::exchange(sizing_use_, nullptr);
  Node node{kind_of(element).value_or(Node::Kind::group), &element, style, place.viewport};
  node.to_parent = transform_of(element, node.lengths(), {});
  node.scale = place.scale *= scale_of(node.to_parent);
  if (depth_ == kDeepestNode) return node;
  ++depth_;
  if (node.kind == Node::Kind::shape) {
    add_outline(node);
  } else if (node.kind == Node::Kind::text) {
    add_text(node, place);
  } else if (node.kind == Node::Kind::use) {
    add_used_element(node, place);
  } else if (node.kind == Node::Kind::image) {
    add_image(node);
  } else if (node.kind == Node::Kind::island) {
    node.box = rect_of(element, node.lengths());
  } else if (element.is_svg("svg"_name) || element.is_svg("symbol"_name)) {
    add_inner_viewport(node, use, place);
  } else {
    add_children(node, place);
  }
  --depth_;
  if (style->transform_box() != style::GeometryBox::view_box)
    node.to_parent = transform_of(element, node.lengths(), node.box.value_or(Rect()));
  if (node.kind == Node::Kind::use)
    node.to_parent =
        node.to_parent * Affine::translation(node.lengths().read_point(element, "x"_name, "y"_name));
  return node;
}

Node SceneBuilder::build_contents(dom::Element& container, const Viewport& viewport, float scale) {
  // What is inside an element that is not displayed has no style of its own.
  return build_viewport(container, style_of(container), viewport,
                        {{}, scale, style::style_of(container) == nullptr});
}

Node SceneBuilder::build_viewport(dom::Element& element, const style::StyleRef& style,
                                  const Viewport& viewport, Place place) {
  Node node{Node::Kind::viewport, &element, style, viewport.size, place.scale * scale_of(viewport.to_outside),
            viewport.to_outside};
  add_children(node, {viewport.size, node.scale, place.is_copy});
  return node;
}

void SceneBuilder::add_children(Node& node, Place place) {
  for (dom::Element* child = node.element->first_element_child(); child != nullptr;
       child = child->next_element_sibling()) {
    if (!followed_.empty() && !spend(1)) return;
    if (!passes_conditions(*child, environment_)) continue;
    if (const style::StyleRef style = style_of_child(*child, node.style, place))
      adopt(node, build(*child, style, place));
    if (node.element->is_svg("switch"_name)) return;
  }
}

void SceneBuilder::add_inner_viewport(Node& node, const dom::Element* use, Place place) {
  const Rect rect = viewport_rect(*node.element, node.lengths(), use);
  if (clips_overflow(*node.style)) node.clip = rect;
  if (!rect.is_empty())
    adopt(node, build_viewport(*node.element, node.style, Viewport::within(*node.element, rect), place));
}

dom::Element* SceneBuilder::target_of(const dom::Element& use) const {
  const std::string_view href = href_of(use);
  const std::optional<Url> url = file_used_by(use);
  if (!url) return paint::referenced_element(use, href);
  const dom::Document* file = environment_.document_at(*url);
  dom::Element* root = file == nullptr ? nullptr : file->first_element_child();
  return root == nullptr || href.find('#') == std::string_view::npos ? root
                                                                     : paint::referenced_element(*root, href);
}

// https://svgwg.org/svg2-draft/struct.html#UseElement
void SceneBuilder::add_used_element(Node& use, Place place) {
  dom::Element* target = target_of(*use.element);
  if (target == nullptr || target->contains(use.element)) return;
  if (!target->is_svg("symbol"_name) && !passes_conditions(*target, environment_)) return;
  const Reference reference(*this, *target);
  place.is_copy = true;
  const style::StyleRef style = reference ? style_of_child(*target, use.style, place) : nullptr;
  if (!style) return;
  sizing_use_ = use.element;
  adopt(use, build(*target, style, place));
}

void SceneBuilder::add_outline(Node& shape) {
  Outline outline = outline_of(*shape.element, shape.lengths());
  if (outline.path->empty() || (!followed_.empty() && !spend_on_list(outline.path->size()))) return;
  shape.outline = std::move(outline.path);
  shape.box = outline.bounds;
  shape.ink = outline.bounds.outset(stroke_reach(shape, *shape.style));
  add_markers(shape);
}

void SceneBuilder::add_markers(Node& shape) {
  const auto marker_at = [&](const style::Reference& reference) {
    dom::Element* marker = paint::referenced_element(*shape.element, reference.url);
    return marker != nullptr && marker->is_svg("marker"_name) ? marker : nullptr;
  };
  const std::array markers{marker_at(shape.style->marker_start()), marker_at(shape.style->marker_mid()),
                           marker_at(shape.style->marker_end())};
  const dom::Name& tag = shape.element->local_name();
  if (markers == decltype(markers){} || tag == "rect"_name || tag == "circle"_name || tag == "ellipse"_name)
    return;
  const std::vector<path::PointOnPath> vertices = path::vertices_of(*shape.outline);
  if (markers[0] != nullptr) add_marker(shape, *markers[0], vertices.front(), true);
  for (std::size_t index = 1; markers[1] != nullptr && index + 1 < vertices.size(); ++index) {
    add_marker(shape, *markers[1], vertices[index], false);
  }
  if (markers[2] != nullptr) add_marker(shape, *markers[2], vertices.back(), false);
}

// https://svgwg.org/svg2-draft/painting.html#RenderingMarkers
void SceneBuilder::add_marker(Node& shape, dom::Element& marker, const path::PointOnPath& vertex,
                              bool is_start) {
  constexpr float kUsualSide = 3;
  const Reference reference(*this, marker);
  if (!reference) return;
  Node node{Node::Kind::group, &marker, style_of(marker), shape.viewport};
  const Lengths lengths = node.lengths();
  const Rect rect{0, 0, lengths.read(marker, "markerWidth"_name, Axis::x).value_or(kUsualSide),
                  lengths.read(marker, "markerHeight"_name, Axis::y).value_or(kUsualSide)};
  if (rect.is_empty()) return;
  const Viewport viewport = Viewport::within(marker, rect);
  const float size = marker.attribute_or_empty("markerUnits"_name) == "userSpaceOnUse"
                         ? 1
                         : stroke_of(shape.lengths()).width;
  const float degrees =
      degrees_of_marker(trim(marker.attribute_or_empty("orient"_name)), vertex.radians, is_start);
  node.to_parent =
      Affine::translation(vertex.point) * Transform{Transform::Kind::rotate, {degrees}}.matrix() *
      Affine{.a = size, .d = size} *
      Affine::translation(-viewport.to_outside.map(lengths.read_point(marker, "refX"_name, "refY"_name)));
  if (clips_overflow(*node.style)) node.clip = rect;
  adopt(node, build_contents(marker, viewport, shape.scale * size));
  adopt(shape, std::move(node));
}

void SceneBuilder::add_text(Node& text, Place place) {
  text.runs = lay_out_text(
      *text.element, text.style, place.viewport, [&](dom::Element& child, const style::StyleRef& parent) {
        return followed_.empty() || spend(1) ? style_of_child(child, parent, place) : nullptr;
      });
  for (const TextRun& run : text.runs) {
    if (!followed_.empty()) spend_on_list(kEntriesPerCopy + run.text.size());
    const Rect box = run.box();
    include(text.box, run.to_text.map(box));
    text.ink = text.ink.united(
        run.to_text.map(paint::ink_of_text({box}, *run.style).outset(stroke_reach(text, *run.style))));
  }
}

// A side that is not given follows from the image's own size.
void SceneBuilder::add_image(Node& image) const {
  const dom::Element& element = *image.element;
  Rect rect = rect_of(element, image.lengths());
  const layout::ImageState state = environment_.image_of(element);
  const Size natural = state.natural_size;
  const bool has_width =
      image.style->width.is_length() || image.lengths().read(element, "width"_name, Axis::x);
  const bool has_height =
      image.style->height.is_length() || image.lengths().read(element, "height"_name, Axis::y);
  const bool has_natural_size = !Rect::at({}, natural).is_empty();
  if (has_natural_size && !has_width)
    rect.width = has_height ? rect.height * natural.width / natural.height : natural.width;
  if (has_natural_size && !has_height) rect.height = rect.width * natural.height / natural.width;
  image.box = image.ink = rect;
}

}  // namespace bulkhead::svg
