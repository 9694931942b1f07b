#include "renderer-process/web/leaves/cssom/css_rule.h"

#include "renderer-process/js/exception.h"
#include "renderer-process/style/sheets/preludes.h"
#include "renderer-process/style/sheets/rule_text.h"
#include "renderer-process/web/leaves/cssom/css_style_sheet.h"
#include "renderer-process/web/leaves/cssom/style_declaration.h"

namespace bulkhead::web {
namespace {

class RuleDeclaration final : public StyleDeclaration {
 public:
  explicit RuleDeclaration(CssRule& rule) : rule_(rule) {}

  void trace(js::Tracer& tracer) const override { tracer(&rule_); }
  js::Cell* parent_rule() override { return &rule_; }

 private:
  const style::DeclarationBlock& block() override { return rule_.rule()->declarations(); }

  void edit_block(const Edit& edit) override {
    style::DeclarationBlock copy = block();
    if (edit(copy)) rule_.replace_with(rule_.rule()->with_declarations(std::move(copy)));
  }

  CssRule& rule_;
};

}  // namespace

void CssRule::trace(js::Tracer& tracer) const {
  RuleParent::trace(tracer);
  tracer(parent_);
  tracer(style_declaration_);
  tracer(imported_sheet_);
}

js::ExoticBehaviour* CssRule::exotic_behaviour() {
  return rule_->kind() == style::Rule::Kind::keyframes ? this : nullptr;
}

js::Value CssRule::indexed_item(std::size_t index) {
  return index < length() ? js::Value::of(rule_at(index)) : js::Value();
}

style::Enclosure CssRule::enclosure() const {
  return parent_ == nullptr ? style::Enclosure{.is_keyframes = rule_->kind() == style::Rule::Kind::keyframe}
                            : parent_->enclosure_of_rules();
}

std::string CssRule::text() const {
  return style::rule_text(*rule_, enclosure());
}

std::string CssRule::prelude_text() const {
  return style::prelude_text(*rule_, enclosure());
}

bool CssRule::set_prelude(std::string_view prelude) {
  const style::RuleRef changed = style::with_prelude(*rule_, prelude, enclosure());
  if (!changed) return false;
  follow_copied_children(*changed);
  replace_with(changed);
  return true;
}

// New selectors make new copies of the nested rules, whose objects must stay the same.
void CssRule::follow_copied_children(const style::Rule& copy) {
  for (std::size_t at = 0; at < rules().size(); ++at) {
    CssRule* child = move_rule_object(*rules()[at], *copy.children()[at]);
    if (child == nullptr) continue;
    child->follow_copied_children(*copy.children()[at]);
    child->rule_ = copy.children()[at];
  }
}

void CssRule::replace_with(style::RuleRef changed) {
  if (parent_ != nullptr) parent_->replace_rule(rule_, changed);
  rule_ = std::move(changed);
}

std::vector<style::Token> CssRule::media() const {
  const bool is_import = rule_->kind() == style::Rule::Kind::import;
  return is_import ? style::ImportPrelude::parse(rule_->prelude())->media : rule_->prelude();
}

void CssRule::set_media(const std::string& queries) {
  if (rule_->kind() != style::Rule::Kind::import) {
    set_prelude(queries);
    return;
  }
  style::ImportPrelude import = *style::ImportPrelude::parse(rule_->prelude());
  import.media = style::tokenize(queries);
  set_prelude(import.text());
}

js::Cell* CssRule::style_declaration() {
  if (style_declaration_ == nullptr) style_declaration_ = js::make<RuleDeclaration>(*this).get();
  return style_declaration_;
}

void CssRule::append_keyframe(const std::string& css) {
  if (const style::RuleRef keyframe = style::parse_rule(css, context(), enclosure_of_rules()))
    add_rule(rules().size(), keyframe);
}

CssStyleSheet* CssRule::imported_sheet() {
  if (imported_sheet_ != nullptr || sheet() == nullptr) return imported_sheet_;
  const std::vector<style::StyleSheet::Import>& imports = sheet()->owned()->contents->imports;
  const auto arrived = std::ranges::find(imports, rule_, &style::StyleSheet::Import::rule);
  return arrived == imports.end() ? nullptr : &js::lazily(imported_sheet_, *this, *arrived);
}

void CssRule::edit_rules(const std::function<void(style::Rules&)>& edit) {
  style::Rules children = rule_->children();
  edit(children);
  replace_with(rule_->with_children(std::move(children)));
}

void CssRule::add_rule(std::size_t index, const style::RuleRef& rule) {
  if (style::is_sheet_header(rule->kind()))
    throw js::dom_exception("HierarchyRequestError", "@import and @namespace cannot be inside another rule");
  edit_rules(
      [&](style::Rules& list) { list.insert(list.begin() + static_cast<std::ptrdiff_t>(index), rule); });
}

}  // namespace bulkhead::web
