#include "renderer-process/dom/html_parser.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/tree_mutation.h"

namespace bulkhead::dom {
namespace {

bool is_same_parsed_node(const ParsedNode& left, const ParsedNode& right) {
  return left.type == right.type && left.depth == right.depth &&
         (left.type != Node::Type::element ||
          (left.text == right.text && left.attributes.size() == right.attributes.size()));
}

}  // namespace

HtmlParser::HtmlParser(Node& root, std::string source, const Element* context)
    : root_(root), source_(std::move(source)) {
  ParsedHtml parsed = parse_html(source_, context);
  nodes_ = std::move(parsed.nodes);
  if (context == nullptr) root.document().is_in_quirks_mode = parsed.is_in_quirks_mode;
}

void HtmlParser::attach_all() {
  while (attach_until_script().element) {
  }
}

HtmlParser::Script HtmlParser::attach_until_script(std::optional<InsertionPoint> stop) {
  while (next_ < nodes_.size() && (!stop || nodes_[next_].end <= source_.size() - *stop)) {
    const std::size_t index = next_;
    const js::Root<ScriptElement> script = js::as<ScriptElement>(&attach_next());
    if (!script) continue;

    if (next_ < nodes_.size() && nodes_[next_].type == Node::Type::text &&
        nodes_[next_].begin < nodes_[index].end) {
      const bool is_its_code = nodes_[next_].begin > nodes_[index].begin;
      if (is_its_code) append_child(*script, *create(nodes_[next_++], script->document()));
    }
    last_script_ = index;
    if (is_written_) end_of_started_scripts_ = nodes_[index].end;
    return {script, source_.size() - std::min(nodes_[index].end, source_.size())};
  }
  return {};
}

Node& HtmlParser::attach_next() {
  const ParsedNode& parsed = nodes_[next_++];
  const std::size_t depth = std::min(parsed.depth, open_nodes_.size());
  const js::Root<Node> parent = depth == 0 ? *root_ : open_nodes_[depth - 1]->content();
  const js::Root<Node> node = create(parsed, parent->document());
  open_node(parsed.depth, node);
  if (is_written_) {
    attached_.resize(next_);
    attached_.back() = node;
  }

  // A script may have given the document another root element.
  const bool is_second_root =
      parent->type() == Node::Type::document && parent->first_element_child() != nullptr;
  if (!is_second_root || node->type() == Node::Type::comment) append_child(*parent, *node);
  return *node;
}

void HtmlParser::open_node(std::size_t depth, const js::Root<Node>& node) {
  open_nodes_.resize(std::min(depth, open_nodes_.size()));
  open_nodes_.push_back(node);
}

js::Root<Node> HtmlParser::create(const ParsedNode& parsed, Document& document) const {
  if (parsed.type == Node::Type::text) return js::make<Text>(document, parsed.text);
  if (parsed.type == Node::Type::comment) return js::make<Comment>(document, parsed.text);
  if (parsed.type == Node::Type::doctype)
    return js::make<DocumentType>(document, parsed.text, parsed.attributes[0].value,
                                  parsed.attributes[1].value);

  const js::Root<Element> element = create_element(document, parsed.text, *parsed.space);
  if (auto* script = js::as<ScriptElement>(element.get())) {
    script->is_parser_inserted = true;
    script->force_async = false;
    script->already_started = root_->document().window() == nullptr ||
                              root_->type() != Node::Type::document || parsed.end <= end_of_started_scripts_;
  }
  std::vector<Attribute> attributes = parsed.attributes;
  element->parser_set_attributes(attributes, parsed.position);
  return element;
}

void HtmlParser::insert_source(InsertionPoint at, std::string_view text) {
  // The new text comes after the last script, so that script is where to find our place again.
  const std::size_t script_begin = nodes_[last_script_].begin;
  const std::size_t attached_since = next_ - last_script_;
  const std::size_t old_text_size = nodes_[next_ - 1].text.size();
  source_.insert(source_.size() - at, text);
  nodes_ = parse_html(source_).nodes;

  const auto script = std::ranges::find_if(nodes_, [&](const ParsedNode& node) {
    return node.begin == script_begin && node.type == Node::Type::element && node.text == "script";
  });
  // It is gone only if the text made the page a frameset. Then nothing more is attached.
  last_script_ = std::min<std::size_t>(script - nodes_.begin(), nodes_.size() - 1);
  next_ = std::min(last_script_ + attached_since, nodes_.size());

  // The new text may continue a text node that is already in the tree.
  auto* last_text = js::as<Text>(open_nodes_.back().get());
  const ParsedNode& last = nodes_[next_ - 1];
  if (last_text != nullptr && last.type == Node::Type::text && last.text.size() > old_text_size) {
    last_text->set_data(last.text);
  }
}

void HtmlParser::append_source(std::string_view text) {
  source_ += text;
  ParsedHtml parsed = parse_html(source_);
  root_->document().is_in_quirks_mode = parsed.is_in_quirks_mode;
  const std::vector<ParsedNode> old = std::exchange(nodes_, std::move(parsed.nodes));
  attached_.resize(next_);
  next_ =
      std::min<std::size_t>(next_, std::ranges::mismatch(old, nodes_, is_same_parsed_node).in1 - old.begin());
  const std::vector<js::Root<Node>> attached = attached_;

  open_nodes_.clear();
  for (std::size_t i = 0; i < next_; ++i) {
    if (attached[i]) open_node(nodes_[i].depth, attached[i]);
  }
  for (std::size_t i = 0; i < attached.size(); ++i) {
    auto* data = js::as<CharacterData>(attached[i].get());
    if (i >= next_ && attached[i]) remove(*attached[i]);
    if (i < next_ && data != nullptr && nodes_[i].text != old[i].text) data->set_data(nodes_[i].text);
  }
}

js::Root<DocumentFragment> parse_fragment(Element& context, std::string source) {
  const js::Root<DocumentFragment> fragment = js::make<DocumentFragment>(context.content().document());
  HtmlParser(*fragment, std::move(source), &context).attach_all();
  return fragment;
}

}  // namespace bulkhead::dom
