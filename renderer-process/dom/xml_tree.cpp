#include "renderer-process/dom/xml_tree.h"

#include <expat.h>

#include <memory>
#include <utility>

#include "common/text.h"

namespace bulkhead::dom {
namespace {

// Expat joins a name's namespace, local name and prefix with it. XML allows it in none of them.
constexpr char kNameSeparator[] = "\x01";

struct XmlName {
  explicit XmlName(std::string_view joined) {
    const std::vector<std::string_view> parts = split(joined, kNameSeparator);
    local_name = parts[parts.size() > 1 ? 1 : 0];
    if (parts.size() > 1) space = &Namespace::of(parts[0], parts.size() > 2 ? parts[2] : "");
  }

  std::string local_name;
  const Namespace* space = &kNoNamespace;
};

class XmlCollector {
 public:
  static XmlCollector& behind(void* user_data) { return *static_cast<XmlCollector*>(user_data); }

  void declare_namespace(const char* prefix, const char* uri) {
    const Namespace& space = Namespace::of(kXmlnsNamespace, prefix == nullptr ? "" : "xmlns");
    declarations_.push_back(
        {space.qualify(prefix == nullptr ? "xmlns" : prefix), uri == nullptr ? "" : uri, &space});
  }

  void start_element(const char* joined_name, const char** attributes) {
    const XmlName name(joined_name);
    ParsedNode& node = add(Node::Type::element, name.local_name);
    node.space = name.space;
    node.attributes = std::exchange(declarations_, {});
    for (; *attributes != nullptr; attributes += 2) {
      const XmlName attribute(attributes[0]);
      node.attributes.push_back(
          {attribute.space->qualify(attribute.local_name), attributes[1], attribute.space});
    }
    ++depth_;
  }

  void end_element() { --depth_; }

  void add_text(std::string_view text) {
    const bool continues = nodes.back().type == Node::Type::text && nodes.back().depth == depth_;
    (continues ? nodes.back() : add(Node::Type::text, "")).text += text;
  }

  void add_doctype(const char* name, const char* public_id, const char* system_id) {
    add(Node::Type::doctype, name).attributes = {Attribute("", public_id == nullptr ? "" : public_id),
                                                 Attribute("", system_id == nullptr ? "" : system_id)};
  }

  ParsedNode& add(Node::Type type, std::string text) {
    return nodes.emplace_back(ParsedNode{type, std::min(depth_, kDeepestParsedNode), std::move(text)});
  }

  std::vector<ParsedNode> nodes;

 private:
  std::vector<Attribute> declarations_;  // For the element that is about to start.
  std::size_t depth_ = 0;
};

void set_xml_handlers(XML_Parser parser) {
  XML_SetElementHandler(
      parser,
      [](void* self, const char* name, const char** attributes) noexcept {
        XmlCollector::behind(self).start_element(name, attributes);
      },
      [](void* self, const char* /*name*/) noexcept { XmlCollector::behind(self).end_element(); });
  XML_SetStartNamespaceDeclHandler(parser, [](void* self, const char* prefix, const char* uri) noexcept {
    XmlCollector::behind(self).declare_namespace(prefix, uri);
  });
  XML_SetCharacterDataHandler(parser, [](void* self, const char* text, int size) noexcept {
    XmlCollector::behind(self).add_text({text, static_cast<std::size_t>(size)});
  });
  XML_SetCommentHandler(parser, [](void* self, const char* text) noexcept {
    XmlCollector::behind(self).add(Node::Type::comment, text);
  });
  XML_SetStartDoctypeDeclHandler(parser, [](void* self, const char* name, const char* system_id,
                                            const char* public_id, int /*has_subset*/) noexcept {
    XmlCollector::behind(self).add_doctype(name, public_id, system_id);
  });
}

}  // namespace

Result<std::vector<ParsedNode>> parse_xml(std::string_view source) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
      XML_ParserCreateNS("UTF-8", kNameSeparator[0]), XML_ParserFree);
  if (!parser || !std::in_range<int>(source.size())) return fail("the text is too long");
  XmlCollector collector;
  XML_SetUserData(parser.get(), &collector);
  XML_SetReturnNSTriplet(parser.get(), XML_TRUE);
  set_xml_handlers(parser.get());
  if (XML_Parse(parser.get(), source.data(), static_cast<int>(source.size()), XML_TRUE) == XML_STATUS_OK)
    return std::move(collector.nodes);
  // Newer releases of Expat prefer 64-bit twins of these, which Debian 12's lacks.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  return fail("error on line {} at column {}: {}", XML_GetCurrentLineNumber(parser.get()),
              XML_GetCurrentColumnNumber(parser.get()) + 1, XML_ErrorString(XML_GetErrorCode(parser.get())));
#pragma GCC diagnostic pop
}

}  // namespace bulkhead::dom
