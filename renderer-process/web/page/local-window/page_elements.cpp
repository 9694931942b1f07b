// The elements through which a document acts on its window.

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/web/page/loading/meta_element.h"
#include "renderer-process/web/page/local-window/bindings.h"
#include "renderer-process/web/page/local-window/local_window.h"

namespace bulkhead::web {
namespace {

// https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model
class RunningScriptElement final : public dom::ScriptElement {
 public:
  using ScriptElement::ScriptElement;

  bool has_connection_steps() const override { return true; }
  void after_connection() override { prepare(); }
  void after_children_change() override { prepare(); }
  void after_attribute_change(const dom::Name& name) override {
    if (name == (is_html() ? "src"_name : "href"_name) && has_attribute(name)) prepare();
  }

 private:
  // The parser prepares its own scripts, once it has reached their end tags.
  void prepare() {
    LocalWindow* window = is_connected() && !is_parser_inserted ? LocalWindow::of(*this) : nullptr;
    if (window != nullptr) window->loader().scripts().prepare(*this);
  }
};

class TitleElement final : public dom::Element {
 public:
  using Element::Element;

  bool has_connection_steps() const override { return true; }
  void after_connection() override { report_change(); }
  void after_disconnection() override { report_change(); }
  void after_children_change() override { report_change(); }

 private:
  void report_change() const {
    if (Window* window = window_of(*this)) window->title_may_have_changed();
  }
};

// Its URL is put to the document's policies as soon as it counts, since a later policy does not undo it.
class BaseElement final : public dom::Element {
 public:
  using Element::Element;

  bool has_connection_steps() const override { return true; }
  void after_connection() override { document().base_url(); }
  void after_attribute_change(const dom::Name& /*name*/) override { document().base_url(); }
};

}  // namespace

void define_page_elements() {
  dom::define_element<RunningScriptElement>("script"_name);
  dom::define_element<RunningScriptElement>("script"_name, dom::kSvgNamespace);
  dom::define_element<TitleElement>("title"_name);
  dom::define_element<BaseElement>("base"_name);
  define_meta_element();
}

}  // namespace bulkhead::web
