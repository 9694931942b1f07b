// Decides when each <script> of a document runs, and runs it. It is part of a DocumentLoader.
// https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <variant>

#include "renderer-process/dom/html_elements.h"
#include "renderer-process/html/script_type.h"
#include "renderer-process/web/services/network/module_loader.h"

namespace bulkhead::web {

class Window;

class ScriptRunner {
 public:
  // `on_progress` is called, from a task, whenever a script that the parser or the load event waits for has
  // come.
  ScriptRunner(Window& window, std::function<void()> on_progress)
      : window_(window), on_progress_(std::move(on_progress)) {}

  // Runs the script now, or starts to fetch it and files it under when it is to run.
  void prepare(dom::ScriptElement& element) { prepare_parsed(element, false); }

  // For the parser. An inline script waits for the style sheets before it, unless another script wrote it.
  void prepare_parsed(dom::ScriptElement& element, bool waits_for_style_sheets);

  bool is_blocking_parser() const { return parser_blocking_ != nullptr; }
  bool is_parser_blocking_ready() const;
  void run_parser_blocking();

  // False if one of them has yet to arrive.
  bool run_deferred();

  bool is_delaying_load() const { return async_count_ > 0 || !in_order_.empty(); }

  // While an external script or a module runs, document.write() may not replace the document.
  bool ignores_destructive_writes() const { return running_late_scripts_ > 0; }

  // The parser that found them has gone.
  void abandon_parser_scripts() {
    parser_blocking_.reset();
    deferred_.clear();
  }

  void drop_pending();

 private:
  using Type = html::ScriptType;

  struct PendingScript {
    using Outcome = std::variant<LoadFailure, js::Source, ModuleScript>;

    void finish(Outcome outcome);

    js::Root<dom::ScriptElement> element;
    bool is_external = false;
    std::optional<Outcome> result;  // Nothing until it has arrived.
    std::function<void(const PendingScript&)> on_ready;
  };

  using Pending = std::shared_ptr<PendingScript>;

  js::Source inline_source(const dom::ScriptElement& element) const;
  bool allows_inline(dom::ScriptElement& element);
  void fetch(const Pending& script, Type type, const Url& url);
  void schedule(const Pending& script, Type type);
  bool run_ready(std::deque<Pending>& scripts);
  void execute(const PendingScript& script);

  Window& window_;
  std::function<void()> on_progress_;
  Pending parser_blocking_;
  std::deque<Pending> deferred_;
  std::deque<Pending> in_order_;
  int async_count_ = 0;
  int running_late_scripts_ = 0;
};

}  // namespace bulkhead::web
