// The declarations of a rule or of a `style` attribute:
// https://drafts.csswg.org/cssom/#css-declaration-blocks. Shorthands are taken apart as they are added, and
// what is invalid is left out. For the main thread.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer-process/dom/name.h"
#include "renderer-process/style/properties/shorthand.h"

namespace bulkhead::style {

// https://drafts.csswg.org/css-values/#common-keywords
enum class CssWideKeyword : std::uint8_t { none, initial, inherit, unset, revert };

CssWideKeyword css_wide_keyword(Tokens value);

// https://drafts.csswg.org/css-fonts/#font-face-rule
inline constexpr std::string_view kFontFaceDescriptors =
    "ascent-override descent-override font-display font-family font-feature-settings font-stretch font-style "
    "font-variant font-variation-settings font-weight line-gap-override size-adjust src unicode-range";

struct Declaration {
  std::string_view name() const;

  // The longhand that it sets on an element whose text runs that way.
  PropertyId target(Direction direction) const {
    return is_logical && direction == Direction::rtl ? mirror_of(id) : id;
  }

  PropertyId id = PropertyId::custom;
  bool is_logical = false;  // Such as `margin-inline-start`. Then `id` is what it sets in left-to-right text.
  bool is_important = false;
  bool has_variables = false;
  CssWideKeyword keyword = CssWideKeyword::none;
  dom::Name custom_name;  // Or that of an at-rule's descriptor.

  // Text is a small fraction of the size of tokens, and most values recur. Empty if a shorthand left it out.
  dom::Name value;
  mutable dom::Name serialized_value;  // Kept from the first time that a script's action needed it.

  // If `value` is that of a whole shorthand, which cannot be taken apart until its variables are known.
  const Shorthand* waiting_shorthand = nullptr;
};

class DeclarationBlock {
 public:
  // What the declarations belong to, which decides the names that they may have.
  enum class Holder : std::uint8_t { element, keyframe, page, font_face, property_rule };

  DeclarationBlock() = default;

  // `base_url` is for its url()s. Without one, they are relative to the document.
  explicit DeclarationBlock(std::shared_ptr<const Url> base_url, bool is_in_quirks_mode,
                            Holder holder = Holder::element)
      : base_url_(std::move(base_url)), is_in_quirks_mode_(is_in_quirks_mode), holder_(holder) {}

  // Takes "name: value [!important]". False if it is no valid declaration.
  bool add(Tokens declaration);
  void add_all(std::string_view css);  // Nested rules are skipped.

  // As scripts use them. Any name may be a shorthand's.
  bool set(std::string_view name, Tokens value, bool is_important = false);
  bool remove(std::string_view name);
  std::string value_of(std::string_view name) const;
  bool is_important(std::string_view name) const;
  std::string text() const;
  void clear();

  const std::vector<Declaration>& declarations() const { return declarations_; }
  bool has(PropertyId longhand) const { return longhands_[index_of(longhand)]; }
  const Url* base_url() const { return base_url_.get(); }
  std::size_t bytes() const { return sizeof(*this) + declarations_.capacity() * sizeof(Declaration); }

 private:
  using Found = std::vector<const Declaration*>;

  std::vector<Declaration> expand(std::string_view name, Tokens value, bool is_important) const;
  bool is_descriptor(std::string_view name) const;
  bool admits(const Property& property) const;
  std::vector<Declaration>::iterator find_same_property(const Declaration& declaration);
  void append(Declaration declaration);
  Found find_longhands(std::span<const Property* const> longhands, bool is_logical) const;
  const Shorthand* shorthand_for(const Declaration& first, const std::vector<bool>& is_written,
                                 std::string& value) const;
  Found find_all(std::string_view name) const;

  std::vector<Declaration> declarations_;
  PropertySet longhands_;  // Those that are declared.
  std::shared_ptr<const Url> base_url_;
  bool is_in_quirks_mode_ = false;
  Holder holder_ = Holder::element;
};

}  // namespace bulkhead::style
