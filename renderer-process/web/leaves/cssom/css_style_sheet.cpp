#include "renderer-process/web/leaves/cssom/css_style_sheet.h"

#include <algorithm>

#include "renderer-process/js/exception.h"
#include "renderer-process/web/leaves/cssom/css_rule.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

bool is_import(const style::RuleRef& rule) {
  return rule->kind() == style::Rule::Kind::import;
}

// Whether imports and namespaces would still come before the other rules.
bool is_in_place(const style::Rules& rules, std::size_t index, style::Rule::Kind kind) {
  const auto is_past_headers = [](const style::RuleRef& rule) { return style::has_block(rule->kind()); };
  const std::span earlier = std::span(rules).first(index);
  if (style::is_sheet_header(kind)) {
    const auto may_precede = [&](const style::RuleRef& rule) {
      return style::may_follow(rule->kind(), kind);
    };
    if (!std::ranges::all_of(earlier, may_precede)) return false;
  }
  const std::span later = std::span(rules).subspan(index);
  return std::all_of(later.begin(), std::ranges::find_if(later, is_past_headers),
                     [&](const style::RuleRef& rule) { return style::may_follow(kind, rule->kind()); });
}

}  // namespace

CssStyleSheet* CssStyleSheet::of(SheetOwner& owner) {
  owner.parse_if_inert();
  if (!owner.sheet() || !owner.sheet()->contents) return nullptr;
  if (owner.sheet_object == nullptr) owner.sheet_object = js::make<CssStyleSheet>(owner).get();
  return static_cast<CssStyleSheet*>(owner.sheet_object);
}

CssStyleSheet::CssStyleSheet(CssRule& import_rule, const style::StyleSheet::Import& import)
    : import_rule_(&import_rule), sheet_(std::make_shared<OwnedSheet>(OwnedSheet{import.sheet, import.url})) {
  sheet_->is_readable = import.is_readable;
}

CssStyleSheet::CssStyleSheet(dom::Document& constructor_document, Url base_url)
    : constructor_document_(&constructor_document), sheet_(std::make_shared<OwnedSheet>()) {
  sheet_->contents =
      parse_sheet("", {std::make_shared<Url>(std::move(base_url)), constructor_document.is_in_quirks_mode});
}

void CssStyleSheet::trace(js::Tracer& tracer) const {
  RuleParent::trace(tracer);
  tracer(owner_);
  tracer(import_rule_);
  tracer(constructor_document_);
}

const style::Rules& CssStyleSheet::rules() const {
  if (!sheet_->is_readable)
    throw js::dom_exception("SecurityError", "the rules of another origin's style sheet cannot be read");
  return sheet_->contents->rules();
}

std::vector<style::Token> CssStyleSheet::media() const {
  return import_rule_ != nullptr ? import_rule_->media() : style::tokenize(sheet_->media);
}

void CssStyleSheet::set_media(const std::string& queries) {
  if (import_rule_ != nullptr) return import_rule_->set_media(queries);
  sheet_->media = queries;
  report_change();
}

CssStyleSheet* CssStyleSheet::parent_sheet() const {
  return import_rule_ == nullptr ? nullptr : import_rule_->sheet();
}

const CssStyleSheet& CssStyleSheet::outermost() const {
  return parent_sheet() == nullptr ? *this : parent_sheet()->outermost();
}

std::optional<std::string> CssStyleSheet::href() const {
  return sheet_->url ? std::optional(sheet_->url->href()) : std::nullopt;
}

std::optional<std::string> CssStyleSheet::title() const {
  const std::string_view title = owner_ == nullptr ? "" : owner_->sheet_title();
  return title.empty() ? std::nullopt : std::optional(std::string(title));
}

void CssStyleSheet::set_disabled(bool is_disabled) {
  sheet_->is_disabled = is_disabled;
  report_change();
}

void CssStyleSheet::replace(std::string css) {
  if (constructor_document_ == nullptr)
    throw js::dom_exception("NotAllowedError", "only a constructed style sheet can have its rules replaced");
  if (css.size() > kLargestSheet)
    throw js::dom_exception("QuotaExceededError",
                            fmt::format("a style sheet may have {} MiB at most", kLargestSheet >> 20));
  detach_rule_objects();
  sheet_->contents = parse_sheet(std::move(css), context());
  if (std::ranges::any_of(rules(), is_import)) std::erase_if(sheet_->contents->rules_to_edit(), is_import);
  report_change();
}

void CssStyleSheet::edit_rules(const std::function<void(style::Rules&)>& edit) {
  edit(sheet_->contents->rules_to_edit());
  report_change();
}

// The selectors of the other rules have been parsed with the namespaces as they are.
void CssStyleSheet::check_namespaces_may_change() const {
  if (std::ranges::any_of(rules(), [](const style::RuleRef& rule) { return style::has_block(rule->kind()); }))
    throw js::dom_exception("InvalidStateError", "namespaces cannot change once a sheet has other rules");
}

void CssStyleSheet::add_rule(std::size_t index, const style::RuleRef& rule) {
  if (is_import(rule) && constructor_document_ != nullptr)
    throw js::dom_exception("SyntaxError", "a constructed style sheet cannot have @import");
  if (!is_in_place(rules(), index, rule->kind()))
    throw js::dom_exception("HierarchyRequestError",
                            "@import, and then @namespace, must come before other rules");
  if (rule->kind() == style::Rule::Kind::namespace_) check_namespaces_may_change();
  sheet_->contents->insert_rule(index, rule);
  if (is_import(rule)) load_import(rule);
  report_change();
}

void CssStyleSheet::will_delete(const style::RuleRef& rule) {
  if (rule->kind() == style::Rule::Kind::namespace_) check_namespaces_may_change();
  std::erase_if(sheet_->contents->imports,
                [&](const style::StyleSheet::Import& import) { return import.rule == rule; });
}

void CssStyleSheet::replace_rule(const style::RuleRef& old_rule, const style::RuleRef& new_rule) {
  RuleParent::replace_rule(old_rule, new_rule);
  if (!is_import(new_rule)) return;
  std::vector<style::StyleSheet::Import>& imports = sheet_->contents->imports;
  const auto arrived = std::ranges::find(imports, old_rule, &style::StyleSheet::Import::rule);
  if (arrived == imports.end()) return load_import(new_rule);
  arrived->rule = new_rule;
}

void CssStyleSheet::load_import(const style::RuleRef& rule) const {
  SheetOwner* owner = outermost().owner_node();
  if (View* view = owner == nullptr ? nullptr : View::of(*owner))
    view->style_sheets().fetch_import(*owner, sheet_->contents, rule);
}

void CssStyleSheet::report_change() const {
  const CssStyleSheet& root = outermost();
  const dom::Node* user =
      root.owner_ != nullptr ? static_cast<dom::Node*>(root.owner_) : root.constructor_document_;
  if (View* view = user == nullptr ? nullptr : View::of(*user)) view->rules_changed();
}

}  // namespace bulkhead::web
