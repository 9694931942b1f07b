#include "renderer-process/style/sheets/sheet_parser.h"

#include "common/text.h"
#include "renderer-process/style/properties/registered_properties.h"
#include "renderer-process/style/selectors/selector_parser.h"
#include "renderer-process/style/sheets/preludes.h"
#include "renderer-process/style/syntax/scanner.h"

namespace bulkhead::style {
namespace {

using RuleKind = Rule::Kind;

// A nested rule may name its parent many times, which would otherwise multiply without bound.
constexpr std::size_t kLongestNestedSelector = 64 << 10;

bool is_parent_selector(const Token& token) {
  return token.is_delimiter('&');
}

// It takes the bytes that it adds from `budget`, and is false if they run out.
bool replace_parent_selectors(std::span<Token> tokens, const std::string& replacement, std::size_t& budget) {
  for (Token& token : tokens) {
    if (!replace_parent_selectors(token.children, replacement, budget)) return false;
    if (!is_parent_selector(token)) continue;
    if (replacement.size() > budget) return false;
    budget -= replacement.size();
    token.spelling = replacement;
  }
  return true;
}

// https://drafts.csswg.org/css-nesting/#nest-selector. Empty if it is too long.
std::string unnest(Tokens selectors, std::string_view parent) {
  std::vector<Token> tokens = with_explicit_parent(selectors);
  std::size_t budget = kLongestNestedSelector;
  return replace_parent_selectors(tokens, ":is(" + std::string(parent) + ')', budget) ? spelling_of(tokens)
                                                                                      : "";
}

void declare_namespace(const Rule& rule, Namespaces& namespaces) {
  const NamespacePrelude declared = *NamespacePrelude::parse(rule.prelude());
  namespaces[declared.prefix] = declared.uri;
}

std::optional<RuleKind> kind_of_at_rule(const std::string& keyword, bool with_block) {
  if (keyword == "@-webkit-keyframes" && with_block) return RuleKind::keyframes;
  for (auto at = static_cast<std::uint8_t>(RuleKind::media); at <= static_cast<std::uint8_t>(RuleKind::last);
       ++at) {
    const auto kind = static_cast<RuleKind>(at);
    if (at_keyword_of(kind) == keyword && has_block(kind) == with_block) return kind;
  }
  return std::nullopt;
}

bool is_valid_prelude(RuleKind kind, Tokens prelude) {
  switch (kind) {
    case RuleKind::supports:
      return !prelude.empty();
    case RuleKind::container:
      return ContainerPrelude::parse(prelude).has_value();
    case RuleKind::layer_block:
      return parse_layer_names(prelude) && split_at(prelude, ',').size() == 1;
    case RuleKind::layer_statement:
      return parse_layer_names(prelude) && !prelude.empty();
    case RuleKind::import:
      return ImportPrelude::parse(prelude).has_value();
    case RuleKind::namespace_:
      return NamespacePrelude::parse(prelude).has_value();
    case RuleKind::keyframes:
      return parse_keyframes_name(prelude).has_value();
    case RuleKind::font_face:
      return prelude.empty();
    case RuleKind::page:
      return parse_page_selector(prelude).has_value();
    case RuleKind::property:
      return prelude.size() == 1 && prelude[0].kind == Token::Kind::identifier &&
             is_custom_property(prelude[0].text);
    default:
      return true;
  }
}

// The declarations that come before the first nested rule.
std::string_view leading_declarations(std::string_view block) {
  Scanner scanner(block, Scanner::Contents::declarations_and_rules);
  while (const std::optional<Statement> statement = scanner.next()) {
    if (!statement->is_declaration()) return {block.begin(), statement->prelude.begin()};
  }
  return block;
}

class SheetParser {
 public:
  SheetParser(Ref<const SheetSource> source, Namespaces namespaces)
      : source_(std::move(source)), namespaces_(std::move(namespaces)) {}

  Rules parse_sheet() {
    Rules rules;
    Scanner scanner(source_->text, Scanner::Contents::sheet);
    while (const std::optional<Statement> statement = scanner.next()) {
      RuleRef rule = parse_statement(*statement, {});
      if (!rule || (!rules.empty() && !may_follow(rules.back()->kind(), rule->kind()))) continue;
      if (rule->kind() == RuleKind::layer_statement && !rules.empty())
        is_past_imports_ |= rules.back()->kind() != RuleKind::layer_statement;
      if (is_past_imports_ && is_sheet_header(rule->kind())) continue;
      if (rule->kind() == RuleKind::namespace_) declare_namespace(*rule, namespaces_);
      rules.push_back(std::move(rule));
    }
    rules.shrink_to_fit();
    return rules;
  }

