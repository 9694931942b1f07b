// Takes a window's document from its commit to its load event. It is part of that window.
// https://html.spec.whatwg.org/multipage/parsing.html#the-end
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/mime_type.h"
#include "ipc/messages/page.h"
#include "renderer-process/web/page/loading/inert_writes.h"
#include "renderer-process/web/page/loading/script_runner.h"

namespace bulkhead::web {

class NavigationBody;
class ParserDriver;
enum class ParserInput;

class DocumentLoader {
 public:
  explicit DocumentLoader(Window& window);
  ~DocumentLoader();

  void start(const msg::DocumentContent& content);

  // Call it when something that the parser may be waiting for has come.
  void advance();

  // Call it when a script, an image or a frame has stopped holding up the load event.
  void check_ready_to_load();

  void drop_roots();

  ScriptRunner& scripts() { return scripts_; }
  InertWrites& inert_writes() { return inert_writes_; }

  // `caller` is the window of the script that asks.
  // https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#opening-the-input-stream
  void open(const Window& caller);
  void write(const Window& caller, std::string_view text);
  void close();

 private:
  enum class Stage {
    starting,
    parsing,
    running_deferred,
    firing_content_loaded,
    waiting_for_resources,
    firing_load
  };

  void read_response(const std::optional<MimeType>& type);
  void show_error_page(const std::string& cause);
  void start_parser(ParserInput input);
  void parse(std::string_view text, bool is_last);
  void stop_parsing();

  void finish_parsing();
  void set_ready_state(dom::ReadyState state);
  void fire_content_loaded();
  bool is_load_delayed() const;
  void fire_load();

  Window& window_;
  ScriptRunner scripts_;
  Stage stage_ = Stage::starting;
  std::unique_ptr<NavigationBody> body_;
  std::shared_ptr<ParserDriver> parser_;
  std::optional<Error> body_error_;
  InertWrites inert_writes_;
};

}  // namespace bulkhead::web
