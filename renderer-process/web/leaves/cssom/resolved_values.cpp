#include "renderer-process/web/leaves/cssom/resolved_values.h"

#include "common/text.h"
#include "renderer-process/layout/tree/box_tree.h"
#include "renderer-process/style/style_engine.h"
#include "renderer-process/style/values/blending.h"
#include "renderer-process/style/values/serialization.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

using style::pixels_text;
using style::PropertyId;

bool is_between(PropertyId id, PropertyId first, PropertyId last) {
  return id >= first && id <= last;
}

// `first` is the property for the top, and the other three follow it.
float side_of(const Edges& edges, PropertyId id, PropertyId first) {
  return std::array{edges.top, edges.right, edges.bottom,
                    edges.left}[static_cast<std::size_t>(id) - static_cast<std::size_t>(first)];
}

bool depends_on_layout(PropertyId id) {
  return id == PropertyId::width || id == PropertyId::height ||
         is_between(id, PropertyId::top, PropertyId::padding_left) || id == PropertyId::transform ||
         id == PropertyId::transform_origin || id == PropertyId::grid_template_rows ||
         id == PropertyId::grid_template_columns;
}

Edges used_insets(const layout::Box& box) {
  if (box.is_in_flow() || box.role == layout::Box::Role::floated)
    return {box.shift().y, -box.shift().x, -box.shift().y, box.shift().x};
  const layout::Box& container = *box.containing_box();
  const Rect area = container.bounds().inset(container.border());
  const Rect own = box.border_box().moved(box.offset_within(&container));
  return {own.y - box.margin().top - area.y, area.right() - own.right() - box.margin().right,
          area.bottom() - own.bottom() - box.margin().bottom, own.x - box.margin().left - area.x};
}

// What the percentages in the box's insets are of, unless it is absolutely positioned.
Size inset_base(const layout::Box& box) {
  const bool is_sticky = box.style->position == style::Position::sticky;
  const layout::Box* base = box.parent;
  while (base->parent != nullptr &&
         (is_sticky ? !base->is_scroller : base->is_fragmented() || base->is_anonymous())) {
    base = base->parent;
  }
  return base->content_box().size();
}

// An inset that was given counts as given, even if the opposite one overrides it.
std::optional<std::string> resolved_inset(const layout::Box& box, PropertyId id) {
  const style::ComputedStyle& style = *box.style;
  const auto side = static_cast<std::size_t>(id) - static_cast<std::size_t>(PropertyId::top);
  const style::Length& inset =
      *std::array{&style.top(), &style.right(), &style.bottom(), &style.left()}[side];
  if (!style.is_positioned() || (inset.is_auto() && style.position == style::Position::sticky))
    return std::nullopt;
  if (inset.is_auto()) return pixels_text(side_of(used_insets(box), id, PropertyId::top));
  const layout::Box* container = style.is_out_of_flow() ? box.containing_box() : nullptr;
  const Size base =
      container != nullptr ? container->bounds().inset(container->border()).size() : inset_base(box);
  return pixels_text(
      inset.resolve(id == PropertyId::top || id == PropertyId::bottom ? base.height : base.width));
}

std::optional<std::string> from_layout(const layout::Box& box, PropertyId id) {
  const style::ComputedStyle& style = *box.style;
  if (is_between(id, PropertyId::margin_top, PropertyId::margin_left))
    return pixels_text(side_of(box.margin(), id, PropertyId::margin_top));
  if (box.is_fragmented()) return std::nullopt;
  if (is_between(id, PropertyId::padding_top, PropertyId::padding_left) && !box.is_widget)
    return pixels_text(side_of(box.padding(), id, PropertyId::padding_top));
  if (is_between(id, PropertyId::top, PropertyId::left)) return resolved_inset(box, id);

  const Rect sized = style.box_sizing == style::BoxSizing::border_box ? box.border_box() : box.content_box();
  if (id == PropertyId::width || id == PropertyId::height)
    return pixels_text(id == PropertyId::width ? sized.width : sized.height);
  if (id == PropertyId::transform && !style.transform.empty())
    return style::to_css(to_matrix(style.transform.items(), box.rect().size()));
  if (id == PropertyId::transform_origin) {
    return pixels_text(style.transform_origin().x.resolve(box.rect().width)) + ' ' +
           pixels_text(style.transform_origin().y.resolve(box.rect().height));
  }
  if (box.kind != layout::Box::Kind::grid ||
      !is_between(id, PropertyId::grid_template_rows, PropertyId::grid_template_columns))
    return std::nullopt;
  std::string tracks;
  const layout::GridTrackSizes& sizes = *box.extras().tracks;
  for (const float size : id == PropertyId::grid_template_rows ? sizes.rows : sizes.columns) {
    tracks += (tracks.empty() ? "" : " ") + pixels_text(size);
  }
  return tracks.empty() ? "none" : tracks;
}