  RuleRef parse_only_rule(const Enclosure& enclosure) {
    const Nesting nesting{enclosure.depth, enclosure.selector};
    Scanner scanner(source_->text, contents_of(nesting));
    const std::optional<Statement> statement = scanner.next();
    if (!statement) return nullptr;
    if (statement->is_declaration() && !nesting.selector.empty()) {
      const Rules rules = parse_contents(source_->text, nesting);
      return rules.size() == 1 && !rules[0]->declarations().declarations().empty() ? rules[0] : nullptr;
    }
    if (scanner.next()) return nullptr;
    return enclosure.is_keyframes ? parse_keyframe(*statement) : parse_statement(*statement, nesting);
  }

 private:
  // Where a block's contents are.
  struct Nesting {
    std::size_t depth = 0;
    std::string_view selector;  // Of the nearest style rule around them. Empty if there is none.
  };

  static Scanner::Contents contents_of(const Nesting& nesting) {
    return nesting.selector.empty() ? Scanner::Contents::rules : Scanner::Contents::declarations_and_rules;
  }

  RuleRef parse_statement(const Statement& statement, const Nesting& nesting) {
    if (statement.is_declaration() || nesting.depth > kDeepestBrackets) return nullptr;
    return statement.is_at_rule() ? parse_at_rule(statement, nesting) : parse_style_rule(statement, nesting);
  }

  Rules parse_contents(std::string_view css, const Nesting& nesting) {
    Rules rules;
    Scanner scanner(css, contents_of(nesting));
    std::string_view declarations;  // The run of them since the last rule.
    const auto end_declarations = [&] {
      if (declarations.empty()) return;
      rules.push_back(make_ref<Rule>(RuleKind::nested_declarations, source_, "",
                                     std::exchange(declarations, {}),
                                     *parse_selectors(nesting.selector, namespaces_)));
    };
    while (const std::optional<Statement> statement = scanner.next()) {
      if (statement->is_declaration()) {
        if (nesting.selector.empty()) continue;
        declarations = {(declarations.empty() ? statement->prelude : declarations).begin(),
                        statement->prelude.end()};
        continue;
      }
      end_declarations();
      RuleRef rule = parse_statement(*statement, nesting);
      if (rule && !is_sheet_header(rule->kind())) rules.push_back(std::move(rule));
    }
    end_declarations();
    return rules;
  }

  RuleRef parse_style_rule(const Statement& statement, const Nesting& nesting) {
    const std::string unnested =
        nesting.selector.empty() ? "" : unnest(tokenize(statement.prelude), nesting.selector);
    const std::string_view selector = nesting.selector.empty() ? statement.prelude : unnested;
    std::optional<SelectorList> selectors = parse_selectors(selector, namespaces_);
    if (!selectors) return nullptr;
    const std::string_view block = *statement.block;
    const std::string_view own =
        block.find('{') == std::string_view::npos ? block : leading_declarations(block);
    return make_ref<Rule>(RuleKind::style, source_, statement.prelude, own, std::move(*selectors),
                          parse_contents(block.substr(own.size()), {nesting.depth + 1, selector}));
  }

  RuleRef parse_at_rule(const Statement& statement, const Nesting& nesting) {
    const std::vector<Token> tokens = tokenize(statement.prelude);
    if (tokens[0].kind != Token::Kind::at_keyword) return nullptr;
    const std::optional<RuleKind> kind =
        kind_of_at_rule('@' + to_ascii_lower(tokens[0].text), statement.block.has_value());
    if (!kind || !is_valid_prelude(*kind, Tokens(tokens).subspan(1))) return nullptr;
    const auto make = [&](std::string_view declarations, Rules children) {
      return make_ref<Rule>(*kind, source_, statement.prelude, declarations, SelectorList(),
                            std::move(children));
    };
    if (!statement.block) return make("", {});
    if (kind == RuleKind::keyframes) return make("", parse_keyframes(*statement.block));
    if (kind != RuleKind::font_face && kind != RuleKind::page && kind != RuleKind::property)
      return make("", parse_contents(*statement.block, {nesting.depth + 1, nesting.selector}));
    RuleRef rule = make(*statement.block, {});
    return kind == RuleKind::property && !PropertyRegistration::of_rule(rule->declarations()) ? nullptr
                                                                                              : rule;
  }

