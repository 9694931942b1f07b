#include "renderer-process/web/page/loading/inert_writes.h"

#include <algorithm>
#include <limits>

#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/html/html_parser.h"

namespace bulkhead::web {
namespace {

// Pages often write a document and never close it. Beyond this many, the oldest is closed for them.
constexpr std::size_t kMostOpenInertDocuments = 32;

}  // namespace

void clear_for_writing(dom::Document& document) {
  for (dom::Node* node = &document; node != nullptr; node = node->next_within(document)) {
    node->remove_all_listeners();
  }
  dom::replace_children(document, nullptr);
  document.is_in_quirks_mode = document.is_in_limited_quirks_mode = false;
  document.ready_state = dom::ReadyState::loading;
}

std::vector<InertWrites::OpenDocument>::iterator InertWrites::find(const dom::Document& document) {
  return std::ranges::find(open_, &document, &OpenDocument::document);
}

void InertWrites::open(dom::Document& document) {
  if (const auto old = find(document); old != open_.end()) open_.erase(old);
  if (open_.size() >= kMostOpenInertDocuments) close(*open_.front().document);
  clear_for_writing(document);
  open_.push_back({&document, std::make_shared<html::HtmlParser>(document, html::ScriptingMode::disabled)});
}

void InertWrites::write(dom::Document& document, std::string_view text) {
  if (find(document) == open_.end()) open(document);
  const std::shared_ptr<html::HtmlParser> parser = find(document)->parser;
  std::size_t budget = std::numeric_limits<std::size_t>::max();
  parser->append(text);
  parser->parse(budget);
  parser->flush_text();
}

void InertWrites::close(dom::Document& document) {
  const auto found = find(document);
  if (found == open_.end()) return;
  const std::shared_ptr<html::HtmlParser> parser = std::move(found->parser);
  open_.erase(found);
  parser->parse_all("");
  document.ready_state = dom::ReadyState::complete;
}

}  // namespace bulkhead::web
