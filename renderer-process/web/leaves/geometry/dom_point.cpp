#include "renderer-process/web/leaves/geometry/dom_point.h"

#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/geometry/bindings.h"
#include "renderer-process/web/leaves/geometry/clone_numbers.h"
#include "renderer-process/web/leaves/geometry/dom_matrix.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

constexpr std::pair<const char*, double DomPoint::*> kPointFields[] = {
    {"x", &DomPoint::x}, {"y", &DomPoint::y}, {"z", &DomPoint::z}, {"w", &DomPoint::w}};

}  // namespace

void DomPointInit::declare(js::Members& members) {
  members({{"x", x}, {"y", y}, {"z", z}, {"w", w}});
}

js::Value DomPoint::to_json() const {
  const js::Value object = js::Value::object();
  for (const auto& [name, field] : kPointFields) {
    object.set(name, js::to_js(this->*field));
  }
  return object;
}

void bind_dom_point() {
  using Number = std::optional<double>;
  for (js::Interface* kind : {&DomPoint::own_interface, &DomPoint::writable_interface}) {
    const auto make = [kind](const std::array<double, 4>& at) { return js::make<DomPoint>(*kind, at); };
    js::Binder<DomPoint>(*kind, kWeb)
        .constructor([make](Number x, Number y, Number z, Number w) {
          return make({x.value_or(0), y.value_or(0), z.value_or(0), w.value_or(1)});
        })
        .cloneable([](const DomPoint& point) { return js::CloneFields{save_numbers(point.coordinates())}; },
                   [make](const js::CloneFields& fields) { return make(revive_numbers<4>(fields[0])); })
        .static_method("fromPoint", [make](const DomPointInit& other) { return make(other.coordinates()); });
  }
  js::Binder<DomPoint> read_only(kWeb);
  js::Binder<DomPoint> writable(DomPoint::writable_interface, kWeb);
  for (const auto& entry : kPointFields) {
    const auto get = [field = entry.second](DomPoint& point) { return point.*field; };
    read_only.getter(entry.first, get);
    writable.attribute(entry.first, get, [field = entry.second](DomPoint& point, double value) {
      point.*field = value;
      point.changed();
    });
  }
  read_only.method("toJSON", &DomPoint::to_json)
      .method("matrixTransform", [](DomPoint& point, const DomMatrixInit& matrix) {
        return DomPoint::writable(matrix.to_matrix().map(point.coordinates()));
      });
}

}  // namespace bulkhead::web
