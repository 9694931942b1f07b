#include "renderer-process/web/page/rendering/sheet_owner.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/style/sheets/conditions.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

bool has_keyword(const dom::Element& element, const dom::Name& attribute, std::string_view keyword) {
  const std::string keywords = to_ascii_lower(element.attribute_or_empty(attribute));
  return std::ranges::count(split(keywords), keyword) > 0;
}

}  // namespace

std::shared_ptr<style::StyleSheet> parse_sheet(std::string css, style::SheetContext context) {
  return std::make_shared<style::StyleSheet>(style::SharedSheet::get(std::move(css), std::move(context)));
}

bool OwnedSheet::applies_to(Size viewport) const {
  return contents && !is_disabled && !is_alternative &&
         style::media_matches(style::tokenize(media), viewport);
}

void SheetOwner::trace(js::Tracer& tracer) const {
  Element::trace(tracer);
  tracer(sheet_object);
}

bool SheetOwner::wants_sheet() const {
  const bool is_css =
      trim(attribute_or_empty("type"_name)).empty() || has_keyword(*this, "type"_name, "text/css");
  if (!is_connected() || !is_css) return false;
  return !is_link_element() ||
         (has_keyword(*this, "rel"_name, "stylesheet") && !(is_alternate_link() && sheet_title().empty()) &&
          !has_attribute("disabled"_name) && !attribute_or_empty("href"_name).empty());
}

// Only the document's own tree has sets of sheets.
std::string_view SheetOwner::sheet_title() const {
  return is_in_shadow_tree() ? std::string_view() : attribute_or_empty("title"_name);
}

bool SheetOwner::is_alternate_link() const {
  return is_link_element() && has_keyword(*this, "rel"_name, "alternate");
}

void SheetOwner::parse_if_inert() {
  if (sheet_ || is_link_element() || View::of(*this) != nullptr || !wants_sheet()) return;
  std::string css = child_text();
  if (css.size() > kLargestSheet) css.clear();
  sheet_ = std::make_shared<OwnedSheet>(
      OwnedSheet{.contents = parse_sheet(std::move(css), {nullptr, document().is_in_quirks_mode}),
                 .media = std::string(attribute_or_empty("media"_name)),
                 .is_inert = true});
}

void SheetOwner::set_sheet(std::shared_ptr<OwnedSheet> sheet) {
  sheet_ = std::move(sheet);
  sheet_object = nullptr;
}

void SheetOwner::update_sheet() {
  if (sheet_ && sheet_->is_inert) set_sheet(nullptr);
  if (View* view = is_connected() ? View::of(*this) : nullptr) view->style_sheets().update(*this);
}

void SheetOwner::was_disconnected() {
  if (sheet_ && sheet_->is_inert) set_sheet(nullptr);
  if (View* view = View::of(*this)) view->style_sheets().remove(*this);
}

void SheetOwner::after_children_change() {
  if (!is_link_element()) update_sheet();
}

void SheetOwner::attribute_changed(const dom::Name& name, const dom::Name* value) {
  Element::attribute_changed(name, value);
  if (name == "disabled"_name && value == nullptr) is_explicitly_enabled_ = true;
  const bool keeps_sheet = name == "rel"_name && sheet_ && wants_sheet();
  const bool names_sheet =
      is_link_element() && (name == "href"_name || name == "rel"_name || name == "disabled"_name);
  if ((names_sheet && !keeps_sheet) || name == "type"_name) update_sheet();
  View* view =
      sheet_ && (keeps_sheet || name == "media"_name || name == "title"_name) ? View::of(*this) : nullptr;
  if (view != nullptr) view->style_sheets().read_conditions(*this);
}

void define_sheet_owners() {
  dom::define_element<SheetOwner>("link"_name);
  dom::define_element<SheetOwner>("style"_name);
  dom::define_element<SheetOwner>("style"_name, dom::kSvgNamespace);
}

}  // namespace bulkhead::web
