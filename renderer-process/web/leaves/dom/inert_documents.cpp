// DOMParser, XMLSerializer and DOMImplementation.
#include "renderer-process/web/leaves/dom/inert_documents.h"

#include "common/text.h"
#include "common/wtf8.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/dom/xml_serializer.h"
#include "renderer-process/html/html_parser.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/names.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/xml/xml_parser.h"

namespace bulkhead::web {
namespace {

using dom::Document;

constexpr std::string_view kXmlTypes = "text/xml application/xml application/xhtml+xml image/svg+xml";

class DomParser final : public ScopedCell<Window> {
 public:
  BULKHEAD_INTERFACE("DOMParser", nullptr)
  using ScopedCell::ScopedCell;
};

class XmlSerializer final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("XMLSerializer", nullptr)
};

class Implementation final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("DOMImplementation", nullptr)

  explicit Implementation(Document& document) : document_(document) {}

  void trace(js::Tracer& tracer) const override { tracer(&document_); }
  Document& document() const { return document_; }

 private:
  Document& document_;
};

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-domparser-parsefromstring
js::Root<Document> parse_from_string(DomParser& self, const std::string& source, const std::string& type) {
  const Url& url = self.scope().document().url();
  if (type == "text/html") return parse_html_document(source, url);
  if (std::ranges::count(split(kXmlTypes), type) == 0)
    throw js::type_error("'" + type + "' is not a type that can be parsed");
  js::Root<Document> document = js::make<Document>(url, Document::xml_interface);
  document->content_type = type;
  if (const Status status = xml::parse_document(*document, to_well_formed(source)); !status)
    dom::replace_children(*document, xml::make_error_report(*document, status.error()).get());
  return document;
}

js::Root<Document> create_html_document(Implementation& /*self*/, const std::optional<std::string>& title) {
  js::Root<Document> document = js::make<Document>();
  html::build_empty_document(*document);
  if (title) {
    const js::Root<dom::Element> element = dom::create_element(*document, "title"_name);
    dom::append_child(*element, *js::make<dom::Text>(*document, *title));
    dom::append_child(*document->head(), *element);
  }
  return document;
}

js::Root<Document> create_xml_document(Implementation& /*self*/, const NamespaceArgument& space,
                                       const js::NullToEmpty& root_name,
                                       std::optional<dom::DocumentType*> doctype) {
  js::Root<Document> document = js::make<Document>(Url(), Document::xml_interface);
  js::Root<dom::Element> root;
  if (!root_name.empty()) {
    const QualifiedName name = checked_qualified_name(space, root_name, checked_element_name);
    root = dom::create_element(*document, name.local_name, name.namespace_uri, name.prefix);
  }
  if (doctype.value_or(nullptr) != nullptr) dom::append_child(*document, **doctype);
  if (root) dom::append_child(*document, *root);
  if (dom::kHtmlNamespace == space.value_or("")) document->content_type = "application/xhtml+xml";
  if (dom::kSvgNamespace == space.value_or("")) document->content_type = "image/svg+xml";
  return document;
}

}  // namespace

js::Root<Document> parse_html_document(std::string_view source, const Url& url) {
  js::Root<Document> document = js::make<Document>(url);
  html::parse_document(*document, source);
  return document;
}

Result<js::Root<Document>> parse_xml_document(std::string_view source, const Url& url,
                                              std::string content_type) {
  js::Root<Document> document = js::make<Document>(url, Document::xml_interface);
  document->content_type = std::move(content_type);
  if (const Status status = xml::parse_document(*document, source); !status) return status.error();
  return document;
}

void bind_inert_documents() {
  js::Binder<DomParser>(kWindow)
      .constructor([] { return js::make<DomParser>(Window::current()); })
      .method("parseFromString", parse_from_string);
  js::Binder<XmlSerializer>(kWindow)
      .constructor([] { return js::make<XmlSerializer>(); })
      .method("serializeToString",
              [](XmlSerializer& /*self*/, dom::Node& node) { return dom::outer_xml(node); });
  js::Binder<Implementation>(kWindow)
      .method("createHTMLDocument", create_html_document)
      .method("createDocument", create_xml_document)
      .method("createDocumentType",
              [](Implementation& self, std::string name, std::string public_id, std::string system_id) {
                return js::make<dom::DocumentType>(self.document(), checked_doctype_name(std::move(name)),
                                                   std::move(public_id), std::move(system_id));
              })
      .method("hasFeature", [](Implementation& /*self*/) { return true; });  // As the standard has it.
  js::Binder<Document>(kWindow)
      .constructor([] { return js::make<Document>(Url(), Document::own_interface); })
      .getter("implementation", [](Document& document) {
        return &dom::view_of<Implementation>(document, dom::View::implementation, document);
      });
}

}  // namespace bulkhead::web
