// Rectangles for scripts: https://drafts.fxtf.org/geometry/#DOMRect
#pragma once

#include "common/geometry.h"
#include "renderer-process/js/cell.h"
#include "renderer-process/js/idl.h"

namespace bulkhead::web {

// As Math.min and Math.max, which give NaN if either number is.
double min_or_nan(double one, double other);
double max_or_nan(double one, double other);

struct DomRectInit {
  void declare(js::Members& members);

  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

struct DomRect : js::Cell {
  static inline js::Interface own_interface{"DOMRectReadOnly", nullptr};
  static inline js::Interface writable_interface{"DOMRect", &own_interface};

  static js::Root<DomRect> read_only(const Rect& rect) { return js::make<DomRect>(own_interface, rect); }
  static js::Root<DomRect> writable(const Rect& rect) { return js::make<DomRect>(writable_interface, rect); }

  DomRect(const js::Interface& rect_kind, const Rect& rect)
      : kind(rect_kind), x(rect.x), y(rect.y), width(rect.width), height(rect.height) {}

  const js::Interface& interface() const override { return kind; }

  // After a script has set a field. For a rectangle that reflects an attribute.
  virtual void changed() {}

  const js::Interface& kind;
  double x;
  double y;
  double width;
  double height;
};

}  // namespace bulkhead::web
