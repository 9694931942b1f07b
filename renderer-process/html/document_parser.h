// What a document's loader needs of a parser, whether of HTML or XML. It belongs to the DOM's thread.
// A parser holds roots, so its owner must drop it when the document is done with it.
#pragma once

#include <cstddef>
#include <limits>
#include <string_view>

#include "renderer-process/dom/html_elements.h"

namespace bulkhead::html {

class DocumentParser {
 public:
  enum class Stop {
    needs_input,
    at_script,  // Its owner prepares `script`, and calls parse() again once no script blocks the parser.
    out_of_budget,
    finished
  };

  struct Progress {
    Stop stop;
    js::Root<dom::ScriptElement> script;
  };

  virtual ~DocumentParser() = default;

  // The source is UTF-8 that may hold lone surrogates. These two parse nothing.
  virtual void append(std::string_view source) = 0;
  virtual void close() = 0;

  // Parses until it must stop, and takes one from `budget` for each token. Changes to the tree can run
  // scripts: if one of those calls this, the call does nothing.
  virtual Progress parse(std::size_t& budget) = 0;

  // From now on parse() does nothing, and a call that is under way returns after its current token.
  virtual void abort() = 0;

  // Parses all of a document that stops for no script.
  void parse_all(std::string_view source) {
    append(source);
    close();
    std::size_t budget = std::numeric_limits<std::size_t>::max();
    parse(budget);
  }
};

}  // namespace bulkhead::html
