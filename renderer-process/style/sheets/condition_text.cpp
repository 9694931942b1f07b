#include "renderer-process/style/sheets/condition_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/text.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

std::string feature_text(Tokens feature) {
  std::string text;
  for (const Token& token : feature) {
    const bool is_attached =
        token.is_delimiter(':') || (token.is_delimiter('=') && (text.ends_with('<') || text.ends_with('>')));
    text += (text.empty() || is_attached ? "" : " ") + canonical_text({&token, 1});
  }
  return text;
}

std::optional<std::string> term_text(const Token& term) {
  if (term.kind == Token::Kind::function) return spelling_of({&term, 1});
  if (!term.is_block('(')) return std::nullopt;
  const std::optional<std::string> group = condition_text(term.children);
  return '(' + (group ? *group : feature_text(term.children)) + ')';
}

std::optional<std::string> query_text(Tokens query) {
  if (std::optional<std::string> condition = condition_text(query)) return condition;
  const bool has_modifier = !query.empty() && (query[0].is_keyword("not") || query[0].is_keyword("only"));
  const Tokens rest = query.subspan(has_modifier ? 1 : 0);
  if (rest.empty() || rest[0].kind != Token::Kind::identifier) return std::nullopt;
  const std::string type = to_ascii_lower(rest[0].text);
  if (std::ranges::count(split("not only and or layer"), type) > 0) return std::nullopt;
  std::string head = (has_modifier ? to_ascii_lower(query[0].text) + ' ' : "") + css_identifier(type);
  if (rest.size() == 1) return head;
  std::optional<std::string> condition =
      rest[1].is_keyword("and") ? condition_text(rest.subspan(2)) : std::nullopt;
  if (!condition || (rest.size() > 3 && rest[3].is_keyword("or"))) return std::nullopt;
  return head == "all" ? condition : head + " and " + *condition;
}

}  // namespace

std::optional<std::string> condition_text(Tokens condition) {
  if (condition.size() == 2 && condition[0].is_keyword("not")) {
    const std::optional<std::string> term = term_text(condition[1]);
    return term ? std::optional("not " + *term) : std::nullopt;
  }
  if (condition.size() % 2 == 0) return std::nullopt;
  const std::string conjunction = condition.size() > 1 && condition[1].is_keyword("or") ? "or" : "and";
  std::string text;
  for (std::size_t at = 0; at < condition.size(); at += 2) {
    const std::optional<std::string> term = term_text(condition[at]);
    if (!term || (at > 0 && !condition[at - 1].is_keyword(conjunction))) return std::nullopt;
    text += (at > 0 ? ' ' + conjunction + ' ' : "") + *term;
  }
  return text;
}

std::vector<std::string> media_query_texts(Tokens queries) {
  std::vector<std::string> texts;
  if (queries.empty()) return texts;
  for (const Tokens query : split_at(queries, ',')) {
    texts.push_back(query_text(query).value_or("not all"));
  }
  return texts;
}

std::string media_text(Tokens queries) {
  return fmt::format("{}", fmt::join(media_query_texts(queries), ", "));
}

}  // namespace bulkhead::style
