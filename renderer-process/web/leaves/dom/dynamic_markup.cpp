#include "renderer-process/web/leaves/dom/dynamic_markup.h"

#include "common/wtf8.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/html/html_parser.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/page/frames/frame_navigation.h"
#include "renderer-process/web/page/local-window/local_window.h"
#include "renderer-process/xml/xml_parser.h"

namespace bulkhead::web {
namespace {

LocalWindow& writing_window() {
  return static_cast<LocalWindow&>(Window::calling());
}

void check_is_writable(const dom::Document& document) {
  if (!document.is_html) throw js::dom_exception("InvalidStateError", "only an HTML document can be written");
  if (document.markup_insertion_blockers > 0)
    throw js::dom_exception("InvalidStateError", "the parser is constructing a custom element");
}

// With three arguments it is another name for window.open().
js::Value open_document(dom::Document& document, const js::Rest& arguments) {
  LocalWindow* window = LocalWindow::of(document);
  if (arguments.size() >= 3) {
    const std::string url = arguments[0].to_string();
    const std::string target = arguments[1].to_string();
    const std::string features = arguments[2].to_string();
    if (window == nullptr || window->is_shut_down())
      throw js::dom_exception("InvalidAccessError", "the document has no window");
    return open_window(*window, url, target, features).value();
  }
  check_is_writable(document);
  if (window != nullptr) {
    window->loader().open(writing_window());
  } else {
    writing_window().loader().inert_writes().open(document);
  }
  return js::Value::of(&document);
}

auto document_writer(std::string_view ending) {
  return [ending](dom::Document& document, const js::Rest& pieces) {
    std::string text;
    for (const js::Value& piece : pieces) {
      text += js::from_js<std::string>(piece);
    }
    text += ending;
    check_is_writable(document);
    if (LocalWindow* window = LocalWindow::of(document))
      return window->loader().write(writing_window(), text);
    writing_window().loader().inert_writes().write(document, text);
  };
}

void close_document(dom::Document& document) {
  check_is_writable(document);
  if (LocalWindow* window = LocalWindow::of(document)) return window->loader().close();
  writing_window().loader().inert_writes().close(document);
}

}  // namespace

js::Root<dom::DocumentFragment> parse_markup(dom::Element& context, std::string_view markup,
                                             html::ScriptingMode scripting) {
  if (context.document().is_html) return html::parse_fragment(context, markup, scripting);
  const Result<js::Root<dom::DocumentFragment>> fragment =
      xml::parse_fragment(context, to_well_formed(std::string(markup)), scripting);
  if (!fragment)
    throw js::dom_exception("SyntaxError", "the markup is not well-formed XML: " + fragment.error().message);
  return *fragment;
}

js::Root<dom::DocumentFragment> parse_markup_for(dom::Node& parent, std::string_view markup,
                                                 html::ScriptingMode scripting) {
  js::Root<dom::Element> context = parent.as_element();
  if (!context || (context->is_html("html"_name) && parent.document().is_html))
    context = dom::create_element(parent.document(), "body"_name);
  return parse_markup(*context, markup, scripting);
}

void bind_document_writing() {
  js::Binder<dom::Document>(kWindow)
      .method("open", open_document)
      .method("close", close_document)
      .method("write", document_writer(""))
      .method("writeln", document_writer("\n"));
}

}  // namespace bulkhead::web
