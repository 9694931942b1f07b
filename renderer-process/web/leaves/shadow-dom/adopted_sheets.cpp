// `adoptedStyleSheets`: https://drafts.csswg.org/cssom/#dom-documentorshadowroot-adoptedstylesheets

#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/cssom/css_style_sheet.h"
#include "renderer-process/web/leaves/shadow-dom/bindings.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

class AdoptedSheetList final : public AdoptedSheets {
 public:
  BULKHEAD_INTERFACE("AdoptedSheetList", nullptr)

  static AdoptedSheetList& for_root(dom::Node& root) {
    return dom::view_of<AdoptedSheetList>(root, dom::View::adopted_sheets, root);
  }

  explicit AdoptedSheetList(dom::Node& root) : root_(root) {}

  void trace(js::Tracer& tracer) const override {
    AdoptedSheets::trace(tracer);
    tracer(&root_);
  }

  // A shadow tree may have moved to another document since it adopted a sheet.
  void append_enabled(Size viewport, std::vector<const style::StyleSheet*>& sheets) const override {
    for (const js::Cell* item : items()) {
      const auto& sheet = static_cast<const CssStyleSheet&>(*item);
      if (sheet.constructor_document() == &root_.document() && sheet.owned()->applies_to(viewport))
        sheets.push_back(sheet.owned()->contents.get());
    }
  }

 private:
  js::Cell& checked_item(const js::Value& value) const override {
    auto* sheet = js::as<CssStyleSheet>(value.cell());
    if (sheet == nullptr) throw js::type_error("only a CSSStyleSheet can be adopted");
    if (sheet->constructor_document() != &root_.document())
      throw js::dom_exception("NotAllowedError",
                              "only a sheet that was constructed for this document can be adopted");
    return *sheet;
  }

  void items_changed() override {
    View* view = root_.is_connected() ? View::of(root_) : nullptr;
    if (view == nullptr) return;
    if (!root_.is_shadow_root()) return view->rules_changed();
    view->style_sheets().in_shadow_trees().adopted_sheets_changed(static_cast<dom::ShadowRoot&>(root_));
    view->document_changed();
  }

  dom::Node& root_;
};

}  // namespace

void bind_adopted_sheets() {
  for (js::Interface* interface : {&dom::Document::own_interface, &dom::ShadowRoot::own_interface}) {
    js::Binder<dom::Node>(*interface, kWindow)
        .attribute(
            "adoptedStyleSheets", [](dom::Node& root) { return AdoptedSheetList::for_root(root).array(); },
            [](dom::Node& root, const std::vector<js::Value>& sheets) {
              AdoptedSheetList::for_root(root).assign(sheets);
            });
  }
}

}  // namespace bulkhead::web
