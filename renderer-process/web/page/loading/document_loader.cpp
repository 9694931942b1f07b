#include "renderer-process/web/page/loading/document_loader.h"

#include "common/overloaded.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/loading/error_page.h"
#include "renderer-process/web/page/loading/navigation_body.h"
#include "renderer-process/web/page/loading/parser_driver.h"
#include "renderer-process/web/page/loading/refresh.h"
#include "renderer-process/web/page/loading/script_file.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/scope_inspector.h"
#include "renderer-process/web/values/timing/performance.h"

namespace bulkhead::web {
namespace {

void report_load_stage(const Window& window, msg::LoadStage stage) {
  if (ScopeInspector* inspector = window.inspector()) inspector->on_load_stage(stage);
}

// Only the first time counts, since a script can open the document anew.
void note_time(Window& window, double DocumentTimes::* moment) {
  Performance& performance = Performance::of(window);
  double& time = performance.navigation()->document.*moment;
  if (time == 0) time = performance.now();
}

void finish_navigation_entry(Window& window) {
  NavigationEntry& entry = *Performance::of(window).navigation();
  if (entry.document.load_end != 0) return;
  note_time(window, &DocumentTimes::load_end);
  entry.duration = entry.document.load_end;
  Performance::of(window).announce(entry);
}

}  // namespace

DocumentLoader::DocumentLoader(Window& window) : window_(window), scripts_(window, [this] { advance(); }) {}

DocumentLoader::~DocumentLoader() = default;

void DocumentLoader::start(const msg::DocumentContent& content) {
  window_.document().ready_state = dom::ReadyState::loading;
  note_time(window_, &DocumentTimes::loading);
  // A script of another frame may open the document before the task runs.
  const auto queue = [this](const char* name, std::function<void()> steps) {
    window_.queue_task(loop::TaskSource::parser, name, [this, steps = std::move(steps)] {
      if (stage_ == Stage::starting) steps();
    });
  };
  const auto parse_whole = [this](std::string_view html) {
    start_parser(ParserInput::markup);
    parse(html, true);
  };
  std::visit(
      Overloaded{[&](const msg::BlankContent& /*blank*/) {
                   queue("make a blank page", [parse_whole] { parse_whole(""); });
                 },
                 [&](const msg::SrcdocContent& srcdoc) {
                   queue("parse srcdoc",
                         [parse_whole, srcdoc] { parse_whole(encoding::decode(srcdoc.html)); });
                 },
                 [&](const msg::ErrorPageContent& error) {
                   queue("make an error page", [this, error] { show_error_page(error.cause); });
                 },
                 [&](const msg::ResponseContent& page) { read_response(MimeType::parse(page.content_type)); },
                 [&](const msg::ScriptContent& /*script*/) {
                   html::build_empty_document(window_.document());
                   run_script_file(window_, [this](std::optional<Error> error) {
                     body_error_ = std::move(error);
                     finish_parsing();
                   });
                 }},
      content);
}

void DocumentLoader::read_response(const std::optional<MimeType>& type) {
  if (type) window_.document().content_type = type->essence();
  const ParserInput input =
      !type || type->is_html() || type->is_xml() ? ParserInput::markup : ParserInput::plain_text;
  body_ = std::make_unique<NavigationBody>(
      window_, type, [this, input](std::string_view text, bool is_last, const std::optional<Error>& error) {
        if (!parser_) start_parser(input);
        body_error_ = error;
        parse(text, is_last);
      });
}

void DocumentLoader::show_error_page(const std::string& cause) {
  dom::Document& document = window_.document();
  html::parse_document(document, kErrorPageHtml);
  dom::replace_children_with_text(*document.ids().find("url"_name), document.url().href());
  dom::replace_children_with_text(*document.ids().find("cause"_name), cause);
  finish_parsing();
}

void DocumentLoader::start_parser(ParserInput input) {
  stage_ = Stage::parsing;
  window_.fetcher().preloads().start();
  parser_ = std::make_shared<ParserDriver>(window_, scripts_, input, [this] { finish_parsing(); });
}

void DocumentLoader::parse(std::string_view text, bool is_last) {
  parser_->append(text);
  if (is_last) parser_->close();
  parser_->resume();
}

void DocumentLoader::stop_parsing() {
  if (const std::unique_ptr<NavigationBody> body = std::move(body_)) body->cancel();
  if (const std::shared_ptr<ParserDriver> parser = std::move(parser_)) parser->abort();
}

// Goes as far as it can without waiting, and is called again whenever something has arrived.
void DocumentLoader::advance() {
  if (parser_) return parser_->resume();
  if (stage_ == Stage::running_deferred && scripts_.run_deferred() && stage_ == Stage::running_deferred) {
    stage_ = Stage::firing_content_loaded;
    // Chromium queues no task here, so in a page the task goes ahead of the timers that are already due.
    const bool is_page = !window_.environment().is_script_file;
    window_.tasks().post({.source = loop::TaskSource::dom_manipulation,
                          .name = "fire DOMContentLoaded",
                          .priority = is_page ? loop::Priority::user_blocking : loop::Priority::user_visible,
                          .steps = [this] { fire_content_loaded(); }});
  }
  check_ready_to_load();
}

// At each of these steps, a script may have opened the document anew.
void DocumentLoader::fire_content_loaded() {
  if (stage_ != Stage::firing_content_loaded) return;
  note_time(window_, &DocumentTimes::content_loaded_start);
  window_.document().fire("DOMContentLoaded", {.bubbles = true});
  note_time(window_, &DocumentTimes::content_loaded_end);
  if (stage_ != Stage::firing_content_loaded) return;
  report_load_stage(window_, msg::LoadStage::content_loaded);
  stage_ = Stage::waiting_for_resources;
  // The standard queues another task for this. Chromium does not, if there is nothing to wait for.
  if (!is_load_delayed()) fire_load();
}

bool DocumentLoader::is_load_delayed() const {
  return scripts_.is_delaying_load() || View::of(window_).is_loading_resources() ||
         window_.frame().has_loading_child();
}

void DocumentLoader::check_ready_to_load() {
  if (stage_ == Stage::waiting_for_resources && !is_load_delayed()) {
    stage_ = Stage::firing_load;
    window_.queue_task(loop::TaskSource::dom_manipulation, "fire load", [this] {
      if (stage_ == Stage::firing_load) fire_load();
    });
  }
}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-open-steps
void DocumentLoader::open(const Window& caller) {
  if (!window_.is_same_origin(caller))
    throw js::dom_exception("SecurityError", "a document of another origin cannot be opened");
  if ((parser_ && parser_->is_running_script()) || !window_.is_active()) return;
  stop_parsing();
  scripts_.abandon_parser_scripts();
  stage_ = Stage::parsing;
  window_.remove_all_listeners();
  clear_for_writing(window_.document());
  if (&caller != &window_) window_.take_url_from_writer(caller.document().url().without_fragment());

  stop_parsing();  // Removing a frame runs its unload listeners, which may have opened the document too.
  start_parser(ParserInput::written);
  report_load_stage(window_, msg::LoadStage::started);
}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-write-steps
void DocumentLoader::write(const Window& caller, std::string_view text) {
  const auto has_insertion_point = [this] { return parser_ && parser_->has_insertion_point(); };
  if (!has_insertion_point()) {
    // Or a script that was meant to run during parsing would wipe the page by arriving late.
    if (scripts_.ignores_destructive_writes()) {
      return window_.print(msg::ConsoleLevel::warn,
                           "document.write was ignored: the parser did not run this script");
    }
    open(caller);
  }
  if (has_insertion_point()) parser_->write(text);
}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-document-close
void DocumentLoader::close() {
  if (!parser_ || !parser_->is_script_created()) return;
  // The parent's load event waits for what was written, but never for a document that is left open.
  if (window_.frame().owner != nullptr && window_.is_active()) window_.frame().is_loading = true;
  parser_->close_written_input();
}

void DocumentLoader::finish_parsing() {
  stop_parsing();
  if (!js::is_running_script()) window_.agent().loop().microtasks().checkpoint();
  if (!parser_) set_ready_state(dom::ReadyState::interactive);
  if (parser_) return;  // A script has opened the document anew.
  stage_ = Stage::running_deferred;
  advance();
}

void DocumentLoader::drop_roots() {
  stop_parsing();
  scripts_.drop_pending();
  inert_writes_.clear();
}

void DocumentLoader::set_ready_state(dom::ReadyState state) {
  note_time(window_,
            state == dom::ReadyState::complete ? &DocumentTimes::complete : &DocumentTimes::interactive);
  window_.document().ready_state = state;
  window_.document().fire("readystatechange");
}

void DocumentLoader::fire_load() {
  stage_ = Stage::firing_load;
  if (View* view = window_.document().url().fragment() ? View::of(window_.document()) : nullptr)
    view->go_to_fragment();
  set_ready_state(dom::ReadyState::complete);
  const js::Root<dom::Event> load = js::make<dom::Event>("load");
  load->is_trusted = true;
  note_time(window_, &DocumentTimes::load_start);
  window_.dispatch(*load, &window_.document());
  finish_navigation_entry(window_);
  window_.fetcher().preloads().stop();
  window_.announce_load(body_error_);
  start_refresh_timer(window_);
  report_load_stage(window_, msg::LoadStage::loaded);
}

}  // namespace bulkhead::web
