// The input is an XML document, which is parsed and written out again, and a fragment within that document.
#include "common/check.h"
#include "renderer-process/dom/xml_serializer.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/xml/xml_parser.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/support/realm/test_realm.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  static const js::TestRealm* const realm = new js::TestRealm;
  BULKHEAD_CHECK(realm->reported_exceptions().empty());
  js::Runtime::current().collect_garbage_if_due();  // No event loop does it here.

  const std::string source = encoding::decode(input);
  const js::Root<dom::Document> document = js::make<dom::Document>(Url(), dom::Document::xml_interface);
  const Status status = xml::parse_document(*document, source);
  dom::Element* root = document->first_element_child();
  BULKHEAD_CHECK(!status || root != nullptr);
  dom::outer_xml(*document);
  if (root != nullptr) static_cast<void>(xml::parse_fragment(*root, source, html::ScriptingMode::inert));
}

}  // namespace bulkhead
