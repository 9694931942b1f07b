// Four points for scripts: https://drafts.fxtf.org/geometry/#DOMQuad

#include <algorithm>
#include <array>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/geometry/bindings.h"
#include "renderer-process/web/leaves/geometry/clone_numbers.h"
#include "renderer-process/web/leaves/geometry/dom_point.h"
#include "renderer-process/web/leaves/geometry/dom_rect.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

constexpr std::array<const char*, 4> kCornerNames{"p1", "p2", "p3", "p4"};

struct DomQuadInit {
  void declare(js::Members& members) {
    for (std::size_t at = 0; at < corners.size(); ++at) {
      members({{kCornerNames[at], corners[at]}});
    }
  }

  std::array<DomPointInit, 4> corners;
};

struct DomQuad final : js::Cell {
  BULKHEAD_INTERFACE("DOMQuad", nullptr)

  void trace(js::Tracer& tracer) const override {
    for (const DomPoint* corner : corners) {
      tracer(corner);
    }
  }

  std::array<DomPoint*, 4> corners{};
};

js::Root<DomQuad> make_quad(const DomQuadInit& init) {
  js::Root<DomQuad> quad = js::make<DomQuad>();
  for (std::size_t at = 0; at < init.corners.size(); ++at) {
    quad->corners[at] = DomPoint::writable(init.corners[at].coordinates()).get();
  }
  return quad;
}

js::Root<DomRect> bounds_of_quad(DomQuad& quad) {
  js::Root<DomRect> bounds = DomRect::writable({});
  double right = bounds->x = quad.corners[0]->x;
  double bottom = bounds->y = quad.corners[0]->y;
  for (const DomPoint* corner : quad.corners) {
    bounds->x = min_or_nan(bounds->x, corner->x);
    bounds->y = min_or_nan(bounds->y, corner->y);
    right = max_or_nan(right, corner->x);
    bottom = max_or_nan(bottom, corner->y);
  }
  bounds->width = right - bounds->x;
  bounds->height = bottom - bounds->y;
  return bounds;
}

js::CloneFields save_quad(const DomQuad& quad) {
  js::CloneFields fields;
  std::ranges::transform(quad.corners, fields.begin(),
                         [](const DomPoint* corner) { return save_numbers(corner->coordinates()); });
  return fields;
}

js::Root<DomQuad> revive_quad(const js::CloneFields& fields) {
  DomQuadInit init;
  std::ranges::transform(fields, init.corners.begin(), [](const std::string& field) {
    const std::array<double, 4> at = revive_numbers<4>(field);
    return DomPointInit{at[0], at[1], at[2], at[3]};
  });
  return make_quad(init);
}

}  // namespace

void bind_dom_quad() {
  js::Binder<DomQuad> binder(kWeb);
  for (std::size_t at = 0; at < kCornerNames.size(); ++at) {
    binder.getter(kCornerNames[at], [at](DomQuad& quad) { return quad.corners[at]; });
  }
  binder
      .constructor([](const DomPointInit& p1, const DomPointInit& p2, const DomPointInit& p3,
                      const DomPointInit& p4) { return make_quad({{p1, p2, p3, p4}}); })
      .cloneable(save_quad, revive_quad)
      .static_method("fromQuad", make_quad)
      .static_method(
          "fromRect",
          [](const DomRectInit& rect) {
            const double right = rect.x + rect.width;
            const double bottom = rect.y + rect.height;
            return make_quad({{{{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}}}});
          })
      .method("getBounds", bounds_of_quad)
      .method("toJSON", [](DomQuad& quad) {
        const js::Value object = js::Value::object();
        for (std::size_t at = 0; at < kCornerNames.size(); ++at) {
          object.set(kCornerNames[at], js::to_js(quad.corners[at]));
        }
        return object;
      });
}

}  // namespace bulkhead::web
