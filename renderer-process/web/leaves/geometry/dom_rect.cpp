#include "renderer-process/web/leaves/geometry/dom_rect.h"

#include <cmath>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/geometry/bindings.h"
#include "renderer-process/web/leaves/geometry/clone_numbers.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using Number = std::optional<double>;

constexpr std::pair<const char*, double DomRect::*> kRectFields[] = {
    {"x", &DomRect::x}, {"y", &DomRect::y}, {"width", &DomRect::width}, {"height", &DomRect::height}};

constexpr std::pair<const char*, double (*)(DomRect&)> kRectEdges[] = {
    {"top", [](DomRect& rect) { return min_or_nan(rect.y, rect.y + rect.height); }},
    {"right", [](DomRect& rect) { return max_or_nan(rect.x, rect.x + rect.width); }},
    {"bottom", [](DomRect& rect) { return max_or_nan(rect.y, rect.y + rect.height); }},
    {"left", [](DomRect& rect) { return min_or_nan(rect.x, rect.x + rect.width); }}};

js::Root<DomRect> construct_rect(const js::Interface& kind, const std::array<double, 4>& given) {
  js::Root<DomRect> rect = js::make<DomRect>(kind, Rect());
  for (std::size_t at = 0; at < given.size(); ++at) {
    (*rect).*kRectFields[at].second = given[at];
  }
  return rect;
}

js::Value rect_to_json(DomRect& rect) {
  const js::Value object = js::Value::object();
  for (const auto& [name, field] : kRectFields) {
    object.set(name, js::to_js(rect.*field));
  }
  for (const auto& [name, edge] : kRectEdges) {
    object.set(name, js::to_js(edge(rect)));
  }
  return object;
}

}  // namespace

double min_or_nan(double one, double other) {
  return std::isnan(other) ? other : std::min(one, other);
}

double max_or_nan(double one, double other) {
  return std::isnan(other) ? other : std::max(one, other);
}

void DomRectInit::declare(js::Members& members) {
  members({{"x", x}, {"y", y}, {"width", width}, {"height", height}});
}

void bind_dom_rect() {
  for (js::Interface* kind : {&DomRect::own_interface, &DomRect::writable_interface}) {
    js::Binder<DomRect>(*kind, kWeb)
        .constructor([kind](Number x, Number y, Number width, Number height) {
          return construct_rect(*kind, {x.value_or(0), y.value_or(0), width.value_or(0), height.value_or(0)});
        })
        .cloneable(
            [](const DomRect& rect) {
              return js::CloneFields{save_numbers<4>({rect.x, rect.y, rect.width, rect.height})};
            },
            [kind](const js::CloneFields& fields) {
              return construct_rect(*kind, revive_numbers<4>(fields[0]));
            })
        .static_method("fromRect", [kind](const DomRectInit& other) {
          return construct_rect(*kind, {other.x, other.y, other.width, other.height});
        });
  }
  js::Binder<DomRect> read_only(kWeb);
  js::Binder<DomRect> writable(DomRect::writable_interface, kWeb);
  for (const auto& entry : kRectFields) {
    const auto get = [field = entry.second](DomRect& rect) { return rect.*field; };
    read_only.getter(entry.first, get);
    writable.attribute(entry.first, get, [field = entry.second](DomRect& rect, double value) {
      rect.*field = value;
      rect.changed();
    });
  }
  for (const auto& [name, edge] : kRectEdges) {
    read_only.getter(name, edge);
  }
  read_only.method("toJSON", rect_to_json);
}

}  // namespace bulkhead::web
