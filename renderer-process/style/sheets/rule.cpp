#include "renderer-process/style/sheets/rule.h"

#include <fmt/core.h>

#include "renderer-process/style/sheets/conditions.h"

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
    default:
      return Holder::element;
  }
}

std::string_view at_keyword_of(Rule::Kind kind) {
  switch (kind) {
    case Rule::Kind::media:
      return "@media";
    case Rule::Kind::supports:
      return "@supports";
    case Rule::Kind::layer_block:
    case Rule::Kind::layer_statement:
      return "@layer";
    case Rule::Kind::import:
      return "@import";
    case Rule::Kind::keyframes:
      return "@keyframes";
    case Rule::Kind::font_face:
      return "@font-face";
    default:
      return {};
  }
}

}  // namespace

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

std::optional<ImportPrelude> ImportPrelude::parse(Tokens prelude) {
  if (prelude.empty()) return std::nullopt;
  const std::optional<std::string> url =
      prelude[0].kind == Token::Kind::string ? prelude[0].text : url_in(prelude[0]);
  if (!url) return std::nullopt;
  ImportPrelude parsed{*url};
  Tokens rest = prelude.subspan(1);
  if (!rest.empty() && (rest[0].is_keyword("layer") || rest[0].is_function("layer"))) {
    parsed.layer = spelling_of(rest[0].children);
    rest = rest.subspan(1);
  }
  if (!rest.empty() && rest[0].is_function("supports")) {
    parsed.supports = tokenize('(' + spelling_of(rest[0].children) + ')');
    rest = rest.subspan(1);
  }
  parsed.media.assign(rest.begin(), rest.end());
  return parsed;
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

std::string Rule::keyframes_name() const {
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

Ref<Rule> Rule::copy_with(Rules children) const {
  return make_ref<Rule>(kind_, source_, text_of(prelude_), text_of(block_), SelectorList(selectors_.parts()),
                        std::move(children));
}

RuleRef Rule::with_declarations(DeclarationBlock declarations) const {
  const Ref<Rule> copy = copy_with(children());
  copy->replace_declarations(std::make_unique<DeclarationBlock>(std::move(declarations)));
  copy->has_edited_declarations_ = true;
  return copy;
}

RuleRef Rule::with_children(Rules children) const {
  const Ref<Rule> copy = copy_with(std::move(children));
  return has_edited_declarations_ ? copy->with_declarations(*declarations_) : RuleRef(copy);
}

void Rule::shed() const {
  if (!has_edited_declarations_) replace_declarations(nullptr);
}

std::string Rule::text() const {
  std::string head(at_keyword_of(kind_));
  if (const std::string rest = spelling_of(prelude()); !rest.empty())
    head += (head.empty() ? "" : " ") + rest;
  if (kind_ == Kind::import || kind_ == Kind::layer_statement) return head + ';';
  std::string body = declarations().text();
  if (kind_ == Kind::nested_declarations) return body;
  if (children().empty()) return fmt::format("{} {{ {}{}}}", head, body, body.empty() ? "" : " ");
  if (!body.empty()) body.insert(0, "\n  ");
  for (const RuleRef& child : children()) {
    body += "\n  " + child->text();
  }
  return fmt::format("{} {{{}\n}}", head, body);
}

}  // namespace bulkhead::style
