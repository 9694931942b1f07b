// The interface of each kind of rule: https://drafts.csswg.org/cssom/#css-rules, and the standard of that
// rule.

#include <algorithm>

#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/style/properties/registered_properties.h"
#include "renderer-process/style/sheets/condition_text.h"
#include "renderer-process/style/sheets/preludes.h"
#include "renderer-process/web/leaves/cssom/bindings.h"
#include "renderer-process/web/leaves/cssom/css_rule.h"
#include "renderer-process/web/leaves/cssom/css_style_sheet.h"
#include "renderer-process/web/leaves/cssom/indexed_list.h"
#include "renderer-process/web/leaves/cssom/style_declaration.h"

namespace bulkhead::web {
namespace {

using RuleKind = style::Rule::Kind;

js::Interface grouping_rule_interface{"CSSGroupingRule", &CssRule::own_interface};
js::Interface condition_rule_interface{"CSSConditionRule", &grouping_rule_interface};

struct RuleType {
  RuleKind kind;
  js::Interface interface;
  const char* constant = nullptr;  // https://drafts.csswg.org/cssom/#dom-cssrule-type. Newer rules have none.
  int number = 0;
};

RuleType rule_types[] = {
    {RuleKind::style, {"CSSStyleRule", &grouping_rule_interface}, "STYLE_RULE", 1},
    {RuleKind::import, {"CSSImportRule", &CssRule::own_interface}, "IMPORT_RULE", 3},
    {RuleKind::media, {"CSSMediaRule", &condition_rule_interface}, "MEDIA_RULE", 4},
    {RuleKind::font_face, {"CSSFontFaceRule", &CssRule::own_interface}, "FONT_FACE_RULE", 5},
    {RuleKind::page, {"CSSPageRule", &CssRule::own_interface}, "PAGE_RULE", 6},
    {RuleKind::keyframes, {"CSSKeyframesRule", &CssRule::own_interface}, "KEYFRAMES_RULE", 7},
    {RuleKind::keyframe, {"CSSKeyframeRule", &CssRule::own_interface}, "KEYFRAME_RULE", 8},
    {RuleKind::namespace_, {"CSSNamespaceRule", &CssRule::own_interface}, "NAMESPACE_RULE", 10},
    {RuleKind::supports, {"CSSSupportsRule", &condition_rule_interface}, "SUPPORTS_RULE", 12},
    {RuleKind::container, {"CSSContainerRule", &condition_rule_interface}},
    {RuleKind::layer_block, {"CSSLayerBlockRule", &grouping_rule_interface}},
    {RuleKind::layer_statement, {"CSSLayerStatementRule", &CssRule::own_interface}},
    {RuleKind::nested_declarations, {"CSSNestedDeclarations", &CssRule::own_interface}},
    {RuleKind::property, {"CSSPropertyRule", &CssRule::own_interface}}};

RuleType& type_of(RuleKind kind) {
  return *std::ranges::find(rule_types, kind, &RuleType::kind);
}

js::Binder<CssRule> binder_of(RuleKind kind) {
  return {type_of(kind).interface, kWindow};
}

template <typename Prelude>
Prelude prelude_of(const CssRule& object) {
  return *Prelude::parse(object.rule()->prelude());
}

std::string name_of(CssRule& object) {
  return object.rule()->name();
}

void bind_base_rules() {
  js::Binder<CssRule> binder(kWindow);
  binder.getter("type", [](CssRule& self) { return type_of(self.rule()->kind()).number; })
      .attribute("cssText", &CssRule::text, [](CssRule& /*self*/, const std::string& /*ignored*/) {})
      .getter("parentRule", &CssRule::parent_rule)
      .getter("parentStyleSheet", &CssRule::sheet)
      .constant("CHARSET_RULE", 2)
      .constant("MARGIN_RULE", 9);
  for (const RuleType& type : rule_types) {
    if (type.constant != nullptr) binder.constant(type.constant, type.number);
  }
  js::Binder<CssRule>(grouping_rule_interface, kWindow)
      .getter("cssRules", &RuleParent::rule_list)
      .method("insertRule", &RuleParent::insert_rule)
      .method("deleteRule", &RuleParent::delete_rule);
  js::Binder<CssRule>(condition_rule_interface, kWindow).getter("conditionText", &CssRule::prelude_text);
  bind_indexed_list<CssRuleList>();
}

void bind_shared_members() {
  for (const RuleKind kind : {RuleKind::style, RuleKind::nested_declarations, RuleKind::keyframe,
                              RuleKind::font_face, RuleKind::page}) {
    binder_of(kind).attribute("style", &CssRule::style_declaration,
                              [](CssRule& self, const js::NullToEmpty& css) {
                                static_cast<StyleDeclaration*>(self.style_declaration())->set_text(css);
                              });
  }
  for (const RuleKind kind : {RuleKind::style, RuleKind::page}) {
    binder_of(kind).attribute("selectorText", &CssRule::prelude_text,
                              [](CssRule& self, const std::string& text) { self.set_prelude(text); });
  }
  for (const RuleKind kind : {RuleKind::media, RuleKind::import}) {
    binder_of(kind).attribute("media", &RuleParent::media_list,
                              [](CssRule& self, const js::NullToEmpty& queries) { self.set_media(queries); });
  }
}

// The last keyframe with exactly these offsets.
std::optional<unsigned> find_keyframe(const CssRule& keyframes, const std::string& key) {
  const auto offsets = style::parse_offsets(style::tokenize(key));
  for (std::size_t at = keyframes.rules().size(); at-- > 0;) {
    if (style::parse_offsets(keyframes.rules()[at]->prelude()) == offsets) return static_cast<unsigned>(at);
  }
  return std::nullopt;
}

void bind_keyframe_rules() {
  binder_of(RuleKind::keyframes)
      .kind(js::Interface::Kind::indexed)
      .attribute(
          "name", name_of,
          [](CssRule& self, const std::string& name) { self.set_prelude(style::keyframes_name_text(name)); })
      .getter("cssRules", &RuleParent::rule_list)
      .getter("length", &CssRule::length)
      .method("appendRule", &CssRule::append_keyframe)
      .method("findRule",
              [](CssRule& self, const std::string& key) {
                const std::optional<unsigned> index = find_keyframe(self, key);
                return index ? self.rule_at(*index) : nullptr;
              })
      .method("deleteRule", [](CssRule& self, const std::string& key) {
        if (const std::optional<unsigned> index = find_keyframe(self, key)) self.delete_rule(*index);
      });
  binder_of(RuleKind::keyframe)
      .attribute("keyText", &CssRule::prelude_text, [](CssRule& self, const std::string& key) {
        if (!self.set_prelude(key))
          throw js::dom_exception("SyntaxError", "a keyframe's offsets must be from 0% to 100%");
      });
}

void bind_header_rules() {
  binder_of(RuleKind::import)
      .getter("href", [](CssRule& self) { return prelude_of<style::ImportPrelude>(self).url; })
      .getter("layerName", [](CssRule& self) { return prelude_of<style::ImportPrelude>(self).layer; })
      .getter("supportsText",
              [](CssRule& self) {
                const std::vector<style::Token> condition = prelude_of<style::ImportPrelude>(self).supports;
                return condition.empty() ? std::nullopt
                                         : std::optional(style::spelling_of(condition[0].children));
              })
      .getter("styleSheet", &CssRule::imported_sheet);
  binder_of(RuleKind::namespace_)
      .getter("prefix", [](CssRule& self) { return prelude_of<style::NamespacePrelude>(self).prefix; })
      .getter("namespaceURI", [](CssRule& self) { return prelude_of<style::NamespacePrelude>(self).uri; });
  binder_of(RuleKind::layer_statement).getter("nameList", [](CssRule& self) {
    return *style::parse_layer_names(self.rule()->prelude());
  });
}

void bind_other_rules() {
  binder_of(RuleKind::supports);
  binder_of(RuleKind::layer_block).getter("name", &CssRule::prelude_text);
  binder_of(RuleKind::container)
      .getter("containerName", [](CssRule& self) { return prelude_of<style::ContainerPrelude>(self).name; })
      .getter("containerQuery", [](CssRule& self) {
        return style::condition_text(prelude_of<style::ContainerPrelude>(self).condition).value_or("");
      });
  binder_of(RuleKind::property)
      .getter("name", name_of)
      .getter("syntax",
              [](CssRule& self) {
                return style::tokenize(self.rule()->declarations().value_of("syntax"))[0].text;
              })
      .getter("inherits",
              [](CssRule& self) {
                return equals_ignoring_case(self.rule()->declarations().value_of("inherits"), "true");
              })
      .getter("initialValue", [](CssRule& self) {
        const style::DeclarationBlock& descriptors = self.rule()->declarations();
        const bool has_one = style::PropertyRegistration::of_rule(descriptors)->initial_value().has_value();
        return has_one ? std::optional(descriptors.value_of("initial-value")) : std::nullopt;
      });
}

}  // namespace

const js::Interface& CssRule::interface() const {
  return type_of(rule_->kind()).interface;
}

void bind_css_rules() {
  bind_base_rules();
  bind_shared_members();
  bind_keyframe_rules();
  bind_header_rules();
  bind_other_rules();
}

}  // namespace bulkhead::web
