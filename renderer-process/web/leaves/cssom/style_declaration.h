// CSSStyleDeclaration: https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface. A subclass says
// where the declarations are: in an attribute, in a rule or in a computed style.
#pragma once

#include <functional>
#include <string>

#include "renderer-process/js/cell.h"
#include "renderer-process/style/properties/declaration_block.h"

namespace bulkhead::web {

class StyleDeclaration : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("CSSStyleDeclaration", nullptr)

  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  std::size_t length() override { return block().declarations().size(); }
  virtual std::string name_at(std::size_t index) {
    return std::string(index < length() ? block().declarations()[index].name() : "");
  }
  virtual std::string value_of(const std::string& name) { return block().value_of(name); }

  virtual js::Cell* parent_rule() { return nullptr; }

  std::string text() { return block().text(); }
  void set_text(std::string_view css);
  std::string priority_of(const std::string& name) { return block().is_important(name) ? "important" : ""; }
  void set_property(std::string_view name, std::string_view value, std::string_view priority);
  std::string remove_property(const std::string& name);

 protected:
  using Edit = std::function<bool(style::DeclarationBlock&)>;  // False if it has changed nothing.

  virtual const style::DeclarationBlock& block() = 0;
  virtual void edit_block(const Edit& edit) = 0;

 private:
  js::Value indexed_item(std::size_t index) override;
};

}  // namespace bulkhead::web
