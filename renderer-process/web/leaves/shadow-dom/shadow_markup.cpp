// Markup that holds shadow roots, or is put into one:
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#unsafe-html-parsing-methods

#include <algorithm>

#include "renderer-process/dom/html_serializer.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/dom/xml_serializer.h"
#include "renderer-process/html/html_parser.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/dynamic_markup.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/leaves/shadow-dom/bindings.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::ShadowRoot;

struct GetHtmlOptions {
  void declare(js::Members& members) {
    members({{"serializableShadowRoots", includes_serializable}, {"shadowRoots", roots}});
  }

  bool includes_serializable = false;
  std::vector<js::Root<ShadowRoot>> roots;
};

std::string get_html(dom::Node& node, const GetHtmlOptions& options) {
  return dom::inner_html(node, [&](const ShadowRoot& root) {
    return (options.includes_serializable && root.options.is_serializable) ||
           std::ranges::count(options.roots, &root, &js::Root<ShadowRoot>::get) > 0;
  });
}

void set_html_unsafe(dom::Node& node, const std::string& markup) {
  dom::Element& context = node.is_shadow_root() ? *static_cast<ShadowRoot&>(node).host() : *node.as_element();
  const js::Root<dom::DocumentFragment> fragment = html::parse_fragment_with_shadow_roots(context, markup);
  dom::parser_replace_children(node.content(), *fragment);
}

js::Root<dom::Document> parse_html_unsafe(const std::string& markup) {
  js::Root<dom::Document> document = js::make<dom::Document>();
  html::parse_document_with_shadow_roots(*document, markup);
  return document;
}

}  // namespace

void bind_shadow_markup() {
  for (js::Interface* interface : {&dom::Element::own_interface, &ShadowRoot::own_interface}) {
    js::Binder<dom::Node>(*interface, kWindow)
        .method("getHTML", get_html)
        .method("setHTMLUnsafe", set_html_unsafe);
  }
  js::Binder<dom::Document>(kWindow).static_method("parseHTMLUnsafe", parse_html_unsafe);
  js::Binder<ShadowRoot>(kWindow).attribute(
      "innerHTML",
      [](ShadowRoot& root) { return root.document().is_html ? dom::inner_html(root) : dom::inner_xml(root); },
      [](ShadowRoot& root, const js::NullToEmpty& markup) {
        const js::Root<dom::DocumentFragment> fragment = parse_markup(*root.host(), markup);
        dom::parser_replace_children(root, *fragment);
      });
  js::Interface& declaration = dom::TemplateElement::own_interface;
  reflect_keyword(declaration, "shadowRootMode", "open closed");
  reflect(declaration, Reflected::boolean,
          "shadowRootDelegatesFocus shadowRootClonable shadowRootSerializable");
}

}  // namespace bulkhead::web
