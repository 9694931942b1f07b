// XML source as a queue of events, by Expat. It reads no external entity. Any thread.
// Nodes are made from the queue rather than in Expat's callbacks, as making one can run script or throw.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct XML_ParserStruct;

namespace bulkhead::xml {

struct XmlName {
  std::string qualified() const { return prefix.empty() ? local_name : prefix + ':' + local_name; }

  std::string namespace_uri;
  std::string prefix;
  std::string local_name;
};

struct XmlAttribute {
  XmlName name;
  std::string value;
};

struct XmlEvent {
  enum class Type { start_tag, end_tag, text, cdata, comment, processing_instruction, doctype, error };

  Type type;
  std::string data;  // For an error, its message, with the line and column.
  XmlName name;      // Of an element or a doctype, or the target of a processing instruction.
  std::vector<XmlAttribute> attributes;
  std::string public_id;
  std::string system_id;
  unsigned line = 1;
};

class XmlReader {
 public:
  XmlReader();
  XmlReader(const XmlReader&) = delete;
  XmlReader& operator=(const XmlReader&) = delete;

  // `source` is UTF-8, whatever its declaration says. An error is the last event.
  void read(std::string_view source, bool is_last);

  std::deque<XmlEvent> events;

 private:
  void set_content_handlers();
  void set_doctype_handlers();
  void add_text(std::string_view text);
  void add_start_tag(const char* name, const char** attributes);

  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> expat_;
  std::vector<XmlAttribute> declarations_;  // The xmlns attributes of the element that is about to start.
  std::string cdata_;
  bool is_in_cdata_ = false;
  bool is_in_doctype_ = false;
};

}  // namespace bulkhead::xml
