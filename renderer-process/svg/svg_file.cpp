#include "renderer-process/svg/svg_file.h"

#include <chrono>
#include <vector>

#include "renderer-process/encoding/decoder.h"
#include "renderer-process/style/sheets/conditions.h"
#include "renderer-process/xml/xml_parser.h"

namespace bulkhead::svg {

Result<js::Root<dom::Document>> SvgFile::parse(std::string_view bytes, const Url& url) {
  if (bytes.size() > kLargestFileBytes)
    return fail("the file has {} bytes, and the limit for SVG is {}", bytes.size(), kLargestFileBytes);
  const js::Root<dom::Document> document = js::make<dom::Document>(url, dom::Document::xml_interface);
  if (const Status parsed = xml::parse_document(*document, encoding::decode(bytes)); !parsed)
    return parsed.error();
  const dom::Element* root = document->first_element_child();
  if (root == nullptr || !root->is_svg("svg"_name))
    return fail("its root is not an <svg> element in SVG's namespace");
  return document;
}

SvgFile::SvgFile(dom::Document& document, Size viewport) : document_(document), styles_(document) {
  std::vector<const style::StyleSheet*> enabled;
  document.find_descendant([&](const dom::Element& element) {
    if (element.is_svg("style"_name) &&
        style::media_matches(style::tokenize(element.attribute_or_empty("media"_name)), viewport))
      enabled.push_back(&sheets_.emplace_back(style::SharedSheet::get(element.child_text(), {})));
    return false;
  });
  styles_.set_sheets(enabled, viewport);
  styles_.update();
  // A file does not animate. What fades in or moves into place is shown as it ends up.
  if (!styles_.timeline().start_waiting(TimePoint())) return;
  styles_.advance_animations(TimePoint() + std::chrono::hours(1));
  styles_.update();
  styles_.timeline().stop();
}

}  // namespace bulkhead::svg
