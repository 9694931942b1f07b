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

std::optional<std::string> from_layout(const layout::Box& box, PropertyId id) {
  const style::ComputedStyle& style = *box.style;
  if (is_between(id, PropertyId::margin_top, PropertyId::margin_left))
    return pixels_text(side_of(box.margin(), id, PropertyId::margin_top));
  if (box.is_fragmented()) return std::nullopt;
  if (is_between(id, PropertyId::padding_top, PropertyId::padding_left) && !box.is_widget)
    return pixels_text(side_of(box.padding(), id, PropertyId::padding_top));
  const bool has_insets = style.is_positioned() && style.position != style::Position::sticky;
  if (is_between(id, PropertyId::top, PropertyId::left) && has_insets)
    return pixels_text(side_of(used_insets(box), id, PropertyId::top));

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

std::string from_style(const style::ComputedStyle& style, const style::Property& property,
                       dom::Element& element, style::Pseudo pseudo) {
  const PropertyId id = property.id;
  std::string text = property.serialize(style);
  constexpr std::string_view kCurrent = "currentcolor";
  for (std::size_t at = 0; (at = text.find(kCurrent)) != std::string::npos;) {
    text.replace(at, kCurrent.size(), style::to_css(style.color));
  }
  if (id == PropertyId::line_height && style.line_height.kind == style::LineHeight::Kind::factor)
    return pixels_text(style.used_line_height());
  if (id == PropertyId::content && style.content.empty())
    return pseudo == style::Pseudo::none ? "normal" : "none";
  if (id == PropertyId::word_spacing && text == "normal") return "0px";
  if ((id == PropertyId::min_width || id == PropertyId::min_height) && text == "auto") {
    const style::ComputedStyle* parent =
        element.parent_element() == nullptr ? nullptr : style::style_of(*element.parent_element());
    return parent != nullptr && (parent->is_flex() || parent->is_grid()) ? "auto" : "0px";
  }
  // Two lengths that are the same are given once.
  if (id == PropertyId::border_spacing ||
      is_between(id, PropertyId::border_top_left_radius, PropertyId::border_bottom_left_radius)) {
    const std::string half = text.substr(0, text.size() / 2);
    if (text == half + ' ' + half) return half;
  }
  return text;
}

}  // namespace

std::string resolved_value(dom::Element& element, style::Pseudo pseudo, std::string_view name) {
  View* view = View::of(element);
  if (view == nullptr || !element.is_connected()) return {};
  if (style::is_custom_property(name)) {
    const style::StyleRef computed = view->styles().style_for_script(element, pseudo);
    return std::string(style::find_custom_property(computed->custom_properties.get(), name).value_or(""));
  }

  const std::string key = to_ascii_lower(name);
  if (const style::Property* property = style::find_property(key)) {
    // An inset, a margin or a padding that was given as a length is given back exactly, and needs no layout.
    std::string computed =
        from_style(*view->styles().style_for_script(element, pseudo), *property, element, pseudo);
    const bool is_exact =
        is_between(property->id, PropertyId::top, PropertyId::padding_left) && computed.ends_with("px");
    if (depends_on_layout(property->id) && !is_exact && view->box_of(element) != nullptr) {
      const layout::Box* box = layout::box_of(element, pseudo);
      if (std::optional<std::string> used = box != nullptr ? from_layout(*box, property->id) : std::nullopt)
        return *used;
    }
    return computed;
  }
  const style::Shorthand* shorthand = style::find_shorthand(key);
  if (shorthand == nullptr || shorthand->name == "all") return {};
  style::LonghandTexts values;
  for (const style::Property* longhand : shorthand->longhands) {
    values.push_back(resolved_value(element, pseudo, longhand->name));
  }
  // A computed background is written with its colour first.
  if (shorthand->name == "background")
    return values.back() + ' ' + shorthand->grammar.join({values.begin(), values.end() - 1});
  return shorthand->grammar.join(values);
}

}  // namespace bulkhead::web
