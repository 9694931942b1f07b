// One rule of a style sheet: https://drafts.csswg.org/css-syntax/#css-rule. For the main thread.
//
// A rule never changes, so documents share it. The CSSOM edits one by putting a changed copy in its place.
// It points into its sheet's text, and its declarations are parsed only if it ever matches an element.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer-process/style/properties/declaration_block.h"
#include "renderer-process/style/selectors/selector.h"

namespace bulkhead::style {

// What the meaning of a sheet's text depends on.
struct SheetContext {
  bool operator==(const SheetContext& other) const;

  std::shared_ptr<const Url> base_url;  // Null stands for the document's.
  bool is_in_quirks_mode = false;
};

struct SheetSource : MainThreadRefCounted<SheetSource> {
  SheetSource(std::string css, SheetContext meaning);
  ~SheetSource();

  const std::string text;
  const SheetContext context;
};

class Rule;
using RuleRef = Ref<const Rule>;
using Rules = std::vector<RuleRef>;

class Rule : public MainThreadRefCounted<Rule> {
 public:
  enum class Kind : std::uint8_t {
    style,
    nested_declarations,  // Those that follow a nested rule, or are directly in a nested at-rule.
    keyframe,
    media,  // The rest are at-rules.
    supports,
    container,
    layer_block,
    layer_statement,
    import,
    namespace_,
    keyframes,
    font_face,
    page,
    property,
    last = property
  };

  // `prelude` and `block` point into the source's text. An at-rule's prelude begins with its keyword.
  Rule(Kind kind, Ref<const SheetSource> source, std::string_view prelude, std::string_view block,
       SelectorList selectors = {}, Rules children = {});
  ~Rule();

  // The memory of all the rules and sheet texts in this process.
  static std::size_t bytes_in_process();

  Kind kind() const { return kind_; }
  const SheetContext& context() const { return source_->context; }
  std::vector<Token> prelude() const;  // The selectors, the condition or the name.
  const SelectorList& selectors() const { return selectors_; }
  const Rules& children() const;
  const DeclarationBlock& declarations() const;

  // Of an @keyframes or @property rule.
  std::string name() const;

  // Of an @media, @supports or @import rule.
  bool condition_holds(Size viewport) const;

  RuleRef with_declarations(DeclarationBlock declarations) const;
  RuleRef with_children(Rules children) const;
  RuleRef with_selectors(SelectorList selectors, Rules children) const;

  // Frees the declarations, if they can be parsed again.
  void shed() const;

 private:
  struct Slice {
    std::uint32_t start;
    std::uint32_t size;
  };

  // What an ordinary style rule does without.
  struct Group {
    Rules children;
    std::optional<Size> tested_viewport;
    bool condition_held = false;
  };

  Slice slice_of(std::string_view text) const;
  std::string_view text_of(Slice slice) const;
  Ref<Rule> copy_with(SelectorList selectors, Rules children) const;
  void take_edits(DeclarationBlock declarations);
  void replace_declarations(std::unique_ptr<DeclarationBlock> declarations) const;
  std::size_t bytes_without_declarations() const;

  Kind kind_;
  bool has_edited_declarations_ = false;
  Ref<const SheetSource> source_;
  Slice prelude_;
  Slice block_;
  SelectorList selectors_;
  mutable std::unique_ptr<DeclarationBlock> declarations_;
  std::unique_ptr<Group> group_;
};

// Such as "@media". Empty if it is no at-rule.
std::string_view at_keyword_of(Rule::Kind kind);

// An @import or @namespace, which only the start of a sheet may have.
constexpr bool is_sheet_header(Rule::Kind kind) {
  return kind == Rule::Kind::import || kind == Rule::Kind::namespace_;
}

constexpr bool has_block(Rule::Kind kind) {
  return !is_sheet_header(kind) && kind != Rule::Kind::layer_statement;
}

// Whether two rules may be neighbours in a sheet: @layer statements, imports, namespaces, and then the rest.
constexpr bool may_follow(Rule::Kind earlier, Rule::Kind later) {
  return !is_sheet_header(later) || earlier == later || earlier == Rule::Kind::import ||
         earlier == Rule::Kind::layer_statement;
}

}  // namespace bulkhead::style
