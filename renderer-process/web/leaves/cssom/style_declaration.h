// CSSStyleDeclaration: https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
// The standard gives it two accessors for each of hundreds of names. Here they are looked up when used, which
// costs a page nothing until then.
#pragma once

#include <map>
#include <string>

#include "renderer-process/js/cell.h"
#include "renderer-process/style/properties/declaration_block.h"

namespace bulkhead::web {

class StyleDeclaration : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("CSSStyleDeclaration", nullptr)

  void trace(js::Tracer& tracer) const override;
  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  std::size_t length() override { return block().declarations().size(); }
  virtual std::string name_at(std::size_t index) {
    return index < length() ? block().declarations()[index].name() : "";
  }
  virtual std::string value_of(const std::string& name) { return block().value_of(name); }

  std::string text() { return block().text(); }
  void set_text(const std::string& css);
  std::string priority_of(const std::string& name) { return block().is_important(name) ? "important" : ""; }
  void set_property(const std::string& name, const js::Value& value,
                    const std::optional<std::string>& priority);
  std::string remove_property(const std::string& name);

 protected:
  virtual style::DeclarationBlock& block() = 0;
  virtual void check_writable() const {}
  virtual void block_changed() = 0;

 private:
  bool has_writable_names() const override { return true; }
  js::Value named_item(const std::string& name) override;
  void set_named_item(const std::string& name, const js::Value& value) override;
  void delete_named_item(const std::string& name) override { others_.erase(name); }

  std::map<std::string, js::Traced>
      others_;  // What scripts have put on it under names that are not properties.
};

}  // namespace bulkhead::web
