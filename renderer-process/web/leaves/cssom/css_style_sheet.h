// A style sheet, for scripts: https://drafts.csswg.org/cssom/#the-cssstylesheet-interface. It is that of an
// element or of an @import rule, or else a script has constructed it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer-process/web/leaves/cssom/rule_parent.h"
#include "renderer-process/web/page/rendering/sheet_owner.h"

namespace bulkhead::web {

class CssStyleSheet final : public RuleParent {
 public:
  static inline js::Interface base_interface{"StyleSheet", nullptr};
  BULKHEAD_INTERFACE("CSSStyleSheet", &base_interface)

  // Null if the element has no sheet, or not yet.
  static CssStyleSheet* of(SheetOwner& owner);

  explicit CssStyleSheet(SheetOwner& owner) : owner_(&owner), sheet_(owner.sheet()) {}
  CssStyleSheet(CssRule& import_rule, const style::StyleSheet::Import& import);
  CssStyleSheet(dom::Document& constructor_document, Url base_url);

  void trace(js::Tracer& tracer) const override;
  const style::Rules& rules() const override;  // It throws if they are another origin's.
  CssStyleSheet* sheet() override { return this; }
  style::Enclosure enclosure_of_rules() const override { return style::Enclosure::of_sheet(rules()); }
  std::vector<style::Token> media() const override;
  void set_media(const std::string& queries) override;

  const std::shared_ptr<OwnedSheet>& owned() const { return sheet_; }
  dom::Document* constructor_document() const {
    return constructor_document_;
  }  // Null unless it was constructed.
  SheetOwner* owner_node() const { return owner_ != nullptr && owner_->sheet() == sheet_ ? owner_ : nullptr; }
  CssRule* owner_rule() const { return import_rule_; }
  CssStyleSheet* parent_sheet() const;
  std::optional<std::string> href() const;
  std::optional<std::string> title() const;
  bool is_disabled() const { return sheet_->is_disabled; }
  void set_disabled(bool is_disabled);

  // https://drafts.csswg.org/cssom/#synchronously-replace-the-rules-of-a-cssstylesheet
  void replace(std::string css);

 private:
  const style::SheetContext& context() const override { return sheet_->contents->shared()->source().context; }
  void edit_rules(const std::function<void(style::Rules&)>& edit) override;
  void add_rule(std::size_t index, const style::RuleRef& rule) override;
  void will_delete(const style::RuleRef& rule) override;
  void replace_rule(const style::RuleRef& old_rule, const style::RuleRef& new_rule) override;

  const CssStyleSheet& outermost() const;
  void check_namespaces_may_change() const;
  void load_import(const style::RuleRef& rule) const;
  void report_change() const;

  // It has one of these three.
  SheetOwner* owner_ = nullptr;
  CssRule* import_rule_ = nullptr;
  dom::Document* constructor_document_ = nullptr;

  std::shared_ptr<OwnedSheet> sheet_;
};

}  // namespace bulkhead::web
