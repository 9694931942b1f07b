// `classList` and its like: https://dom.spec.whatwg.org/#interface-domtokenlist

#include <algorithm>
#include <span>
#include <unordered_set>

#include "common/text.h"
#include "ipc/policies/sandbox_keywords.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using Tokens = std::vector<std::string_view>;
using SupportsToken = bool (*)(std::string_view token);

void check_tokens(std::span<const std::string> tokens) {
  for (const std::string& token : tokens) {
    if (token.empty()) throw js::dom_exception("SyntaxError", "the token is empty");
    if (std::ranges::any_of(token, is_ascii_whitespace))
      throw js::dom_exception("InvalidCharacterError", "the token '" + token + "' holds white space");
  }
}

void add_if_absent(Tokens& tokens, std::string_view token) {
  if (std::ranges::find(tokens, token) == tokens.end()) tokens.push_back(token);
}

class TokenList final : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("DOMTokenList", nullptr)

  TokenList(dom::Element& element, dom::Name attribute, SupportsToken supports_token)
      : element_(element), attribute_(std::move(attribute)), supports_token_(supports_token) {}

  void trace(js::Tracer& tracer) const override { tracer(&element_); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  std::size_t length() override { return tokens().size(); }
  js::Value indexed_item(std::size_t index) override {
    const std::optional<std::string_view> token = item(index);
    return token ? js::to_js(*token) : js::Value();
  }

  std::optional<std::string_view> item(std::uint32_t index) const {
    const Tokens all = tokens();
    return index < all.size() ? std::optional(all[index]) : std::nullopt;
  }
  std::string_view value() const { return element_.attribute_or_empty(attribute_); }
  void set_value(const std::string& value) { element_.set_attribute(attribute_, value); }
  bool contains(const std::string& token) const {
    return std::ranges::any_of(written_tokens(), [&](const dom::Name& each) { return each.view() == token; });
  }

  void add(const js::Variadic<std::string>& added) { update(added, {}); }
  void remove(const js::Variadic<std::string>& removed) { update({}, removed); }

  bool toggle(const std::string& token, std::optional<bool> force) {
    const std::span one(&token, 1);
    check_tokens(one);
    const bool is_present = contains(token);
    const bool wanted = force.value_or(!is_present);
    if (wanted && !is_present) update(one, {});
    if (!wanted && is_present) update({}, one);
    return wanted;
  }

  bool replace(const std::string& old_token, const std::string& new_token) {
    // An empty token is reported ahead of white space in the other.
    check_tokens(new_token.empty() ? std::array{new_token, old_token} : std::array{old_token, new_token});
    if (!contains(old_token)) return false;
    Tokens replaced;
    for (const std::string_view token : tokens()) {
      add_if_absent(replaced, token == old_token ? new_token : token);
    }
    store(replaced);
    return true;
  }

  bool supports(const std::string& token) const {
    if (supports_token_ == nullptr) throw js::type_error("this attribute has no fixed set of tokens");
    return supports_token_(to_ascii_lower(token));
  }

 private:
  std::span<const dom::Name> written_tokens() const {
    const dom::Name* value = element_.attribute(attribute_);
    return value == nullptr ? std::span<const dom::Name>() : value->tokens();
  }

  // Without repeats. They last until the attribute changes.
  Tokens tokens() const {
    constexpr std::size_t kFewTokens = 16;  // Searching these is cheaper than making a set.
    Tokens distinct;
    std::unordered_set<dom::Name> seen;
    const std::span<const dom::Name> written = written_tokens();
    for (const dom::Name& token : written) {
      if (written.size() <= kFewTokens) {
        add_if_absent(distinct, token);
      } else if (seen.insert(token).second) {
        distinct.push_back(token);
      }
    }
    return distinct;
  }

  void update(std::span<const std::string> added, std::span<const std::string> removed) {
    check_tokens(added);
    check_tokens(removed);
    Tokens all = tokens();
    for (const std::string& token : added) {
      add_if_absent(all, token);
    }
    for (const std::string& token : removed) {
      std::erase(all, token);
    }
    store(all);
  }

  void store(const Tokens& all) {
    if (all.empty() && !element_.has_attribute(attribute_)) return;
    std::string joined;
    for (const std::string_view token : all) {
      joined.append(joined.empty() ? "" : " ").append(token);
    }
    set_value(joined);
  }

  dom::Element& element_;
  dom::Name attribute_;
  SupportsToken supports_token_;  // Null if any token is as good as another.
};

// These name the keywords that have an effect here.
bool is_link_relation(std::string_view token) {
  return token == "stylesheet" || token == "preload" || token == "modulepreload";
}

bool is_navigation_relation(std::string_view token) {
  return token == "noopener" || token == "noreferrer" || token == "opener";
}

void bind_token_list(js::Interface& interface, const char* property, const dom::Name& attribute,
                     dom::View view, SupportsToken supports = nullptr) {
  js::Binder<dom::Element>(interface, kWindow)
      .attribute(
          property,
          [=](dom::Element& element) {
            return &dom::view_of<TokenList>(element, view, element, attribute, supports);
          },
          [=](dom::Element& element, const std::string& value) { element.set_attribute(attribute, value); });
}

}  // namespace

void bind_token_lists() {
  using dom::View;
  bind_token_list(dom::Element::own_interface, "classList", "class"_name, View::class_list);
  bind_token_list(dom::Element::own_interface, "part", "part"_name, View::part_list);
  bind_token_list(dom::interface_of_tag("iframe"), "sandbox", "sandbox"_name, View::token_list,
                  is_sandbox_keyword);
  bind_token_list(dom::interface_of_tag("output"), "htmlFor", "for"_name, View::token_list);
  bind_token_list(dom::interface_of_tag("link"), "relList", "rel"_name, View::token_list, is_link_relation);
  bind_token_list(dom::interface_of_tag("link"), "sizes", "sizes"_name, View::sizes);
  for (js::Interface* interface : {&dom::interface_of_tag("a"), &dom::interface_of_tag("area"),
                                   &dom::interface_of_tag("form"), &dom::interface_of_svg_tag("a")}) {
    bind_token_list(*interface, "relList", "rel"_name, View::token_list, is_navigation_relation);
  }

  js::Binder<TokenList>(kWindow)
      .kind(js::Interface::Kind::array_like)
      .getter("length", &TokenList::length)
      .attribute("value", &TokenList::value, &TokenList::set_value)
      .method("toString", &TokenList::value)
      .method("item", &TokenList::item)
      .method("contains", &TokenList::contains)
      .method("add", &TokenList::add)
      .method("remove", &TokenList::remove)
      .method("toggle", &TokenList::toggle)
      .method("supports", &TokenList::supports)
      .method("replace", &TokenList::replace);
}

}  // namespace bulkhead::web
