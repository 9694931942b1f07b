#include "renderer-process/style/cascade/style_sheet.h"

#include <fmt/core.h>

#include "common/text.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

// A nested rule may name its parent many times, which would otherwise multiply without bound.
constexpr std::size_t kLongestNestedSelector = 64 << 10;

// https://drafts.csswg.org/css-nesting/#nest-selector
std::string unnest(Tokens selectors, const std::string& parent) {
  const std::string parent_as_one = ":is(" + parent + ')';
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
  explicit SheetParser(const SheetOrigin& origin) : origin_(origin) {}

  // `selector` is that of the style rule around these tokens, if there is one. Declarations are then allowed.
  void parse_contents(Tokens tokens, Rule& parent, const std::string& selector) {
    while (!tokens.empty()) {
      const bool ends_at_semicolon = !selector.empty() || tokens[0].kind == Token::Kind::at_keyword;
      const bool may_hold_braces = !selector.empty() && is_custom_property(tokens[0].text);
      const auto end = std::ranges::find_if(tokens, [&](const Token& token) {
        return token.is_block('{') ? !may_hold_braces : ends_at_semicolon && token.is_delimiter(';');
      });
      const Tokens prelude(tokens.begin(), end);
      const Token* block = end != tokens.end() && end->is_block('{') ? &*end : nullptr;
      tokens = {end == tokens.end() ? end : end + 1, tokens.end()};

      if (prelude.empty()) continue;
      if (prelude[0].kind == Token::Kind::at_keyword) {
        parse_at_rule(prelude, block, parent, selector);
      } else if (block != nullptr) {
        parse_style_rule(prelude, *block, parent, selector);
      } else if (!selector.empty()) {
        declarations_in(parent, selector).add(prelude);
      }
    }
  }

 private:
  Rule& add_rule(Rule& parent, Rule::Kind kind, Tokens prelude) {
    return *parent.children.emplace_back(std::make_shared<Rule>(
        Rule{.kind = kind,
             .prelude = spelling_of(prelude),
             .declarations = DeclarationBlock(origin_.base_url, origin_.is_in_quirks_mode)}));
  }

  // A conditional rule inside a style rule keeps its declarations in a rule with the same selector.
  DeclarationBlock& declarations_in(Rule& parent, const std::string& selector) {
    if (parent.kind == Rule::Kind::style) return parent.declarations;
    if (parent.children.empty() || !parent.children.back()->prelude.empty()) {
      add_rule(parent, Rule::Kind::style, {}).selectors = parse_selectors(selector).value_or(SelectorList());
    }
    return parent.children.back()->declarations;
  }

  void parse_style_rule(Tokens prelude, const Token& block, Rule& parent, const std::string& outer_selector) {
    const std::string selector =
        outer_selector.empty() ? spelling_of(prelude) : unnest(prelude, outer_selector);
    std::optional<SelectorList> selectors = parse_selectors(selector);
    if (!selectors) return;
    Rule& rule = add_rule(parent, Rule::Kind::style, prelude);
    rule.selectors = std::move(*selectors);
    parse_contents(block.children, rule, selector);
  }

  void parse_at_rule(Tokens whole_prelude, const Token* block, Rule& parent, const std::string& selector) {
    const std::string name = to_ascii_lower(whole_prelude[0].text);
    const Tokens prelude = whole_prelude.subspan(1);
    if (name == "layer") {
      for (const Tokens layer_name : split_at(prelude, ',')) {
        Rule& rule = add_rule(parent, Rule::Kind::layer, layer_name);
        rule.name = rule.prelude;
        if (block != nullptr) return parse_contents(block->children, rule, selector);
      }
    } else if (block == nullptr) {
      if (name == "import") parse_import(prelude, parent);
    } else if (name == "media" || name == "supports") {
      Rule& rule = add_rule(parent, name == "media" ? Rule::Kind::media : Rule::Kind::supports, prelude);
      rule.condition.assign(prelude.begin(), prelude.end());
      parse_contents(block->children, rule, selector);
    } else if ((name == "keyframes" || name == "-webkit-keyframes") && prelude.size() == 1) {
      Rule& rule = add_rule(parent, Rule::Kind::keyframes, prelude);
      rule.name = prelude[0].text;
      parse_keyframes(block->children, rule);
    } else if (name == "font-face") {
      add_rule(parent, Rule::Kind::font_face, {});
    }
  }

  // Imports come before all other rules.
  void parse_import(Tokens prelude, Rule& parent) {
    const auto may_precede = [](const auto& rule) {
      return rule->kind == Rule::Kind::import || rule->kind == Rule::Kind::layer;
    };
    if (prelude.empty() || !std::ranges::all_of(parent.children, may_precede)) return;
    const std::optional<std::string> url =
        prelude[0].kind == Token::Kind::string ? prelude[0].text : url_in(prelude[0]);
    if (!url) return;
    Rule& rule = add_rule(parent, Rule::Kind::import, prelude);
    rule.name = *url;
    const bool names_layer =
        prelude.size() > 1 && (prelude[1].is_keyword("layer") || prelude[1].is_function("layer"));
    rule.condition.assign(prelude.begin() + (names_layer ? 2 : 1), prelude.end());
  }

  void parse_keyframes(Tokens tokens, Rule& keyframes) {
    auto start = tokens.begin();
    for (auto at = start; at != tokens.end(); ++at) {
      if (!at->is_block('{')) continue;
      Rule& keyframe = add_rule(keyframes, Rule::Kind::keyframe, {start, at});
      keyframe.condition.assign(start, at);
      for (const Tokens declaration : split_at(at->children, ';')) {
        keyframe.declarations.add(declaration);
      }
      start = at + 1;
    }
  }

  const SheetOrigin& origin_;
};

}  // namespace

Rules parse_style_sheet(std::string_view css, const SheetOrigin& origin) {
  Rule sheet{.kind = Rule::Kind::import};
  SheetParser(origin).parse_contents(tokenize(css), sheet, "");
  return std::move(sheet.children);
}

std::string Rule::text() const {
  if (kind == Kind::import) return "@import " + prelude + ';';
  const char* at_keyword = kind == Kind::media       ? "@media "
                           : kind == Kind::supports  ? "@supports "
                           : kind == Kind::layer     ? "@layer "
                           : kind == Kind::keyframes ? "@keyframes "
                           : kind == Kind::font_face ? "@font-face"
                                                     : "";
  std::string body = declarations.text();
  if (children.empty())
    return fmt::format("{}{} {{ {}{}}}", at_keyword, prelude, body, body.empty() ? "" : " ");
  if (!body.empty()) body.insert(0, "\n  ");
  for (const auto& child : children) {
    body += "\n  " + child->text();
  }
  return fmt::format("{}{} {{{}\n}}", at_keyword, prelude, body);
}

}  // namespace bulkhead::style
