// document.open(), write() and close() on documents that have no window, and so no loader.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "renderer-process/dom/document.h"

namespace bulkhead::html {
class HtmlParser;
}

namespace bulkhead::web {

// The steps of document.open() that every document takes. They may run script.
void clear_for_writing(dom::Document& document);

// A parser keeps its document alive, so it cannot belong to that document. It belongs to the window that
// writes.
class InertWrites {
 public:
  void open(dom::Document& document);
  void write(dom::Document& document, std::string_view text);
  void close(dom::Document& document);
  void clear() { open_.clear(); }

 private:
  struct OpenDocument {
    dom::Document* document;
    std::shared_ptr<html::HtmlParser> parser;
  };

  std::vector<OpenDocument>::iterator find(const dom::Document& document);

  std::vector<OpenDocument> open_;
};

}  // namespace bulkhead::web
