#include "renderer-process/style/selectors/selector_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "common/text.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

bool is_one_of(std::string_view name, std::string_view names) {
  return std::ranges::count(split(names), name) > 0;
}

bool is_combinator(const Token& token) {
  return token.is_delimiter('>') || token.is_delimiter('+') || token.is_delimiter('~');
}

std::string plain_text(const Token& token) {
  if (token.kind == Token::Kind::identifier) return css_identifier(token.text);
  if (token.kind == Token::Kind::hash) return '#' + css_identifier(token.text);
  return token.kind == Token::Kind::string ? css_string(token.text) : spelling_of({&token, 1});
}

// https://drafts.csswg.org/css-syntax/#serializing-anb
std::string formula_text(Tokens tokens) {
  std::string written;
  for (const Token& token : tokens) {
    written += to_ascii_lower(token.spelling);
  }
  if (written == "odd" || written == "even") return written == "odd" ? "2n+1" : "2n";
  const std::size_t n = written.find('n');
  const auto number_at = [&](std::size_t at) { return std::strtol(written.c_str() + at, nullptr, 10); };
  const long offset = number_at(n == std::string::npos ? 0 : n + 1);
  const long step = n == std::string::npos                    ? 0
                    : n > 0 && is_ascii_digit(written[n - 1]) ? number_at(0)
                    : written[0] == '-'                       ? -1
                                                              : 1;
  if (step == 0) return std::to_string(offset);
  const std::string steps = step == 1 ? "n" : step == -1 ? "-n" : std::to_string(step) + 'n';
  return offset == 0 ? steps : fmt::format("{}{:+}", steps, offset);
}

std::string attribute_text(Tokens tokens) {
  if (!tokens.empty() && tokens[0].is_delimiter('|')) tokens = tokens.subspan(1);
  std::string text = "[";
  const auto equals =
      std::ranges::find_if(tokens, [](const Token& token) { return token.is_delimiter('='); });
  for (auto at = tokens.begin(); at != tokens.end(); ++at) {
    text += at <= equals       ? plain_text(*at)
            : at == equals + 1 ? css_string(at->text)
                               : ' ' + to_ascii_lower(at->text);
  }
  return text + ']';
}

std::string arguments_text(const std::string& name, Tokens arguments, const Namespaces& namespaces) {
  if (name.starts_with("nth-")) {
    const auto of =
        std::ranges::find_if(arguments, [](const Token& token) { return token.is_keyword("of"); });
    const std::string formula = formula_text({arguments.begin(), of});
    return of == arguments.end() ? formula
                                 : formula + " of " + selector_text({of + 1, arguments.end()}, namespaces);
  }
  if (is_one_of(name, "is where not has host host-context slotted"))
    return selector_text(arguments, namespaces);
  std::string text;
  for (const Token& token : arguments) {
    text += (text.empty() || token.is_delimiter(',') ? "" : " ") + plain_text(token);
  }
  return text;
}

// `name` follows one colon or two.
std::string pseudo_text(const Token& name, bool has_two_colons, const Namespaces& namespaces) {
  const std::string lower = to_ascii_lower(name.text);
  const bool lacks_colon = !has_two_colons && is_one_of(lower, "before after first-line first-letter");
  const std::string text = (lacks_colon ? ":" : "") + css_identifier(lower);
  return name.kind == Token::Kind::function
             ? text + '(' + arguments_text(lower, name.children, namespaces) + ')'
             : text;
}

// Takes a prefix off the compound, and gives its text unless leaving it out means the same.
std::string take_prefix(Tokens& compound, const Namespaces& namespaces) {
  const std::size_t size = compound[0].is_delimiter('|')                          ? 1
                           : compound.size() > 2 && compound[1].is_delimiter('|') ? 2
                                                                                  : 0;
  if (size == 0 || size == compound.size()) return {};
  const Token& prefix = compound[0];
  compound = compound.subspan(size);
  if (size == 1) return "|";
  const auto usual = namespaces.find("");
  const auto named = namespaces.find(prefix.text);
  const bool is_usual = prefix.is_delimiter('*') ? usual == namespaces.end()
                                                 : usual != namespaces.end() && named != namespaces.end() &&
                                                       named->second == usual->second;
  return is_usual ? "" : plain_text(prefix) + '|';
}

std::string compound_text(Tokens compound, const Namespaces& namespaces) {
  std::string text = take_prefix(compound, namespaces);
  if (text.empty() && compound.size() > 1 && compound[0].is_delimiter('*')) compound = compound.subspan(1);
  for (std::size_t at = 0; at < compound.size(); ++at) {
    const Token& token = compound[at];
    const auto follows_colon = [&](std::size_t back) {
      return at >= back && compound[at - back].is_delimiter(':');
    };
    if (token.is_block('[')) {
      text += attribute_text(token.children);
    } else if (follows_colon(1) && !token.is_delimiter(':')) {
      text += pseudo_text(token, follows_colon(2), namespaces);
    } else {
      text += at == 0 && token.kind == Token::Kind::identifier ? css_identifier(to_ascii_lower(token.text))
                                                               : plain_text(token);
    }
  }
  return text;
}

}  // namespace

std::string selector_text(Tokens selectors, const Namespaces& namespaces) {
  std::string text;
  for (Tokens rest : split_at(selectors, ',')) {
    if (!text.empty()) text += ',';
    while (!rest.empty()) {
      const auto ends_compound = [](const Token& token) {
        return token.follows_space || is_combinator(token);
      };
      const auto end = is_combinator(rest[0]) ? rest.begin() + 1
                                              : std::find_if(rest.begin() + 1, rest.end(), ends_compound);
      text += (text.empty() ? "" : " ") + compound_text({rest.begin(), end}, namespaces);
      rest = {end, rest.end()};
    }
  }
  return text;
}

}  // namespace bulkhead::style
