#include "renderer-process/style/sheets/preludes.h"

#include "common/text.h"
#include "renderer-process/style/properties/declaration_block.h"
#include "renderer-process/style/sheets/condition_text.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

std::optional<std::string> url_or_string(const Token& token) {
  return token.kind == Token::Kind::string ? token.text : url_in(token);
}

bool is_reserved_name(Tokens name) {
  return css_wide_keyword(name) != CssWideKeyword::none || is_keyword(name, "none") ||
         is_keyword(name, "default");
}

}  // namespace

std::optional<ImportPrelude> ImportPrelude::parse(Tokens prelude) {
  const std::optional<std::string> url = prelude.empty() ? std::nullopt : url_or_string(prelude[0]);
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

std::string ImportPrelude::text() const {
  std::string text = "url(" + css_string(url) + ')';
  if (layer) text += layer->empty() ? " layer" : " layer(" + *layer + ')';
  if (!supports.empty()) text += " supports" + spelling_of(supports);
  return media.empty() ? text : text + ' ' + media_text(media);
}

std::optional<NamespacePrelude> NamespacePrelude::parse(Tokens prelude) {
  const bool has_prefix = prelude.size() == 2 && prelude[0].kind == Token::Kind::identifier;
  const std::optional<std::string> uri =
      has_prefix || prelude.size() == 1 ? url_or_string(prelude.back()) : std::nullopt;
  if (!uri) return std::nullopt;
  return NamespacePrelude{has_prefix ? prelude[0].text : "", *uri};
}

std::string NamespacePrelude::text() const {
  return (prefix.empty() ? "" : css_identifier(prefix) + ' ') + "url(" + css_string(uri) + ')';
}

std::optional<ContainerPrelude> ContainerPrelude::parse(Tokens prelude) {
  if (prelude.empty()) return std::nullopt;
  const std::optional<std::string> name = container_name(prelude.first(1), {});
  const Tokens condition = prelude.subspan(name ? 1 : 0);
  if (!condition.empty() && !condition_text(condition)) return std::nullopt;
  return ContainerPrelude{name.value_or(""), {condition.begin(), condition.end()}};
}

std::string ContainerPrelude::text() const {
  return std::string(trim(css_identifier(name) + ' ' + condition_text(condition).value_or("")));
}

std::optional<std::vector<std::string>> parse_layer_names(Tokens prelude) {
  std::vector<std::string> names;
  if (prelude.empty()) return names;
  for (const Tokens name : split_at(prelude, ',')) {
    for (const Tokens step : split_at(name, '.')) {
      if (step.size() != 1 || step[0].kind != Token::Kind::identifier) return std::nullopt;
    }
    names.push_back(spelling_of(name));
  }
  return names;
}

std::optional<std::string> parse_keyframes_name(Tokens prelude) {
  return is_reserved_name(prelude) ? std::nullopt : custom_name(prelude, {});
}

std::string keyframes_name_text(const std::string& name) {
  const std::string identifier = css_identifier(name);
  return name.empty() || is_reserved_name(tokenize(identifier)) ? css_string(name) : identifier;
}

std::optional<std::vector<double>> parse_offsets(Tokens prelude) {
  std::vector<double> offsets;
  for (const Tokens offset : split_at(prelude, ',')) {
    const bool is_percentage = offset.size() == 1 && offset[0].kind == Token::Kind::percentage;
    const double percent = is_percentage                ? offset[0].number
                           : is_keyword(offset, "from") ? 0
                           : is_keyword(offset, "to")   ? 100
                                                        : -1;
    if (percent < 0 || percent > 100) return std::nullopt;
    offsets.push_back(percent / 100);
  }
  return offsets;
}

std::string offsets_text(const std::vector<double>& offsets) {
  std::string text;
  for (const double offset : offsets) {
    text += (text.empty() ? "" : ", ") + to_css(static_cast<float>(offset * 100)) + '%';
  }
  return text;
}

std::optional<std::string> parse_page_selector(Tokens prelude) {
  if (prelude.empty()) return "";
  if (std::ranges::any_of(prelude.subspan(1), &Token::follows_space)) return std::nullopt;
  const std::vector<Tokens> parts = split_at(prelude, ':');
  if (parts[0].size() > 1 || (!parts[0].empty() && parts[0][0].kind != Token::Kind::identifier))
    return std::nullopt;
  std::string text = parts[0].empty() ? "" : css_identifier(parts[0][0].text);
  for (const Tokens part : std::span(parts).subspan(1)) {
    const auto is_named = [&](std::string_view name) { return is_keyword(part, name); };
    if (std::ranges::none_of(split("left right first blank"), is_named)) return std::nullopt;
    text += ':' + to_ascii_lower(part[0].text);
  }
  return text;
}

}  // namespace bulkhead::style
