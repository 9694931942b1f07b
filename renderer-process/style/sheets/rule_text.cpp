#include "renderer-process/style/sheets/rule_text.h"

#include <fmt/format.h>

#include "renderer-process/style/selectors/selector_text.h"
#include "renderer-process/style/sheets/condition_text.h"
#include "renderer-process/style/sheets/preludes.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {

std::string prelude_text(const Rule& rule, const Enclosure& enclosure) {
  const std::vector<Token> prelude = rule.prelude();
  switch (rule.kind()) {
    case Rule::Kind::style:
      return selector_text(enclosure.selector.empty() ? prelude : with_explicit_parent(prelude),
                           enclosure.namespaces);
    case Rule::Kind::media:
      return media_text(prelude);
    case Rule::Kind::container:
      return ContainerPrelude::parse(prelude)->text();
    case Rule::Kind::layer_block:
    case Rule::Kind::layer_statement:
      return fmt::format("{}", fmt::join(*parse_layer_names(prelude), ", "));
    case Rule::Kind::import:
      return ImportPrelude::parse(prelude)->text();
    case Rule::Kind::namespace_:
      return NamespacePrelude::parse(prelude)->text();
    case Rule::Kind::keyframes:
      return keyframes_name_text(rule.name());
    case Rule::Kind::keyframe:
      return offsets_text(*parse_offsets(prelude));
    case Rule::Kind::page:
      return *parse_page_selector(prelude);
    case Rule::Kind::property:
      return css_identifier(rule.name());
    default:
      return spelling_of(prelude);
  }
}

std::string rule_text(const Rule& rule, const Enclosure& enclosure) {
  const Rule::Kind kind = rule.kind();
  std::string body = rule.declarations().text();
  if (kind == Rule::Kind::nested_declarations) return body;

  std::string head(at_keyword_of(kind));
  const std::string prelude = prelude_text(rule, enclosure);
  if (!head.empty() && (!prelude.empty() || kind == Rule::Kind::media)) head += ' ';
  head += prelude;
  if (!has_block(kind)) return head + ';';
  const bool is_grouping = kind == Rule::Kind::media || kind == Rule::Kind::supports ||
                           kind == Rule::Kind::container || kind == Rule::Kind::layer_block ||
                           kind == Rule::Kind::keyframes;
  if (!is_grouping && rule.children().empty())
    return fmt::format("{} {{ {}{}}}", head, body, body.empty() ? "" : " ");

  if (!body.empty()) body.insert(0, "\n  ");
  const Enclosure inside = enclosure.within(rule);
  for (const RuleRef& child : rule.children()) {
    if (const std::string text = rule_text(*child, inside); !text.empty()) body += "\n  " + text;
  }
  return fmt::format("{} {{{}{}\n}}", head, kind == Rule::Kind::keyframes ? " " : "", body);
}

}  // namespace bulkhead::style
