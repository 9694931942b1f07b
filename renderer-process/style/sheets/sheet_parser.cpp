#include "renderer-process/style/sheets/sheet_parser.h"

#include "common/text.h"
#include "renderer-process/style/selectors/selector_parser.h"
#include "renderer-process/style/syntax/scanner.h"

namespace bulkhead::style {
namespace {

// A nested rule may name its parent many times, which would otherwise multiply without bound.
constexpr std::size_t kLongestNestedSelector = 64 << 10;

// https://drafts.csswg.org/css-nesting/#nest-selector
std::string unnest(Tokens selectors, std::string_view parent) {
  const std::string parent_as_one = ":is(" + std::string(parent) + ')';
  std::string result;
  for (const Tokens selector : split_at(selectors, ',')) {
    if (!result.empty()) result += ',';
    const bool names_parent =
        contains_token(selector, [](const Token& token) { return token.is_delimiter('&'); });
    for (const char c : names_parent ? spelling_of(selector) : "& " + spelling_of(selector)) {
      result += c == '&' ? parent_as_one : std::string(1, c);
      if (result.size() > kLongestNestedSelector) return {};
    }
  }
  return result;
}

class SheetParser {
 public:
  explicit SheetParser(Ref<const SheetSource> source) : source_(std::move(source)) {}

  Rules parse() { return parse_contents(source_->text, {}); }

 private:
  using RuleKind = Rule::Kind;

  // Where a block's contents are.
  struct Nesting {
    std::size_t depth = 0;
    std::string_view selector;      // Of the nearest style rule around them. Empty if there is none.
    bool is_in_style_rule = false;  // Directly, so that any declarations are that rule's own.
  };

  Rules parse_contents(std::string_view css, const Nesting& nesting) {
    Rules rules;
    if (nesting.depth > kDeepestBrackets) return rules;
    Scanner scanner(css, !nesting.selector.empty() ? Scanner::Contents::declarations_and_rules
                         : nesting.depth > 0       ? Scanner::Contents::rules
                                                   : Scanner::Contents::sheet);
    std::string_view declarations;  // The run of them since the last rule.
    const auto end_declarations = [&] {
      if (declarations.empty()) return;
      rules.push_back(make_ref<Rule>(RuleKind::nested_declarations, source_, "",
                                     std::exchange(declarations, {}), *parse_selectors(nesting.selector)));
    };
    while (const std::optional<Statement> statement = scanner.next()) {
      if (statement->is_declaration()) {
        if (nesting.selector.empty() || nesting.is_in_style_rule) continue;
        declarations = {(declarations.empty() ? statement->prelude : declarations).begin(),
                        statement->prelude.end()};
        continue;
      }
      end_declarations();
      RuleRef rule = statement->is_at_rule() ? parse_at_rule(*statement, nesting)
                                             : parse_style_rule(*statement, nesting);
      if (!rule) continue;
      may_import_ &= rule->kind() == RuleKind::import || rule->kind() == RuleKind::layer_statement;
      rules.push_back(std::move(rule));
    }
    end_declarations();
    rules.shrink_to_fit();
    return rules;
  }

  RuleRef parse_style_rule(const Statement& statement, const Nesting& nesting) {
    const std::string unnested =
        nesting.selector.empty() ? "" : unnest(tokenize(statement.prelude), nesting.selector);
    const std::string_view selector = nesting.selector.empty() ? statement.prelude : unnested;
    std::optional<SelectorList> selectors = parse_selectors(selector);
    if (!selectors) return nullptr;
    const bool may_hold_rules = statement.block->find('{') != std::string_view::npos;
    return make_ref<Rule>(
        RuleKind::style, source_, statement.prelude, *statement.block, std::move(*selectors),
        may_hold_rules ? parse_contents(*statement.block, {nesting.depth + 1, selector, true}) : Rules());
  }

  RuleRef parse_at_rule(const Statement& statement, const Nesting& nesting) {
    const std::vector<Token> tokens = tokenize(statement.prelude);
    if (tokens[0].kind != Token::Kind::at_keyword) return nullptr;
    const std::string name = to_ascii_lower(tokens[0].text);
    const Tokens prelude = Tokens(tokens).subspan(1);
    const auto make = [&](RuleKind kind, Rules children = {}) {
      return make_ref<Rule>(kind, source_, statement.prelude, "", SelectorList(), std::move(children));
    };
    if (!statement.block) {
      if (name == "layer" && !prelude.empty()) return make(RuleKind::layer_statement);
      const bool is_import =
          name == "import" && may_import_ && nesting.depth == 0 && ImportPrelude::parse(prelude);
      return is_import ? make(RuleKind::import) : nullptr;
    }
    const auto contents = [&] {
      return parse_contents(*statement.block, {nesting.depth + 1, nesting.selector});
    };
    if (name == "media") return make(RuleKind::media, contents());
    if (name == "supports") return make(RuleKind::supports, contents());
    if (name == "layer" && split_at(prelude, ',').size() == 1) return make(RuleKind::layer_block, contents());
    if ((name == "keyframes" || name == "-webkit-keyframes") && prelude.size() == 1)
      return make(RuleKind::keyframes, parse_keyframes(*statement.block));
    if (name != "font-face" || !prelude.empty()) return nullptr;
    return make_ref<Rule>(RuleKind::font_face, source_, statement.prelude, *statement.block);
  }

  Rules parse_keyframes(std::string_view css) {
    Rules keyframes;
    Scanner scanner(css, Scanner::Contents::rules);
    while (const std::optional<Statement> statement = scanner.next()) {
      if (statement->block)
        keyframes.push_back(
            make_ref<Rule>(RuleKind::keyframe, source_, statement->prelude, *statement->block));
    }
    return keyframes;
  }

  Ref<const SheetSource> source_;
  bool may_import_ = true;  // Imports come before all other rules.
};

}  // namespace

Rules parse_rules(const Ref<const SheetSource>& source) {
  return SheetParser(source).parse();
}

}  // namespace bulkhead::style
