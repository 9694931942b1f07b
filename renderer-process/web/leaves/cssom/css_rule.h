// A rule of any kind, for scripts: https://drafts.csswg.org/cssom/#css-rules. Its kind decides its interface.
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/web/leaves/cssom/rule_parent.h"

namespace bulkhead::web {

class CssRule final : public RuleParent, public js::ExoticBehaviour {
 public:
  static inline js::Interface own_interface{"CSSRule", nullptr};

  CssRule(RuleParent& parent, style::RuleRef rule) : parent_(&parent), rule_(std::move(rule)) {}

  const js::Interface& interface() const override;  // In css_rule_bindings.cpp.
  void trace(js::Tracer& tracer) const override;

  // An @keyframes rule is also a list of its keyframes.
  js::ExoticBehaviour* exotic_behaviour() override;
  std::size_t length() override { return rules().size(); }
  js::Value indexed_item(std::size_t index) override;

  const style::Rules& rules() const override { return rule_->children(); }
  CssStyleSheet* sheet() override { return parent_ == nullptr ? nullptr : parent_->sheet(); }
  style::Enclosure enclosure_of_rules() const override { return enclosure().within(*rule_); }
  std::vector<style::Token> media() const override;
  void set_media(const std::string& queries) override;

  const style::RuleRef& rule() const { return rule_; }
  CssRule* parent_rule() const { return js::as<CssRule>(parent_); }
  std::string text() const;
  std::string prelude_text() const;
  bool set_prelude(std::string_view prelude);  // False, with nothing changed, if it is invalid.
  void replace_with(style::RuleRef changed);

  js::Cell* style_declaration();
  void append_keyframe(const std::string& css);
  CssStyleSheet* imported_sheet();  // Null until it has arrived.

 private:
  friend class RuleParent;

  const style::SheetContext& context() const override { return rule_->context(); }
  void edit_rules(const std::function<void(style::Rules&)>& edit) override;
  void add_rule(std::size_t index, const style::RuleRef& rule) override;

  style::Enclosure enclosure() const;
  void follow_copied_children(const style::Rule& copy);

  RuleParent* parent_;
  style::RuleRef rule_;
  js::Cell* style_declaration_ = nullptr;
  CssStyleSheet* imported_sheet_ = nullptr;
};

}  // namespace bulkhead::web
