// Points for scripts: https://drafts.fxtf.org/geometry/#DOMPoint
#pragma once

#include <array>

#include "renderer-process/js/cell.h"
#include "renderer-process/js/idl.h"

namespace bulkhead::web {

struct DomPointInit {
  void declare(js::Members& members);
  std::array<double, 4> coordinates() const { return {x, y, z, w}; }

  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;
};

struct DomPoint : js::Cell {
  static inline js::Interface own_interface{"DOMPointReadOnly", nullptr};
  static inline js::Interface writable_interface{"DOMPoint", &own_interface};

  static js::Root<DomPoint> writable(const std::array<double, 4>& coordinates) {
    return js::make<DomPoint>(writable_interface, coordinates);
  }

  DomPoint(const js::Interface& point_kind, const std::array<double, 4>& at)
      : kind(point_kind), x(at[0]), y(at[1]), z(at[2]), w(at[3]) {}

  const js::Interface& interface() const override { return kind; }
  std::array<double, 4> coordinates() const { return {x, y, z, w}; }
  js::Value to_json() const;

  // After a script has set a coordinate. For a point that reflects an attribute.
  virtual void changed() {}

  const js::Interface& kind;
  double x;
  double y;
  double z;
  double w;
};

}  // namespace bulkhead::web
