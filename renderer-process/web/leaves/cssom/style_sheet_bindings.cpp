// Style sheets and their rules, for scripts: https://drafts.csswg.org/cssom/#css-object-model

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/style/sheets/conditions.h"
#include "renderer-process/web/leaves/cssom/bindings.h"
#include "renderer-process/web/leaves/cssom/css_rules.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

struct SheetList final : Supplement<SheetList, Window>, js::ExoticBehaviour {
  BULKHEAD_INTERFACE("StyleSheetList", nullptr)
  using Supplement::Supplement;

  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  std::vector<SheetOwner*> owners() const { return View::of(scope()).style_sheets().owners(); }
  std::size_t length() override { return owners().size(); }
  js::Value indexed_item(std::size_t index) override {
    const std::vector<SheetOwner*> all = owners();
    return index < all.size() ? js::Value::of(CssStyleSheet::of(*all[index])) : js::Value();
  }
};

template <typename List>
void bind_indexed() {
  js::Binder<List>(kWindow)
      .kind(js::Interface::Kind::array_like)
      .getter("length", &List::length)
      .method("item", [](List& list, unsigned index) {
        return index < list.length() ? list.indexed_item(index) : js::Value::null();
      });
}

// https://drafts.csswg.org/cssom/#dom-cssrule-type
int legacy_type_of(CssRule& object) {
  using Kind = style::Rule::Kind;
  constexpr std::pair<Kind, int> kTypes[] = {{Kind::style, 1},     {Kind::import, 3},    {Kind::media, 4},
                                             {Kind::font_face, 5}, {Kind::keyframes, 7}, {Kind::keyframe, 8},
                                             {Kind::supports, 12}};
  const auto* found = std::ranges::find(kTypes, object.rule().kind(), &std::pair<Kind, int>::first);
  return found == std::end(kTypes) ? 0 : found->second;
}

std::string prelude_of(CssRule& object) {
  return style::spelling_of(object.rule().prelude());
}

// https://drafts.csswg.org/cssom/#serialize-an-identifier
std::string escape_identifier(const std::string& name) {
  std::string escaped;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte == 0) {
      escaped += "\uFFFD";
    } else if (byte < ' ' || byte == 0x7f || (is_ascii_digit(c) && (escaped.empty() || escaped == "-"))) {
      escaped += fmt::format("\\{:x} ", byte);
    } else {
      const bool is_plain =
          byte >= 0x80 || is_ascii_alpha(c) || is_ascii_digit(c) || c == '_' || (c == '-' && name.size() > 1);
      escaped += is_plain ? std::string{c} : std::string{'\\', c};
    }
  }
  return escaped;
}

bool supports(const std::string& first, const std::optional<std::string>& value) {
  if (value) return style::DeclarationBlock().set(first, style::tokenize(*value));
  return style::is_supported(style::tokenize(first)) ||
         style::is_supported(style::tokenize('(' + first + ')'));
}

}  // namespace

void bind_style_sheets() {
  define_sheet_owners();
  js::Binder<CssStyleSheet>(kWindow)
      .getter("ownerNode", &CssStyleSheet::owner_node)
      .getter("href", &CssStyleSheet::href)
      .attribute("disabled", &CssStyleSheet::is_disabled, &CssStyleSheet::set_disabled)
      .getter("cssRules", &RuleParent::rule_list)
      .getter("rules", &RuleParent::rule_list)
      .method("insertRule", &RuleParent::insert_rule)
      .method("deleteRule", &RuleParent::delete_rule);
  js::Binder<CssRule>(kWindow)
      .getter("type", legacy_type_of)
      .getter("cssText", [](CssRule& self) { return self.rule().text(); })
      .getter("parentStyleSheet", &CssRule::sheet);
  js::Binder<CssRule>(CssRule::style_interface, kWindow)
      .getter("selectorText", prelude_of)
      .getter("style", &CssRule::style_declaration);
  js::Binder<CssRule>(CssRule::media_interface, kWindow)
      .getter("conditionText", prelude_of)
      .getter("cssRules", &RuleParent::rule_list)
      .method("insertRule", &RuleParent::insert_rule)
      .method("deleteRule", &RuleParent::delete_rule);
  bind_indexed<CssRuleList>();
  bind_indexed<SheetList>();

  for (const char* tag : {"style", "link"}) {
    js::Binder<SheetOwner>(dom::interface_of_tag(tag), kWindow).getter("sheet", CssStyleSheet::of);
  }
  js::Binder<dom::Document>(kWindow).getter("styleSheets", [](dom::Document& document) {
    return View::of(document) == nullptr ? js::Value::array({})
                                         : js::to_js(SheetList::of(View::of(document)->window()));
  });
  static js::Interface css_namespace{"CSS", nullptr};
  js::Binder<js::Cell>(css_namespace, kWindow)
      .kind(js::Interface::Kind::name_space)
      .static_method("supports", supports)
      .static_method("escape", escape_identifier);
}

}  // namespace bulkhead::web
