// Style sheets, and the elements and documents that have them:
// https://drafts.csswg.org/cssom/#css-style-sheets

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/cssom/bindings.h"
#include "renderer-process/web/leaves/cssom/css_rule.h"
#include "renderer-process/web/leaves/cssom/css_style_sheet.h"
#include "renderer-process/web/leaves/cssom/indexed_list.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

class StyleSheetList final : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("StyleSheetList", nullptr)

  explicit StyleSheetList(dom::Node& root) : root_(root) {}

  void trace(js::Tracer& tracer) const override { tracer(&root_); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  std::size_t length() override { return owners().size(); }
  js::Value indexed_item(std::size_t index) override {
    const std::vector<SheetOwner*> all = owners();
    return index < all.size() ? js::Value::of(CssStyleSheet::of(*all[index])) : js::Value();
  }

 private:
  std::vector<SheetOwner*> owners() const {
    if (const View* view = View::of(root_)) {
      StyleSheets& sheets = view->style_sheets();
      return root_.is_shadow_root() ? sheets.in_shadow_trees().owners_in(static_cast<dom::ShadowRoot&>(root_))
                                    : sheets.owners();
    }
    std::vector<SheetOwner*> found;
    for (dom::Node* node = &root_; node != nullptr; node = node->next_within(root_)) {
      if (node->as_element() == nullptr || !node->as_element()->is_html("style"_name)) continue;
      if (auto* owner = static_cast<SheetOwner*>(node); owner->wants_sheet()) found.push_back(owner);
    }
    return found;
  }

  dom::Node& root_;
};

struct StyleSheetInit {
  js::Nullable<std::string> base_url;
  std::string media;  // A MediaList turns into its text.
  bool disabled = false;

  void declare(js::Members& members) {
    members({{"baseURL", base_url}, {"media", media}, {"disabled", disabled}});
  }
};

js::Root<CssStyleSheet> construct_sheet(const StyleSheetInit& options) {
  dom::Document& document = Window::current().document();
  std::optional<Url> base_url = options.base_url ? document.resolve(*options.base_url) : document.base_url();
  if (!base_url) throw js::dom_exception("NotAllowedError", "the style sheet's baseURL is not a valid URL");
  js::Root<CssStyleSheet> sheet = js::make<CssStyleSheet>(document, std::move(*base_url));
  sheet->owned()->media = options.media;
  sheet->owned()->is_disabled = options.disabled;
  return sheet;
}

// https://drafts.csswg.org/cssom/#legacy-css-style-sheet-members
int add_rule(CssStyleSheet& sheet, const std::optional<std::string>& selector,
             const std::optional<std::string>& block, std::optional<unsigned> index) {
  sheet.insert_rule(selector.value_or("undefined") + " { " + block.value_or("undefined") + " }",
                    index.value_or(sheet.rules().size()));
  return -1;
}

void bind_sheet_owners() {
  define_sheet_owners();
  for (js::Interface* owner : {&dom::interface_of_tag("style"), &dom::interface_of_tag("link")}) {
    js::Binder<SheetOwner>(*owner, kWindow).getter("sheet", CssStyleSheet::of);
  }
  js::Binder<SheetOwner>(dom::interface_of_tag("style"), kWindow)
      .attribute(
          "disabled", [](SheetOwner& owner) { return owner.sheet() && owner.sheet()->is_disabled; },
          [](SheetOwner& owner, bool is_disabled) {
            if (CssStyleSheet* sheet = CssStyleSheet::of(owner)) sheet->set_disabled(is_disabled);
          });
  for (js::Interface* interface : {&dom::Document::own_interface, &dom::ShadowRoot::own_interface}) {
    js::Binder<dom::Node>(*interface, kWindow).getter("styleSheets", [](dom::Node& root) {
      return &dom::view_of<StyleSheetList>(root, dom::View::style_sheets, root);
    });
  }
  bind_indexed_list<StyleSheetList>();
}

}  // namespace

void bind_style_sheets() {
  js::Binder<CssStyleSheet>(CssStyleSheet::base_interface, kWindow)
      .getter("type", [](CssStyleSheet& /*self*/) { return std::string("text/css"); })
      .getter("href", &CssStyleSheet::href)
      .getter("title", &CssStyleSheet::title)
      .getter("ownerNode", &CssStyleSheet::owner_node)
      .getter("parentStyleSheet", &CssStyleSheet::parent_sheet)
      .attribute("media", &RuleParent::media_list,
                 [](CssStyleSheet& self, const js::NullToEmpty& queries) { self.set_media(queries); })
      .attribute("disabled", &CssStyleSheet::is_disabled, &CssStyleSheet::set_disabled);
  js::Binder<CssStyleSheet>(kWindow)
      .constructor(construct_sheet)
      .getter("ownerRule", &CssStyleSheet::owner_rule)
      .getter("cssRules", &RuleParent::rule_list)
      .method("insertRule", &RuleParent::insert_rule)
      .method("deleteRule", &RuleParent::delete_rule)
      .method("replaceSync", [](CssStyleSheet& self, const js::UsvString& css) { self.replace(css); })
      .method("replace",
              [](CssStyleSheet& self, const js::UsvString& css) {
                self.replace(css);
                return js::Promise::resolved_with(js::Value::of(&self));
              })
      .getter("rules", &RuleParent::rule_list)
      .method("addRule", add_rule)
      .method("removeRule", [](CssStyleSheet& self, std::optional<unsigned> index) {
        self.delete_rule(index.value_or(0));
      });
  bind_sheet_owners();
}

}  // namespace bulkhead::web
