// The objects by which scripts read and change a style sheet:
// https://drafts.csswg.org/cssom/#css-object-model A style::Rule never changes, since other documents may
// share it. An edit makes a changed copy of the rule, and of each rule around it, and puts the outermost copy
// into this document's own list for the sheet.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "renderer-process/js/cell.h"
#include "renderer-process/web/page/rendering/sheet_owner.h"

namespace bulkhead::web {

class CssRule;
class CssStyleSheet;

// A sheet, or a rule that may hold others.
class RuleParent : public js::Cell {
 public:
  void trace(js::Tracer& tracer) const override;

  virtual const style::Rules& rules() const = 0;
  virtual CssStyleSheet* sheet() = 0;  // Null for a rule that has been deleted.

  js::Cell* rule_list();
  CssRule* rule_at(std::size_t index);  // Null beyond the last.
  unsigned insert_rule(const std::string& css, std::optional<unsigned> index);
  void delete_rule(unsigned index);

 protected:
  friend class CssRule;

  virtual const style::SheetContext& context() const = 0;
  virtual void edit_rules(const std::function<void(style::Rules&)>& edit) = 0;

 private:
  void replace_rule(const style::RuleRef& old_rule, const style::RuleRef& new_rule);

  js::Cell* rule_list_ = nullptr;
  std::unordered_map<const style::Rule*, CssRule*> rule_objects_;  // Those that scripts have asked for.
};

class CssStyleSheet final : public RuleParent {
 public:
  BULKHEAD_INTERFACE("CSSStyleSheet", nullptr)

  // Null if the element has no sheet, or not yet.
  static CssStyleSheet* of(SheetOwner& owner);

  explicit CssStyleSheet(SheetOwner& owner) : owner_(owner), sheet_(owner.sheet()) {}

  void trace(js::Tracer& tracer) const override;
  const style::Rules& rules() const override;  // It throws if they are another origin's.
  CssStyleSheet* sheet() override { return this; }

  dom::Element* owner_node() const { return owner_.sheet() == sheet_ ? &owner_ : nullptr; }
  std::optional<std::string> href() const;
  bool is_disabled() const { return sheet_->is_disabled; }
  void set_disabled(bool is_disabled);

 private:
  const style::SheetContext& context() const override { return sheet_->contents->shared()->source().context; }
  void edit_rules(const std::function<void(style::Rules&)>& edit) override;
  void report_change() const;

  SheetOwner& owner_;
  std::shared_ptr<OwnedSheet> sheet_;
};

class CssRule final : public RuleParent {
 public:
  static inline js::Interface own_interface{"CSSRule", nullptr};
  static inline js::Interface style_interface{"CSSStyleRule", &own_interface};
  static inline js::Interface media_interface{"CSSMediaRule", &own_interface};

  CssRule(RuleParent& parent, style::RuleRef rule) : parent_(&parent), rule_(std::move(rule)) {}

  const js::Interface& interface() const override;
  void trace(js::Tracer& tracer) const override;
  const style::Rules& rules() const override { return rule_->children(); }
  CssStyleSheet* sheet() override { return parent_ == nullptr ? nullptr : parent_->sheet(); }

  const style::Rule& rule() const { return *rule_; }
  void replace_with(style::RuleRef changed);
  js::Cell* style_declaration();

 private:
  friend class RuleParent;

  const style::SheetContext& context() const override { return rule_->context(); }
  void edit_rules(const std::function<void(style::Rules&)>& edit) override;

  RuleParent* parent_;
  style::RuleRef rule_;
  js::Cell* style_declaration_ = nullptr;
};

class CssRuleList final : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("CSSRuleList", nullptr)

  explicit CssRuleList(RuleParent& parent) : parent_(parent) {}

  void trace(js::Tracer& tracer) const override { tracer(&parent_); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  std::size_t length() override { return parent_.rules().size(); }
  js::Value indexed_item(std::size_t index) override;

 private:
  RuleParent& parent_;
};

}  // namespace bulkhead::web
