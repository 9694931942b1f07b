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

// https://drafts.csswg.org/css-cascade/#at-import
struct ImportPrelude {
  static std::optional<ImportPrelude> parse(Tokens prelude);

  std::string url;
  std::optional<std::string> layer;  // Empty for an anonymous layer.
  std::vector<Token> supports;
  std::vector<Token> media;
};

class Rule : public MainThreadRefCounted<Rule> {
 public:
  enum class Kind : std::uint8_t {
    style,
    nested_declarations,  // Those directly in a conditional rule that is itself in a style rule.
    media,
    supports,
    layer_block,
    layer_statement,
    import,
    keyframes,
    keyframe,
    font_face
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

  std::string keyframes_name() const;

  // Of an @media, @supports or @import rule.
  bool condition_holds(Size viewport) const;

  RuleRef with_declarations(DeclarationBlock declarations) const;
  RuleRef with_children(Rules children) const;

  // Frees the declarations, if they can be parsed again.
  void shed() const;

  // https://drafts.csswg.org/cssom/#serialize-a-css-rule
  std::string text() const;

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
  Ref<Rule> copy_with(Rules children) const;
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

}  // namespace bulkhead::style
