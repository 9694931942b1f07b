// Runs a document's parser, and the scripts that it stops at. A DocumentLoader has one while it parses, and
// document.open() replaces it. https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "renderer-process/html/html_parser.h"
#include "renderer-process/html/preload_scanner.h"
#include "renderer-process/web/page/loading/script_runner.h"
#include "renderer-process/xml/xml_parser.h"

namespace bulkhead::web {

class Window;

enum class ParserInput {
  markup,      // HTML or XML, whichever the document is.
  plain_text,  // It is shown as it is.
  written      // document.open() made the parser, and document.write() feeds it.
};

// It is shared with any call into it that is under way, since a script may have its owner drop it.
class ParserDriver : public std::enable_shared_from_this<ParserDriver> {
 public:
  ParserDriver(Window& window, ScriptRunner& scripts, ParserInput input, std::function<void()> on_finished);

  // These parse nothing until resume() is called.
  void append(std::string_view text);
  void close();

  // Parses until it has to wait for input or a script. After a while it leaves the rest to another task.
  void resume();

  // Parses `text` before it returns, unless a script blocks the parser. There must be an insertion point.
  void write(std::string_view text);
  void close_written_input();

  void abort();

  bool is_script_created() const { return input_ == ParserInput::written; }
  bool is_running_script() const { return script_nesting_ > 0; }
  bool has_insertion_point() const { return is_running_script() ? html_ != nullptr : is_script_created(); }

 private:
  void run(std::size_t& budget);
  void run_without_yielding();
  html::DocumentParser::Stop parse_and_run_scripts(std::size_t& budget);
  void with_insertion_point(const std::function<void()>& steps);
  void start_preloading();
  void preload_from(std::string_view text);
  void finish();

  Window& window_;
  ScriptRunner& scripts_;
  const ParserInput input_;
  std::function<void()> on_finished_;
  std::unique_ptr<html::HtmlParser> html_;  // One of these two is null.
  std::unique_ptr<xml::XmlParser> xml_;
  html::DocumentParser& parser_;
  std::optional<html::PreloadScanner> preload_scanner_;  // From when a script first blocks the parser.
  // Only a yield refills it, or the tasks of a body that has already arrived would all run back to back.
  std::size_t tokens_until_yield_;
  int script_nesting_ = 0;
  int active_runs_ = 0;
  bool is_resumption_queued_ = false;
  bool has_stopped_ = false;
};

}  // namespace bulkhead::web
