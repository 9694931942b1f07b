#include "renderer-process/html/preload_scanner.h"

#include <algorithm>
#include <utility>

#include "common/text.h"
#include "renderer-process/html/script_type.h"

namespace bulkhead::html {
namespace {

std::string_view value_or_empty(const Token& tag, std::string_view name) {
  const std::string* value = tag.attribute(name);
  return value != nullptr ? std::string_view(*value) : std::string_view();
}

std::optional<Preload::Kind> kind_of_script(const Token& tag) {
  const std::string* type = tag.attribute("type");
  switch (script_type_of(type != nullptr ? std::optional<std::string_view>(*type) : std::nullopt,
                         value_or_empty(tag, "language"))) {
    case ScriptType::classic:
      return tag.attribute("nomodule") == nullptr ? std::optional(Preload::Kind::classic_script)
                                                  : std::nullopt;
    case ScriptType::module:
      return Preload::Kind::module_script;
    default:
      return std::nullopt;
  }
}

bool is_applied_style_sheet(const Token& link) {
  const std::string relations = to_ascii_lower(value_or_empty(link, "rel"));
  const auto has = [&](std::string_view relation) {
    return std::ranges::count(split(relations), relation) > 0;
  };
  return has("stylesheet") && !has("alternate") && link.attribute("disabled") == nullptr;
}

// Which of several sources an image uses, and whether a lazy one loads at all, depends on layout.
bool is_sure_to_load(const Token& image) {
  return image.attribute("srcset") == nullptr &&
         !equals_ignoring_case(value_or_empty(image, "loading"), "lazy");
}

}  // namespace

std::vector<Preload> PreloadScanner::scan(std::string_view source) {
  input_.append(source);
  std::vector<Preload> preloads;
  while (const Token* token = tokenizer_.next_token()) {
    track_context(*token);
    if (token->type != Token::Type::start_tag || open_templates_ > 0 || open_svgs_ > 0) continue;
    if (token->name == "meta") note_meta(*token);
    if (has_passed_policy_) continue;
    if (std::optional<Preload> preload = preload_for(*token)) preloads.push_back(std::move(*preload));
  }
  return preloads;
}

void PreloadScanner::track_context(const Token& token) {
  const bool is_start = token.type == Token::Type::start_tag;
  if (!is_start && token.type != Token::Type::end_tag) return;
  const auto count = [&](int& open) { open = std::max(0, open + (is_start ? 1 : -1)); };
  if (token.name == "template") count(open_templates_);
  if (token.name == "picture") count(open_pictures_);
  if (token.name == "svg" && !token.is_self_closing) count(open_svgs_);
  if (!is_start || open_svgs_ > 0) return;

  tokenizer_.switch_to(text_mode_of(token.name, true));
  const std::string* href = token.name == "base" ? token.attribute("href") : nullptr;
  if (href != nullptr && open_templates_ == 0 && !std::exchange(has_base_element_, true)) {
    has_passed_base_tag_ = true;
    if (Result<Url> url = Url::parse(*href, base_url_)) base_url_ = std::move(*url);
  }
}

void PreloadScanner::note_meta(const Token& tag) {
  constexpr std::size_t kMostReferrerTags = 8;  // Each preload has a copy. A page has one.
  if (equals_ignoring_case(value_or_empty(tag, "name"), "referrer"))
    meta_referrers_.push_back(shorten(value_or_empty(tag, "content"), 64));
  has_passed_policy_ |= equals_ignoring_case(value_or_empty(tag, "http-equiv"), "content-security-policy") ||
                        meta_referrers_.size() > kMostReferrerTags;
}

std::optional<Preload> PreloadScanner::preload_for(const Token& tag) const {
  std::optional<Preload::Kind> kind;
  if (tag.name == "script") kind = kind_of_script(tag);
  if (tag.name == "link" && is_applied_style_sheet(tag)) kind = Preload::Kind::style_sheet;
  if (tag.name == "img" && open_pictures_ == 0 && is_sure_to_load(tag)) kind = Preload::Kind::image;
  if (!kind) return std::nullopt;

  const std::string_view address = trim(value_or_empty(tag, tag.name == "link" ? "href" : "src"));
  Result<Url> url = Url::parse(address, base_url_);
  if (address.empty() || !url || !url->is_http()) return std::nullopt;
  Preload preload{.kind = *kind,
                  .url = std::move(*url),
                  .follows_base_tag = has_passed_base_tag_,
                  .meta_referrers = meta_referrers_};
  for (const char* name : {"crossorigin", "referrerpolicy", "integrity", "nonce"}) {
    if (const std::string* value = tag.attribute(name)) preload.attributes.emplace(name, *value);
  }
  return preload;
}

}  // namespace bulkhead::html
