// Style sheets and their rules, for scripts: https://drafts.csswg.org/cssom/#css-object-model

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/style/cascade/conditions.h"
#include "renderer-process/web/leaves/cssom/bindings.h"
#include "renderer-process/web/leaves/cssom/style_declaration.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

using RuleRef = std::shared_ptr<style::Rule>;

// It follows its element, whichever sheet that has now.
class SheetObject final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("CSSStyleSheet", nullptr)

  explicit SheetObject(dom::Element& owner) : owner_(owner) {}

  void trace(js::Tracer& tracer) const override { tracer(&owner_); }
  dom::Element* owner() const { return &owner_; }

  Sheet& sheet() {
    if (std::shared_ptr<Sheet> current = StyleSheets::sheet_of(owner_)) sheet_ = std::move(current);
    return *sheet_;
  }

  style::Rules& rules() {
    if (!sheet().is_readable)
      throw js::dom_exception("SecurityError", "the rules of another origin's style sheet cannot be read");
    return sheet().rules();
  }

  void changed() const {
    if (View* view = View::of(owner_)) view->rules_changed();
  }

  unsigned insert_rule(const std::string& css, std::optional<unsigned> index) {
    if (index.value_or(0) > rules().size())
      throw js::dom_exception("IndexSizeError", "there is no such place for a rule");
    const style::Rules parsed = style::parse_style_sheet(css, sheet().origin);
    if (parsed.size() != 1)
      throw js::dom_exception("SyntaxError", "that is not one valid rule: " + shorten(css, kLongestShownUrl));
    rules().insert(rules().begin() + index.value_or(0), parsed[0]);
    changed();
    return index.value_or(0);
  }

  void delete_rule(unsigned index) {
    if (index >= rules().size()) throw js::dom_exception("IndexSizeError", "there is no such rule");
    rules().erase(rules().begin() + index);
    changed();
  }

 private:
  dom::Element& owner_;
  std::shared_ptr<Sheet> sheet_ = StyleSheets::sheet_of(owner_);
};

// What the objects below have in common: a rule, and the sheet that it is in.
struct RuleInSheet {
  SheetObject* sheet;
  RuleRef rule;  // Null for the sheet as a whole.
};

js::Interface rule_interface{"CSSRule", nullptr};
js::Interface style_rule_interface{"CSSStyleRule", &rule_interface};
js::Interface media_rule_interface{"CSSMediaRule", &rule_interface};

struct RuleObject final : js::Cell, RuleInSheet {
  explicit RuleObject(RuleInSheet place) : RuleInSheet(std::move(place)) {}

  const js::Interface& interface() const override {
    return rule->kind == style::Rule::Kind::style   ? style_rule_interface
           : rule->kind == style::Rule::Kind::media ? media_rule_interface
                                                    : rule_interface;
  }
  void trace(js::Tracer& tracer) const override { tracer(sheet); }
};

struct RuleList final : js::Cell, js::ExoticBehaviour, RuleInSheet {
  BULKHEAD_INTERFACE("CSSRuleList", nullptr)

  explicit RuleList(RuleInSheet place) : RuleInSheet(std::move(place)) {}

  void trace(js::Tracer& tracer) const override { tracer(sheet); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  style::Rules& rules() const { return rule ? rule->children : sheet->rules(); }
  std::size_t length() override { return rules().size(); }
  js::Value indexed_item(std::size_t index) override {
    return index < length() ? js::make<RuleObject>(RuleInSheet{sheet, rules()[index]}).value() : js::Value();
  }
};

struct RuleStyle final : StyleDeclaration, RuleInSheet {
  explicit RuleStyle(RuleInSheet place) : RuleInSheet(std::move(place)) {}

  void trace(js::Tracer& tracer) const override {
    StyleDeclaration::trace(tracer);
    tracer(sheet);
  }
  style::DeclarationBlock& block() override { return rule->declarations; }
  void block_changed() override { sheet->changed(); }
};

SheetObject* sheet_object_of(dom::Element& owner) {
  const std::shared_ptr<Sheet> sheet = StyleSheets::sheet_of(owner);
  return sheet && sheet->has_arrived ? &dom::view_of<SheetObject>(owner, dom::View::sheet, owner) : nullptr;
}

struct SheetList final : Supplement<SheetList, Window>, js::ExoticBehaviour {
  BULKHEAD_INTERFACE("StyleSheetList", nullptr)
  using Supplement::Supplement;

  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  std::vector<dom::Element*> owners() const { return View::of(scope()).style_sheets().owners_in_order(); }
  std::size_t length() override { return owners().size(); }
  js::Value indexed_item(std::size_t index) override {
    return index < length() ? js::to_js(sheet_object_of(*owners()[index])) : js::Value();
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

int legacy_type_of(RuleObject& object) {
  constexpr std::array kByKind{1, 4, 12, 0, 3, 7, 8, 5};
  return kByKind[static_cast<std::size_t>(object.rule->kind)];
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
  const auto rules_of_sheet = [](SheetObject& sheet) {
    sheet.rules();  // It throws if they are another origin's.
    return js::make<RuleList>(RuleInSheet{&sheet});
  };
  js::Binder<SheetObject>(kWindow)
      .getter("ownerNode", &SheetObject::owner)
      .getter("href",
              [](SheetObject& self) {
                return self.sheet().url ? std::optional(self.sheet().url->href()) : std::nullopt;
              })
      .attribute(
          "disabled", [](SheetObject& self) { return self.sheet().is_disabled; },
          [](SheetObject& self, bool is_disabled) {
            self.sheet().is_disabled = is_disabled;
            self.changed();
          })
      .getter("cssRules", rules_of_sheet)
      .getter("rules", rules_of_sheet)
      .method("insertRule", &SheetObject::insert_rule)
      .method("deleteRule", &SheetObject::delete_rule);
  js::Binder<RuleObject>(rule_interface, kWindow)
      .getter("type", legacy_type_of)
      .getter("cssText", [](RuleObject& self) { return self.rule->text(); })
      .getter("parentStyleSheet", [](RuleObject& self) { return self.sheet; });
  js::Binder<RuleObject>(style_rule_interface, kWindow)
      .getter("selectorText", [](RuleObject& self) { return self.rule->prelude; })
      .getter("style", [](RuleObject& self) { return js::make<RuleStyle>(self); });
  js::Binder<RuleObject>(media_rule_interface, kWindow)
      .getter("conditionText", [](RuleObject& self) { return self.rule->prelude; })
      .getter("cssRules", [](RuleObject& self) { return js::make<RuleList>(self); });
  bind_indexed<RuleList>();
  bind_indexed<SheetList>();

  for (const char* tag : {"style", "link"}) {
    js::Binder<dom::Element>(dom::interface_of_tag(tag), kWindow).getter("sheet", sheet_object_of);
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
