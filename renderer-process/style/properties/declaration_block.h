// The declarations of a rule or of a `style` attribute:
// https://drafts.csswg.org/cssom/#css-declaration-blocks Shorthands are taken apart as they are added, and
// what is invalid is left out. For the main thread.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer-process/style/properties/shorthand.h"

namespace bulkhead::style {

struct Declaration {
  const std::string& name() const { return id == PropertyId::custom ? custom_name : property_of(id).name; }

  PropertyId id = PropertyId::custom;
  bool is_important = false;
  bool has_variables = false;
  std::string custom_name;
  std::shared_ptr<const std::vector<Token>> value;  // Empty if a shorthand left it out.

  // If `value` is that of a whole shorthand, which cannot be taken apart until its variables are known.
  const Shorthand* waiting_shorthand = nullptr;
};

// Whether it is `inherit`, `initial`, `unset` or `revert`.
bool is_universal_keyword(Tokens value);

class DeclarationBlock {
 public:
  DeclarationBlock() = default;

  // `base_url` is for its url()s. Without one, they are relative to the document.
  explicit DeclarationBlock(std::shared_ptr<const Url> base_url, bool is_in_quirks_mode)
      : base_url_(std::move(base_url)), is_in_quirks_mode_(is_in_quirks_mode) {}

  // Takes "name: value [!important]". False if it is no valid declaration.
  bool add(Tokens declaration);
  void add_all(std::string_view css);

  // As scripts use them. Any name may be a shorthand's.
  bool set(std::string_view name, Tokens value, bool is_important = false);
  bool remove(std::string_view name);
  std::string value_of(std::string_view name) const;
  bool is_important(std::string_view name) const;
  std::string text() const;
  void clear() { declarations_.clear(); }

  const std::vector<Declaration>& declarations() const { return declarations_; }
  const Url* base_url() const { return base_url_.get(); }

 private:
  std::vector<Declaration> expand(std::string_view name, Tokens value, bool is_important) const;
  std::vector<const Declaration*> find_all(std::string_view name) const;

  std::vector<Declaration> declarations_;
  std::shared_ptr<const Url> base_url_;
  bool is_in_quirks_mode_ = false;
};

}  // namespace bulkhead::style
