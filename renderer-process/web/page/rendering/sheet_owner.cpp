#include "renderer-process/web/page/rendering/sheet_owner.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

bool has_keyword(const dom::Element& element, const dom::Name& attribute, std::string_view keyword) {
  const std::string keywords = to_ascii_lower(element.attribute_or_empty(attribute));
  return std::ranges::count(split(keywords), keyword) > 0;
}

}  // namespace

void SheetOwner::trace(js::Tracer& tracer) const {
  Element::trace(tracer);
  tracer(sheet_object);
}

bool SheetOwner::wants_sheet() const {
  const bool is_css =
      trim(attribute_or_empty("type"_name)).empty() || has_keyword(*this, "type"_name, "text/css");
  if (!is_connected() || !is_css) return false;
  return !is_link_element() ||
         (has_keyword(*this, "rel"_name, "stylesheet") && !has_keyword(*this, "rel"_name, "alternate") &&
          !has_attribute("disabled"_name) && !attribute_or_empty("href"_name).empty());
}

void SheetOwner::set_sheet(std::shared_ptr<OwnedSheet> sheet) {
  sheet_ = std::move(sheet);
  sheet_object = nullptr;
}

void SheetOwner::update_sheet() {
  if (View* view = is_connected() ? View::of(*this) : nullptr) view->style_sheets().update(*this);
}

void SheetOwner::was_disconnected() {
  if (View* view = View::of(*this)) view->style_sheets().remove(*this);
}

void SheetOwner::after_children_change() {
  if (!is_link_element()) update_sheet();
}

void SheetOwner::attribute_changed(const dom::Name& name, const dom::Name* value) {
  Element::attribute_changed(name, value);
  const bool names_sheet =
      is_link_element() && (name == "href"_name || name == "rel"_name || name == "disabled"_name);
  if (names_sheet || name == "type"_name) update_sheet();
  if (View* view = name == "media"_name && sheet_ ? View::of(*this) : nullptr) view->rules_changed();
}

void define_sheet_owners() {
  dom::define_element<SheetOwner>("link"_name);
  dom::define_element<SheetOwner>("style"_name);
  dom::define_element<SheetOwner>("style"_name, dom::kSvgNamespace);
}

}  // namespace bulkhead::web
