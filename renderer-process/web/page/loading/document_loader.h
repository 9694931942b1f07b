// Takes a window's document from its commit to its load event. It is part of that window.
// https://html.spec.whatwg.org/multipage/parsing.html#the-end
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ipc/messages/page.h"
#include "renderer-process/dom/html_parser.h"
#include "renderer-process/web/page/loading/script_runner.h"

namespace bulkhead::web {

class DocumentLoader {
 public:
  explicit DocumentLoader(Window& window);

  void start(const msg::DocumentContent& content);

  // Fills the document at once, from markup without scripts.
  void build_fixed_page(std::string source);

  // Call it when something that the parser may be waiting for has come.
  void advance();

  // Call it when a script, an image or a frame has stopped holding up the load event.
  void check_ready_to_load();

  void drop_roots();

  ScriptRunner& scripts() { return scripts_; }

  // https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#opening-the-input-stream
  void open();
  void write(const std::string& text);
  void close();

 private:
  enum class Stage {
    receiving,
    built,  // From fixed markup.
    parsing,
    running_deferred,
    firing_content_loaded,
    waiting_for_resources,
    firing_load
  };

  void show_response(const Response& response);
  void show_error_page(const std::string& cause);
  void parse(std::string source);

  void write_at_end(const std::string& text);
  bool continue_parsing(std::optional<dom::HtmlParser::InsertionPoint> stop = {});
  void run_microtasks_if_outermost();
  void finish_parsing();
  void set_ready_state(dom::ReadyState state);
  bool is_load_delayed() const;
  void fire_load();

  Window& window_;
  ScriptRunner scripts_;
  Stage stage_ = Stage::receiving;
  std::shared_ptr<dom::HtmlParser>
      parser_;            // Shared with a call into it, whose listeners may open() another.
  bool is_open_ = false;  // Between open() and close().
  std::vector<dom::HtmlParser::InsertionPoint>
      insertion_points_;  // Of the parser's scripts that are running.
  dom::HtmlParser::InsertionPoint after_blocking_script_ = 0;
  std::optional<Error> body_error_;
};

}  // namespace bulkhead::web
