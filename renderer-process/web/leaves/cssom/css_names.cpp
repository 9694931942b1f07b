#include "renderer-process/web/leaves/cssom/css_names.h"

#include "common/text.h"
#include "renderer-process/style/selectors/selector_parser.h"

namespace bulkhead::web {

std::string camel_case(std::string_view property) {
  std::string name;
  for (std::size_t at = 0; at < property.size(); ++at) {
    if (property[at] != '-')
      name += at > 0 && property[at - 1] == '-' ? to_ascii_upper(property[at]) : property[at];
  }
  return name;
}

std::string dashed(std::string_view attribute) {
  std::string name;
  for (const char c : attribute) {
    if (c != to_ascii_lower(c)) name += '-';
    name += to_ascii_lower(c);
  }
  return name;
}

std::optional<style::Pseudo> pseudo_named(std::string_view selector) {
  const std::optional<style::SelectorList> parsed = style::parse_selectors(selector);
  if (!parsed || parsed->parts().size() != 1 || parsed->parts()[0].kind != style::SimpleSelector::Kind::any)
    return std::nullopt;
  const style::Pseudo pseudo = parsed->parts()[0].pseudo;
  return pseudo == style::Pseudo::none || !selector.starts_with(':') ? std::nullopt : std::optional(pseudo);
}

}  // namespace bulkhead::web
