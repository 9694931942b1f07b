#include "renderer-process/xml/xml_parser.h"

#include <map>
#include <utility>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/dom/xml_serializer.h"
#include "renderer-process/js/ce_reactions.h"

namespace bulkhead::xml {
namespace {

// Expat gets this much at a time, which bounds the queue of events.
constexpr std::size_t kReadSize = std::size_t{64} << 10;

// A start tag that declares every prefix that is in scope at `context`.
std::string start_tag_standing_for(const dom::Element& context) {
  std::map<std::string, std::string_view> declarations;
  for (const dom::Element* element = &context; element != nullptr; element = element->parent_element()) {
    const std::string_view prefix = element->prefix().view();
    declarations.emplace(prefix.empty() ? "xmlns" : "xmlns:" + std::string(prefix),
                         element->namespace_uri().view());
    for (const dom::Attribute& attribute : element->attributes()) {
      if (attribute.namespace_uri == dom::kXmlnsNamespace)
        declarations.emplace(attribute.name.view(), attribute.value.view());
    }
  }
  std::string tag = "<context";
  for (const auto& [name, uri] : declarations) {
    if (!uri.empty()) tag += dom::xml_attribute(name, uri);
  }
  return tag + '>';
}

}  // namespace

XmlParser::Progress XmlParser::parse(std::size_t& budget) {
  if (std::exchange(is_busy_, true)) return {Stop::needs_input};
  Progress progress = process_events(budget);
  is_busy_ = false;
  if (progress.stop == Stop::finished) text_inserter_.finish();
  return progress;
}

XmlParser::Progress XmlParser::process_events(std::size_t& budget) {
  while (!is_aborted_) {
    if (error_ || (has_read_all_ && reader_.events.empty())) return {Stop::finished};
    if (budget == 0) return {Stop::out_of_budget};
    if (reader_.events.empty()) {
      if (!read_more()) break;
      continue;
    }
    --budget;
    XmlEvent event = std::move(reader_.events.front());
    reader_.events.pop_front();
    if (const js::Root<dom::ScriptElement> script = process(std::move(event)))
      return {Stop::at_script, script};
  }
  return {Stop::needs_input};
}

// False if there is nothing more to read yet.
bool XmlParser::read_more() {
  const std::string_view piece = std::string_view(source_).substr(source_offset_, kReadSize);
  if (piece.empty() && !is_closed_) return false;
  source_offset_ += piece.size();
  has_read_all_ = is_closed_ && source_offset_ == source_.size();
  reader_.read(piece, has_read_all_);
  if (source_offset_ > source_.size() / 2) source_.erase(0, std::exchange(source_offset_, 0));
  return true;
}

// Gives the script that the event ends, if it is one for the parser's owner to prepare.
js::Root<dom::ScriptElement> XmlParser::process(XmlEvent event) {
  using enum XmlEvent::Type;
  dom::Document& document = current_parent().document();
  switch (event.type) {
    case start_tag:
      open_element(event);
      break;
    case end_tag: {
      const js::Root<dom::Element> element = open_.back()->as_element();
      open_.pop_back();
      return element ? html::finish_if_script(*element, scripting_) : nullptr;
    }
    case text:
      text_inserter_.insert(current_parent(), event.data);
      break;
    case cdata:
      insert(*js::make<dom::CDataSection>(document, event.data));
      break;
    case comment:
      insert(*js::make<dom::Comment>(document, event.data));
      break;
    case processing_instruction:
      insert(*js::make<dom::ProcessingInstruction>(document, event.name.local_name, event.data));
      break;
    case doctype:
      insert(*js::make<dom::DocumentType>(document, event.name.local_name, event.public_id, event.system_id));
      break;
    case error:
      error_ = Error{std::move(event.data)};
      break;
  }
  return nullptr;
}

void XmlParser::open_element(const XmlEvent& event) {
  if (open_.empty() && root_->type() == dom::Node::Type::fragment) return open_.push_back(root_);

  js::Root<dom::Element> element =
      dom::create_element(current_parent().document(), dom::Name(event.name.local_name),
                          dom::Name(event.name.namespace_uri), dom::Name(event.name.prefix));
  std::vector<dom::Attribute> attributes;
  attributes.reserve(event.attributes.size());
  for (const auto& [name, value] : event.attributes) {
    attributes.emplace_back(dom::Name(name.qualified()), dom::Name(value), dom::Name(name.namespace_uri));
  }
  html::mark_if_parsed_script(*element, scripting_);
  element->parser_set_attributes(attributes, {.line = event.line});
  if (const dom::Name* is = element->attribute("is"_name)) dom::set_is_value(*element, *is);
  if (dom::can_be_upgraded(*element) && root_->type() == dom::Node::Type::document) {
    element = html::construct_custom_element(*element, scripting_);
    const js::ReactionScope reactions;
    if (element->parent() == nullptr && !dom::is_shadow_including_ancestor(*element, current_parent()))
      insert(*element);
  } else {
    dom::try_to_upgrade(*element);
    insert(*element);
  }
  open_.emplace_back(element);
}

dom::Node& XmlParser::current_parent() const {
  return open_.empty() ? *root_ : open_.back()->content();
}

void XmlParser::insert(dom::Node& node) {
  const bool is_too_deep = open_.size() > html::kDeepestParsedElement && node.as_element() != nullptr;
  dom::Node& parent = is_too_deep ? open_[html::kDeepestParsedElement - 1]->content() : current_parent();
  if (html::has_room_for(parent, node)) dom::parser_insert(parent, node);
}

Status parse_document(dom::Document& document, std::string_view source) {
  XmlParser parser(document, html::ScriptingMode::disabled);
  parser.parse_all(source);
  if (parser.error()) return *parser.error();
  return {};
}

Result<js::Root<dom::DocumentFragment>> parse_fragment(dom::Element& context, std::string_view source,
                                                       html::ScriptingMode scripting) {
  js::Root<dom::DocumentFragment> fragment = js::make<dom::DocumentFragment>(context.content().document());
  XmlParser parser(*fragment, scripting);
  parser.append(start_tag_standing_for(context));
  parser.append(source);
  parser.parse_all("</context>");
  if (parser.error()) return *parser.error();
  return fragment;
}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-domparser-parsefromstring
js::Root<dom::Element> make_error_report(dom::Document& document, const Error& error) {
  js::Root<dom::Element> report = dom::create_element(
      document, "parsererror"_name, "http://www.mozilla.org/newlayout/xml/parsererror.xml"_name);
  dom::replace_children_with_text(*report, error.message);
  return report;
}

}  // namespace bulkhead::xml
