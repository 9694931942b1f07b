#include "renderer-process/web/leaves/cssom/rule_parent.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/js/realm.h"
#include "renderer-process/web/leaves/cssom/css_rule.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {

void RuleParent::trace(js::Tracer& tracer) const {
  tracer(rule_list_);
  tracer(media_list_);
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
  const js::RealmScope realm(*this);
  return &js::lazily(rule_objects_[rule.get()], *this, rule);
}

// https://drafts.csswg.org/cssom/#insert-a-css-rule
unsigned RuleParent::insert_rule(const std::string& css, std::optional<unsigned> index) {
  const unsigned place = index.value_or(0);
  if (place > rules().size()) throw js::dom_exception("IndexSizeError", "there is no such place for a rule");
  const style::RuleRef rule = style::parse_rule(css, context(), enclosure_of_rules());
  if (!rule)
    throw js::dom_exception("SyntaxError", "that is not one valid rule: " + shorten(css, kLongestShownUrl));
  add_rule(place, rule);
  return place;
}

void RuleParent::delete_rule(unsigned index) {
  if (index >= rules().size()) throw js::dom_exception("IndexSizeError", "there is no such rule");
  will_delete(rules()[index]);
  if (const auto entry = rule_objects_.extract(rules()[index].get())) entry.mapped()->parent_ = nullptr;
  edit_rules([&](style::Rules& list) { list.erase(list.begin() + index); });
}

void RuleParent::replace_rule(const style::RuleRef& old_rule, const style::RuleRef& new_rule) {
  move_rule_object(*old_rule, *new_rule);
  // From the end, where libraries add a rule and then fill it in.
  edit_rules([&](style::Rules& list) { *std::find(list.rbegin(), list.rend(), old_rule) = new_rule; });
}

// Null if no script has asked for that rule's object.
CssRule* RuleParent::move_rule_object(const style::Rule& from, const style::Rule& to) {
  auto entry = rule_objects_.extract(&from);
  if (!entry) return nullptr;
  entry.key() = &to;
  return rule_objects_.insert(std::move(entry)).position->second;
}

void RuleParent::detach_rule_objects() {
  for (const auto& [rule, object] : std::exchange(rule_objects_, {})) {
    object->parent_ = nullptr;
  }
}

js::Value CssRuleList::indexed_item(std::size_t index) {
  CssRule* rule = parent_.rule_at(index);
  return rule == nullptr ? js::Value() : js::Value::of(rule);
}

}  // namespace bulkhead::web
