#include "renderer-process/web/leaves/cssom/css_rules.h"

#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/style/sheets/sheet_parser.h"
#include "renderer-process/web/leaves/cssom/style_declaration.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

class RuleDeclaration final : public StyleDeclaration {
 public:
  explicit RuleDeclaration(CssRule& rule) : rule_(rule) {}

  void trace(js::Tracer& tracer) const override { tracer(&rule_); }

 private:
  const style::DeclarationBlock& block() override { return rule_.rule().declarations(); }

  void edit_block(const Edit& edit) override {
    style::DeclarationBlock copy = block();
    if (edit(copy)) rule_.replace_with(rule_.rule().with_declarations(std::move(copy)));
  }

  CssRule& rule_;
};

}  // namespace

void RuleParent::trace(js::Tracer& tracer) const {
  tracer(rule_list_);
  for (const auto& [rule, object] : rule_objects_) {
    tracer(object);
  }
}

js::Cell* RuleParent::rule_list() {
  rules();  // It throws if they are another origin's.
  if (rule_list_ == nullptr) rule_list_ = js::make<CssRuleList>(*this).get();
  return rule_list_;
}

CssRule* RuleParent::rule_at(std::size_t index) {
  if (index >= rules().size()) return nullptr;
  const style::RuleRef& rule = rules()[index];
  CssRule*& object = rule_objects_[rule.get()];
  if (object == nullptr) object = js::make<CssRule>(*this, rule).get();
  return object;
}

unsigned RuleParent::insert_rule(const std::string& css, std::optional<unsigned> index) {
  const unsigned place = index.value_or(0);
  if (place > rules().size()) throw js::dom_exception("IndexSizeError", "there is no such place for a rule");
  const style::Rules parsed = style::parse_rules(css, context());
  if (parsed.size() != 1)
    throw js::dom_exception("SyntaxError", "that is not one valid rule: " + shorten(css, kLongestShownUrl));
  edit_rules([&](style::Rules& list) { list.insert(list.begin() + place, parsed[0]); });
  return place;
}

void RuleParent::delete_rule(unsigned index) {
  if (index >= rules().size()) throw js::dom_exception("IndexSizeError", "there is no such rule");
  if (const auto entry = rule_objects_.extract(rules()[index].get())) entry.mapped()->parent_ = nullptr;
  edit_rules([&](style::Rules& list) { list.erase(list.begin() + index); });
}

void RuleParent::replace_rule(const style::RuleRef& old_rule, const style::RuleRef& new_rule) {
  auto entry = rule_objects_.extract(old_rule.get());
  entry.key() = new_rule.get();
  rule_objects_.insert(std::move(entry));
  // From the end, where libraries add a rule and then fill it in.
  edit_rules([&](style::Rules& list) { *std::find(list.rbegin(), list.rend(), old_rule) = new_rule; });
}

CssStyleSheet* CssStyleSheet::of(SheetOwner& owner) {
  if (!owner.sheet() || !owner.sheet()->contents) return nullptr;
  if (owner.sheet_object == nullptr) owner.sheet_object = js::make<CssStyleSheet>(owner).get();
  return static_cast<CssStyleSheet*>(owner.sheet_object);
}

void CssStyleSheet::trace(js::Tracer& tracer) const {
  RuleParent::trace(tracer);
  tracer(&owner_);
}

const style::Rules& CssStyleSheet::rules() const {
  if (!sheet_->is_readable)
    throw js::dom_exception("SecurityError", "the rules of another origin's style sheet cannot be read");
  return sheet_->contents->rules();
}

std::optional<std::string> CssStyleSheet::href() const {
  return sheet_->url ? std::optional(sheet_->url->href()) : std::nullopt;
}

void CssStyleSheet::set_disabled(bool is_disabled) {
  sheet_->is_disabled = is_disabled;
  report_change();
}

void CssStyleSheet::edit_rules(const std::function<void(style::Rules&)>& edit) {
  edit(sheet_->contents->rules_to_edit());
  report_change();
}

void CssStyleSheet::report_change() const {
  if (View* view = View::of(owner_)) view->rules_changed();
}

const js::Interface& CssRule::interface() const {
  return rule_->kind() == style::Rule::Kind::style   ? style_interface
         : rule_->kind() == style::Rule::Kind::media ? media_interface
                                                     : own_interface;
}

void CssRule::trace(js::Tracer& tracer) const {
  RuleParent::trace(tracer);
  tracer(parent_);
  tracer(style_declaration_);
}

void CssRule::replace_with(style::RuleRef changed) {
  if (parent_ != nullptr) parent_->replace_rule(rule_, changed);
  rule_ = std::move(changed);
}

js::Cell* CssRule::style_declaration() {
  if (style_declaration_ == nullptr) style_declaration_ = js::make<RuleDeclaration>(*this).get();
  return style_declaration_;
}

void CssRule::edit_rules(const std::function<void(style::Rules&)>& edit) {
  style::Rules children = rule_->children();
  edit(children);
  replace_with(rule_->with_children(std::move(children)));
}

js::Value CssRuleList::indexed_item(std::size_t index) {
  CssRule* rule = parent_.rule_at(index);
  return rule == nullptr ? js::Value() : js::Value::of(rule);
}

}  // namespace bulkhead::web
