#include "renderer-process/style/sheets/rule.h"

#include "renderer-process/style/sheets/conditions.h"
#include "renderer-process/style/sheets/preludes.h"

namespace bulkhead::style {
namespace {

std::size_t live_sheet_bytes = 0;

bool has_condition(Rule::Kind kind) {
  return kind == Rule::Kind::media || kind == Rule::Kind::supports || kind == Rule::Kind::import;
}

DeclarationBlock::Holder holder_of(Rule::Kind kind) {
  using Holder = DeclarationBlock::Holder;
  switch (kind) {
    case Rule::Kind::keyframe:
      return Holder::keyframe;
    case Rule::Kind::font_face:
      return Holder::font_face;
    case Rule::Kind::page:
      return Holder::page;
    case Rule::Kind::property:
      return Holder::property_rule;
    default:
      return Holder::element;
  }
}

}  // namespace

std::string_view at_keyword_of(Rule::Kind kind) {
  constexpr std::string_view kKeywords[] = {"",           "",           "",       "@media",   "@supports",
                                            "@container", "@layer",     "@layer", "@import",  "@namespace",
                                            "@keyframes", "@font-face", "@page",  "@property"};
  static_assert(std::size(kKeywords) == static_cast<std::size_t>(Rule::Kind::last) + 1);
  return kKeywords[static_cast<std::size_t>(kind)];
}

bool SheetContext::operator==(const SheetContext& other) const {
  const bool has_same_base =
      base_url && other.base_url ? base_url->href() == other.base_url->href() : base_url == other.base_url;
  return has_same_base && is_in_quirks_mode == other.is_in_quirks_mode;
}

SheetSource::SheetSource(std::string css, SheetContext meaning)
    : text(std::move(css)), context(std::move(meaning)) {
  live_sheet_bytes += sizeof(*this) + text.capacity();
}

SheetSource::~SheetSource() {
  live_sheet_bytes -= sizeof(*this) + text.capacity();
}

Rule::Rule(Kind kind, Ref<const SheetSource> source, std::string_view prelude, std::string_view block,
           SelectorList selectors, Rules children)
    : kind_(kind),
      source_(std::move(source)),
      prelude_(slice_of(prelude)),
      block_(slice_of(block)),
      selectors_(std::move(selectors)) {
  children.shrink_to_fit();
  if (has_condition(kind) || !children.empty()) group_ = std::make_unique<Group>(Group{std::move(children)});
  live_sheet_bytes += bytes_without_declarations();
}

Rule::~Rule() {
  replace_declarations(nullptr);
  live_sheet_bytes -= bytes_without_declarations();
}

std::size_t Rule::bytes_in_process() {
  return live_sheet_bytes;
}

// It includes the reference to it in its parent's list.
std::size_t Rule::bytes_without_declarations() const {
  return sizeof(RuleRef) + sizeof(*this) + selectors_.heap_bytes() + (group_ ? sizeof(Group) : 0);
}

Rule::Slice Rule::slice_of(std::string_view text) const {
  if (text.empty()) return {0, 0};
  return {static_cast<std::uint32_t>(text.data() - source_->text.data()),
          static_cast<std::uint32_t>(text.size())};
}

std::string_view Rule::text_of(Slice slice) const {
  return std::string_view(source_->text).substr(slice.start, slice.size);
}

std::vector<Token> Rule::prelude() const {
  std::vector<Token> tokens = tokenize(text_of(prelude_));
  if (!at_keyword_of(kind_).empty()) tokens.erase(tokens.begin());
  return tokens;
}

const Rules& Rule::children() const {
  static const Rules none;
  return group_ ? group_->children : none;
}

const DeclarationBlock& Rule::declarations() const {
  if (!declarations_) {
    auto parsed =
        std::make_unique<DeclarationBlock>(context().base_url, context().is_in_quirks_mode, holder_of(kind_));
    parsed->add_all(text_of(block_));
    replace_declarations(std::move(parsed));
  }
  return *declarations_;
}

void Rule::replace_declarations(std::unique_ptr<DeclarationBlock> declarations) const {
  if (declarations_) live_sheet_bytes -= declarations_->bytes();
  declarations_ = std::move(declarations);
  if (declarations_) live_sheet_bytes += declarations_->bytes();
}

std::string Rule::name() const {
  return prelude()[0].text;
}

bool Rule::condition_holds(Size viewport) const {
  if (group_->tested_viewport == viewport) return group_->condition_held;
  group_->tested_viewport = viewport;
  if (kind_ == Kind::import) {
    const ImportPrelude import = *ImportPrelude::parse(prelude());
    group_->condition_held =
        (import.supports.empty() || is_supported(import.supports)) && media_matches(import.media, viewport);
  } else {
    group_->condition_held =
        kind_ == Kind::supports ? is_supported(prelude()) : media_matches(prelude(), viewport);
  }
  return group_->condition_held;
}

Ref<Rule> Rule::copy_with(SelectorList selectors, Rules children) const {
  return make_ref<Rule>(kind_, source_, text_of(prelude_), text_of(block_), std::move(selectors),
                        std::move(children));
}

void Rule::take_edits(DeclarationBlock declarations) {
  replace_declarations(std::make_unique<DeclarationBlock>(std::move(declarations)));
  has_edited_declarations_ = true;
}

RuleRef Rule::with_declarations(DeclarationBlock declarations) const {
  Ref<Rule> copy = copy_with(SelectorList(selectors_.parts()), children());
  copy->take_edits(std::move(declarations));
  return copy;
}

RuleRef Rule::with_children(Rules children) const {
  return with_selectors(SelectorList(selectors_.parts()), std::move(children));
}

RuleRef Rule::with_selectors(SelectorList selectors, Rules children) const {
  Ref<Rule> copy = copy_with(std::move(selectors), std::move(children));
  if (has_edited_declarations_) copy->take_edits(*declarations_);
  return copy;
}

void Rule::shed() const {
  if (!has_edited_declarations_) replace_declarations(nullptr);
}

}  // namespace bulkhead::style