// `translate`, `rotate` or `scale`, without a second argument that changes nothing.
std::string lone_step_text(const style::List<style::TransformStep>& steps) {
  if (steps.empty()) return "none";
  const auto& [x, y] = steps.items()[0].by;
  switch (steps.items()[0].kind) {
    case style::TransformStep::Kind::translate:
      return y == style::Length() ? to_css(x) : to_css(x) + ' ' + to_css(y);
    case style::TransformStep::Kind::scale:
      return x == y ? style::to_css(x.px) : style::to_css(x.px) + ' ' + style::to_css(y.px);
    default:
      return style::to_css(x.px) + "deg";
  }
}

std::string from_style(const style::ComputedStyle& style, const style::Property& property,
                       dom::Element& element, style::Pseudo pseudo) {
  const PropertyId id = property.id;
  std::string text = id == PropertyId::caret_color && !style.caret_color() ? "currentcolor"
                                                                           : computed_value(style, property);
  constexpr std::string_view kCurrent = "currentcolor";
  for (std::size_t at = 0; (at = text.find(kCurrent)) != std::string::npos;) {
    text.replace(at, kCurrent.size(), style::to_css(style.color));
  }
  if (id == PropertyId::line_height && style.line_height.kind == style::LineHeight::Kind::factor)
    return pixels_text(style.used_line_height());
  if (id == PropertyId::content && style.content.empty())
    return pseudo == style::Pseudo::none ? "normal" : "none";
  if (id == PropertyId::transform && !style.transform.empty())
    return style::style_of(element) == nullptr ? "none"
                                               : style::to_css(to_matrix(style.transform.items(), {}));
  if ((id == PropertyId::min_width || id == PropertyId::min_height) && text == "auto")
    return style.is_flex_or_grid_item ? "auto" : "0px";
  return text;
}

std::string resolved_longhand(dom::Element& element, style::Pseudo pseudo, const style::ComputedStyle& style,
                              const style::Property& property) {
  // An inset, a margin or a padding that was given as a length is given back exactly, and needs no layout.
  std::string computed = from_style(style, property, element, pseudo);
  const bool is_exact =
      is_between(property.id, PropertyId::top, PropertyId::padding_left) && computed.ends_with("px");
  if (!depends_on_layout(property.id) || is_exact) return computed;
  View::of(element)->viewport_box();
  const layout::Box* box = layout::box_of(element, pseudo);
  return (box != nullptr ? from_layout(*box, property.id) : std::nullopt).value_or(computed);
}

}  // namespace

style::StyleRef computed_style(dom::Element& element, style::Pseudo pseudo) {
  View* view = View::of(element);
  if (view == nullptr || !element.is_connected() || pseudo == style::Pseudo::other) return nullptr;
  return view->styles().style_for_script(element, pseudo);
}

std::string computed_value(const style::ComputedStyle& style, const style::Property& property) {
  const PropertyId id = property.id;
  if (id == PropertyId::translate) return lone_step_text(style.translate());
  if (id == PropertyId::rotate) return lone_step_text(style.rotate());
  if (id == PropertyId::scale) return lone_step_text(style.scale());
  if (id == PropertyId::line_clamp && !style.line_clamp()) return "none";
  std::string text = property.serialize(style);
  if (id == PropertyId::word_spacing && text == "normal") return "0px";
  // Two lengths that are the same are given once.
  if (id == PropertyId::border_spacing ||
      is_between(id, PropertyId::border_top_left_radius, PropertyId::border_bottom_left_radius)) {
    const std::string half = text.substr(0, text.size() / 2);
    if (text == half + ' ' + half) return half;
  }
  return text;
}

std::string resolved_value(dom::Element& element, style::Pseudo pseudo, std::string_view name) {
  const style::StyleRef style = computed_style(element, pseudo);
  if (!style) return {};
  if (style::is_custom_property(name))
    return std::string(style::find_custom_property(style->custom_properties.get(), name).value_or(""));

  const std::string key = to_ascii_lower(name);
  if (const style::Property* property = style::find_property(key))
    return resolved_longhand(element, pseudo, *style, *property);
  const style::Shorthand* shorthand = style::find_shorthand(key);
  if (shorthand == nullptr || shorthand->name == "all") return {};
  const bool is_mirrored = shorthand->is_logical && style->is_right_to_left();
  style::LonghandTexts values;
  for (const style::Property* longhand : shorthand->longhands) {
    const PropertyId id = is_mirrored ? mirror_of(longhand->id) : longhand->id;
    const bool is_left_out =
        id == PropertyId::text_decoration_color && style->text_decoration_color().is_current;
    values.push_back(is_left_out ? "" : resolved_longhand(element, pseudo, *style, property_of(id)));
  }
  const style::Shorthand::Grammar& grammar = shorthand->grammar;
  return (grammar.join_computed != nullptr ? grammar.join_computed : grammar.join)(values);
}

}  // namespace bulkhead::web
