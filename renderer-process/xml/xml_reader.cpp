#include "renderer-process/xml/xml_reader.h"

#include <expat.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/check.h"
#include "common/text.h"
#include "renderer-process/html/tokenizer/character_reference.h"

namespace bulkhead::xml {
namespace {

using EventType = XmlEvent::Type;

// Expat joins a name's namespace, local name and prefix with it. XML allows it in none of them.
constexpr char kNameSeparator[] = "\x01";

// The doctypes that bring HTML's named characters with them:
// https://html.spec.whatwg.org/multipage/xhtml.html#parsing-xhtml-documents
constexpr std::string_view kXhtmlPublicIds =
    "-//W3C//DTD XHTML 1.0 Transitional//EN\n"
    "-//W3C//DTD XHTML 1.1//EN\n"
    "-//W3C//DTD XHTML 1.0 Strict//EN\n"
    "-//W3C//DTD XHTML 1.0 Frameset//EN\n"
    "-//W3C//DTD XHTML Basic 1.0//EN\n"
    "-//W3C//DTD XHTML 1.1 plus MathML 2.0//EN\n"
    "-//W3C//DTD XHTML 1.1 plus MathML 2.0 plus SVG 1.1//EN\n"
    "-//W3C//DTD MathML 2.0//EN\n"
    "-//WAPFORUM//DTD XHTML Mobile 1.0//EN\n"
    "-//WAPFORUM//DTD XHTML Mobile 1.1//EN\n"
    "-//WAPFORUM//DTD XHTML Mobile 1.2//EN";

XmlReader& reader_behind(void* user_data) {
  return *static_cast<XmlReader*>(user_data);
}

std::string text_or_empty(const char* text) {
  return text != nullptr ? text : "";
}

XmlName split_name(std::string_view joined) {
  const std::vector<std::string_view> parts = split(joined, kNameSeparator);
  if (parts.size() == 1) return {.local_name = std::string(joined)};
  return {std::string(parts[0]), std::string(parts.size() > 2 ? parts[2] : ""), std::string(parts[1])};
}

std::string named_character_declarations() {
  std::string declarations;
  html::for_each_named_reference([&](std::string_view name, std::string_view characters) {
    if (!name.ends_with(';')) return;
    name.remove_suffix(1);
    // An entity's value is read twice, so ASCII, which may be markup, is escaped twice.
    const bool is_ascii = (characters.front() & 0x80) == 0;
    declarations += fmt::format(R"(<!ENTITY {} "{}{}">)", name,
                                is_ascii ? fmt::format("&#38;#{};", int{characters[0]}) : "",
                                characters.substr(is_ascii ? 1 : 0));
  });
  return declarations;
}

int read_external_entity(XML_Parser expat, const char* context, const char* /*base*/,
                         const char* /*system_id*/, const char* public_id) noexcept {
  const bool is_xhtml_dtd =
      context == nullptr && std::ranges::count(split(kXhtmlPublicIds, "\n"), text_or_empty(public_id)) > 0;
  if (!is_xhtml_dtd) return XML_STATUS_OK;
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> dtd(
      XML_ExternalEntityParserCreate(expat, nullptr, "UTF-8"), XML_ParserFree);
  const std::string declarations = named_character_declarations();
  return dtd ? XML_Parse(dtd.get(), declarations.data(), static_cast<int>(declarations.size()), XML_TRUE)
             : XML_STATUS_ERROR;
}

// Newer releases of Expat prefer 64-bit twins of these two, which Debian 12's lacks.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
unsigned current_line(XML_Parser expat) {
  return XML_GetCurrentLineNumber(expat);
}

unsigned current_column(XML_Parser expat) {
  return XML_GetCurrentColumnNumber(expat) + 1;
}
#pragma GCC diagnostic pop

}  // namespace

XmlReader::XmlReader() : expat_(XML_ParserCreateNS("UTF-8", kNameSeparator[0]), XML_ParserFree) {
  BULKHEAD_CHECK(expat_ != nullptr);
  XML_SetUserData(expat_.get(), this);
  XML_SetReturnNSTriplet(expat_.get(), XML_TRUE);
  set_content_handlers();
  set_doctype_handlers();
}

void XmlReader::set_content_handlers() {
  XML_Parser expat = expat_.get();
  XML_SetElementHandler(
      expat,
      [](void* self, const char* name, const char** attributes) noexcept {
        reader_behind(self).add_start_tag(name, attributes);
      },
      [](void* self, const char* /*name*/) noexcept {
        reader_behind(self).events.push_back({EventType::end_tag});
      });
  XML_SetStartNamespaceDeclHandler(expat, [](void* self, const char* prefix, const char* uri) noexcept {
    const XmlName name{"http://www.w3.org/2000/xmlns/", prefix != nullptr ? "xmlns" : "",
                       prefix != nullptr ? prefix : "xmlns"};
    reader_behind(self).declarations_.push_back({name, text_or_empty(uri)});
  });
  XML_SetCharacterDataHandler(expat, [](void* self, const char* text, int size) noexcept {
    reader_behind(self).add_text({text, static_cast<std::size_t>(size)});
  });
  XML_SetCdataSectionHandler(
      expat, [](void* self) noexcept { reader_behind(self).is_in_cdata_ = true; },
      [](void* self) noexcept {
        XmlReader& reader = reader_behind(self);
        reader.is_in_cdata_ = false;
        reader.events.push_back({EventType::cdata, std::exchange(reader.cdata_, {})});
      });
  XML_SetCommentHandler(expat, [](void* self, const char* text) noexcept {
    XmlReader& reader = reader_behind(self);
    if (!reader.is_in_doctype_) reader.events.push_back({EventType::comment, text});
  });
  XML_SetProcessingInstructionHandler(expat, [](void* self, const char* target, const char* data) noexcept {
    XmlReader& reader = reader_behind(self);
    if (!reader.is_in_doctype_)
      reader.events.push_back({EventType::processing_instruction, data, {.local_name = target}});
  });
}

void XmlReader::set_doctype_handlers() {
  XML_SetParamEntityParsing(expat_.get(), XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE);
  XML_SetExternalEntityRefHandler(expat_.get(), read_external_entity);
  XML_SetDoctypeDeclHandler(
      expat_.get(),
      [](void* self, const char* name, const char* system_id, const char* public_id,
         int /*has_subset*/) noexcept {
        reader_behind(self).is_in_doctype_ = true;
        reader_behind(self).events.push_back({.type = EventType::doctype,
                                              .name = {.local_name = name},
                                              .public_id = text_or_empty(public_id),
                                              .system_id = text_or_empty(system_id)});
      },
      [](void* self) noexcept { reader_behind(self).is_in_doctype_ = false; });
}

void XmlReader::add_start_tag(const char* name, const char** attributes) {
  XmlEvent& event = events.emplace_back(XmlEvent{.type = EventType::start_tag,
                                                 .name = split_name(name),
                                                 .attributes = std::exchange(declarations_, {}),
                                                 .line = current_line(expat_.get())});
  for (; *attributes != nullptr; attributes += 2) {
    event.attributes.push_back({split_name(attributes[0]), attributes[1]});
  }
}

void XmlReader::add_text(std::string_view text) {
  if (!is_in_cdata_ && (events.empty() || events.back().type != EventType::text))
    events.push_back({EventType::text});
  (is_in_cdata_ ? cdata_ : events.back().data) += text;
}

void XmlReader::read(std::string_view source, bool is_last) {
  XML_Parser expat = expat_.get();
  if (XML_Parse(expat, source.data(), static_cast<int>(source.size()), is_last ? XML_TRUE : XML_FALSE) ==
      XML_STATUS_OK)
    return;
  events.push_back(
      {EventType::error, fmt::format("error on line {} at column {}: {}", current_line(expat),
                                     current_column(expat), XML_ErrorString(XML_GetErrorCode(expat)))});
}

}  // namespace bulkhead::xml
