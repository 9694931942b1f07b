// The directions in which a step of a path can go: https://www.w3.org/TR/xpath-10/#axes
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "renderer-process/web/leaves/xpath/value.h"

namespace bulkhead::web::xpath {

enum class Axis {
  self,
  child,
  descendant,
  descendant_or_self,
  following_sibling,
  following,
  attribute,
  name_space,  // Always empty, as in Chromium: the DOM has no such nodes.
  // The rest run against document order.
  parent,
  ancestor,
  ancestor_or_self,
  preceding_sibling,
  preceding
};

std::optional<Axis> axis_named(std::string_view name);

constexpr bool is_reverse(Axis axis) {
  return axis >= Axis::parent;
}

// Visits the nearest item first.
void walk_axis(Axis axis, const Item& from, const std::function<void(const Item&)>& visit);

}  // namespace bulkhead::web::xpath
