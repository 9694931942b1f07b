#include "renderer-process/js/binder.h"

#include <fmt/core.h>

#include "renderer-process/js/members.h"

namespace bulkhead::js {

Cell& expect_cell(const Value& value, const Interface& interface) {
  Cell* cell = value.cell();
  if (cell == nullptr || !cell->interface().is_a(interface)) {
    throw type_error(fmt::format("the argument is not of type '{}'", interface.name));
  }
  return *cell;
}

detail::BinderBase::BinderBase(Interface& interface, Exposure exposure) : interface_(interface) {
  interface_.exposure |= exposure;
}

void detail::BinderBase::add(Member::Kind kind, std::string_view name, Native native, Native setter) {
  for (Native* function : {&native, &setter}) {
    function->name = name;
    if (kind != Member::Kind::static_method && kind != Member::Kind::static_attribute)
      function->receiver = &interface_;
  }
  interface_.members.push_back(
      {kind, std::string(name), member_exposure_, std::move(native), std::move(setter)});
  index_last_member(interface_);
}

}  // namespace bulkhead::js