  RuleRef parse_keyframe(const Statement& statement) {
    if (!statement.block || !parse_offsets(tokenize(statement.prelude))) return nullptr;
    return make_ref<Rule>(RuleKind::keyframe, source_, statement.prelude, *statement.block);
  }

  Rules parse_keyframes(std::string_view css) {
    Rules keyframes;
    Scanner scanner(css, Scanner::Contents::rules);
    while (const std::optional<Statement> statement = scanner.next()) {
      if (RuleRef keyframe = parse_keyframe(*statement)) keyframes.push_back(std::move(keyframe));
    }
    return keyframes;
  }

  Ref<const SheetSource> source_;
  Namespaces namespaces_;
  bool is_past_imports_ = false;  // An @layer statement has followed a rule of another kind.
};

// Copies of nested rules, for a parent whose selectors have changed. Nothing if one would be too long.
std::optional<Rules> nested_anew(const Rules& rules, const Enclosure& enclosure) {
  Rules copies;
  for (const RuleRef& rule : rules) {
    const Enclosure inside = enclosure.within(*rule);
    std::optional<SelectorList> selectors =
        rule->selectors().empty() ? SelectorList() : parse_selectors(inside.selector, inside.namespaces);
    std::optional<Rules> children = selectors ? nested_anew(rule->children(), inside) : std::nullopt;
    if (!children) return std::nullopt;
    copies.push_back(rule->with_selectors(std::move(*selectors), std::move(*children)));
  }
  return copies;
}

}  // namespace

Enclosure Enclosure::of_sheet(const Rules& rules) {
  Enclosure enclosure;
  for (const RuleRef& rule : rules) {
    if (!is_sheet_header(rule->kind()) && rule->kind() != RuleKind::layer_statement) break;
    if (rule->kind() == RuleKind::namespace_) declare_namespace(*rule, enclosure.namespaces);
  }
  return enclosure;
}

Enclosure Enclosure::within(const Rule& rule) const {
  Enclosure inside{namespaces, selector, depth + 1, rule.kind() == RuleKind::keyframes};
  if (rule.kind() == RuleKind::style)
    inside.selector = selector.empty() ? spelling_of(rule.prelude()) : unnest(rule.prelude(), selector);
  return inside;
}

Rules parse_rules(const Ref<const SheetSource>& source) {
  return SheetParser(source, {}).parse_sheet();
}

RuleRef parse_rule(std::string css, SheetContext context, const Enclosure& enclosure) {
  return SheetParser(make_ref<SheetSource>(std::move(css), std::move(context)), enclosure.namespaces)
      .parse_only_rule(enclosure);
}

RuleRef with_prelude(const Rule& rule, std::string_view prelude, const Enclosure& enclosure) {
  const std::vector<Token> tokens = tokenize(prelude);
  const auto ends_prelude = [](const Token& token) { return token.is_block('{') || token.is_delimiter(';'); };
  if (std::ranges::any_of(tokens, ends_prelude)) return nullptr;
  const std::string css = std::string(at_keyword_of(rule.kind())) + ' ' + spelling_of(tokens) +
                          (has_block(rule.kind()) ? "{}" : ";");
  const RuleRef head = parse_rule(css, rule.context(), enclosure);
  if (!head || head->kind() != rule.kind()) return nullptr;
  std::optional<Rules> children = rule.kind() == RuleKind::style
                                      ? nested_anew(rule.children(), enclosure.within(*head))
                                      : rule.children();
  return children ? head->with_children(std::move(*children))->with_declarations(rule.declarations())
                  : nullptr;
}

std::vector<Token> with_explicit_parent(Tokens selectors) {
  std::vector<Token> tokens;
  for (const Tokens selector : split_at(selectors, ',')) {
    if (selector.empty()) return {};
    if (!tokens.empty()) tokens.push_back(tokenize(",")[0]);
    const bool starts_with_combinator =
        selector[0].is_delimiter('>') || selector[0].is_delimiter('+') || selector[0].is_delimiter('~');
    const bool is_implied = starts_with_combinator || !contains_token(selector, is_parent_selector);
    if (is_implied) tokens.push_back(tokenize("&")[0]);
    tokens.insert(tokens.end(), selector.begin(), selector.end())->follows_space = is_implied;
  }
  return tokens;
}

}  // namespace bulkhead::style
