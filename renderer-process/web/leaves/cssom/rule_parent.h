// What a style sheet and a rule have in common for scripts: a list of rules, and perhaps of media.
// https://drafts.csswg.org/cssom/#css-object-model
//
// A style::Rule never changes, since other documents may share it. An edit makes a changed copy of the rule,
// and of each rule around it, and puts the outermost copy into this document's own list for the sheet.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>

#include "renderer-process/js/cell.h"
#include "renderer-process/style/sheets/sheet_parser.h"

namespace bulkhead::web {

class CssRule;
class CssStyleSheet;

class RuleParent : public js::Cell {
 public:
  void trace(js::Tracer& tracer) const override;

  virtual const style::Rules& rules() const = 0;
  virtual CssStyleSheet* sheet() = 0;  // Null for a rule that has been deleted.
  virtual style::Enclosure enclosure_of_rules() const = 0;

  js::Cell* rule_list();
  CssRule* rule_at(std::size_t index);  // Null beyond the last.
  unsigned insert_rule(const std::string& css, std::optional<unsigned> index);
  void delete_rule(unsigned index);

  js::Cell* media_list();
  virtual std::vector<style::Token> media() const = 0;
  virtual void set_media(const std::string& queries) = 0;

 protected:
  friend class CssRule;

  virtual const style::SheetContext& context() const = 0;
  virtual void edit_rules(const std::function<void(style::Rules&)>& edit) = 0;

  // These throw if the rule may not come or go there.
  virtual void add_rule(std::size_t index, const style::RuleRef& rule) = 0;
  virtual void will_delete(const style::RuleRef& /*rule*/) {}

  virtual void replace_rule(const style::RuleRef& old_rule, const style::RuleRef& new_rule);
  void detach_rule_objects();

 private:
  CssRule* move_rule_object(const style::Rule& from, const style::Rule& to);

  js::Cell* rule_list_ = nullptr;
  js::Cell* media_list_ = nullptr;
  std::unordered_map<const style::Rule*, CssRule*> rule_objects_;  // Those that scripts have asked for.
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
