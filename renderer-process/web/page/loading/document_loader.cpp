#include "renderer-process/web/page/loading/document_loader.h"

#include "common/overloaded.h"
#include "common/trace.h"
#include "renderer-process/dom/encoding.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/loading/error_page.h"
#include "renderer-process/web/page/loading/script_file.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/scope_inspector.h"

namespace bulkhead::web {
namespace {

// As in Chromium. It ends a script that writes itself.
constexpr std::size_t kDeepestWrite = 21;

// https://html.spec.whatwg.org/multipage/parsing.html#encoding-sniffing-algorithm, without the guessing.
std::string choose_encoding(const Response& response, bool is_html) {
  std::optional<std::string> encoding = response.declared_encoding();
  if (!encoding && is_html) encoding = dom::encoding_in_meta(response.body);
  return encoding.value_or(response.url.scheme() == "file" ? "UTF-8" : "windows-1252");
}

void report_load_stage(const Window& window, msg::LoadStage stage) {
  if (ScopeInspector* inspector = window.inspector()) inspector->on_load_stage(stage);
}

}  // namespace

DocumentLoader::DocumentLoader(Window& window) : window_(window), scripts_(window, [this] { advance(); }) {}

void DocumentLoader::start(const msg::DocumentContent& content) {
  window_.document().ready_state = dom::ReadyState::loading;
  const auto queue = [this](const char* name, std::function<void()> steps) {
    window_.queue_task(loop::TaskSource::parser, name, std::move(steps));
  };
  std::visit(
      Overloaded{
          [&](const msg::BlankContent& /*blank*/) { queue("make a blank page", [this] { parse(""); }); },
          [&](const msg::SrcdocContent& srcdoc) {
            queue("parse srcdoc", [this, srcdoc] { parse(dom::decode(srcdoc.html).text); });
          },
          [&](const msg::ErrorPageContent& error) {
            queue("make an error page", [this, error] { show_error_page(error.cause); });
          },
          [&](const msg::ResponseContent& page) {
            window_.fetcher().read_navigation_body(window_.document().url(), [this, page](Response response) {
              response.type = MimeType::parse(page.content_type);
              show_response(response);
            });
          },
          [&](const msg::ScriptContent& /*script*/) {
            build_fixed_page("<!doctype html>");
            run_script_file(window_, [this](std::optional<Error> error) {
              body_error_ = std::move(error);
              finish_parsing();
            });
          }},
      content);
}

void DocumentLoader::show_response(const Response& response) {
  dom::Document& document = window_.document();
  const bool is_html =
      !response.type || response.type->is_html() || response.type->essence() == "application/xhtml+xml";
  dom::DecodedText decoded = dom::decode(response.body, choose_encoding(response, is_html));
  document.encoding = decoded.encoding;
  if (response.type) document.content_type = response.type->essence();
  body_error_ = response.error;
  if (is_html) return parse(std::move(decoded.text));

  build_fixed_page("<pre></pre>");
  dom::replace_children_with_text(*document.body()->first_child(), decoded.text);
  finish_parsing();
}

void DocumentLoader::show_error_page(const std::string& cause) {
  dom::Document& document = window_.document();
  build_fixed_page(std::string(kErrorPageHtml));
  dom::replace_children_with_text(*document.ids().find("url"), document.url().href());
  dom::replace_children_with_text(*document.ids().find("cause"), cause);
  finish_parsing();
}

void DocumentLoader::build_fixed_page(std::string source) {
  dom::HtmlParser(window_.document(), std::move(source)).attach_all();
  stage_ = Stage::built;
}

void DocumentLoader::parse(std::string source) {
  {
    const trace::Span span("loading", "parse HTML");
    parser_ = std::make_shared<dom::HtmlParser>(window_.document(), std::move(source));
  }
  stage_ = Stage::parsing;
  advance();
}

// Goes as far as it can without waiting, and is called again whenever something has arrived.
void DocumentLoader::advance() {
  const std::optional<dom::HtmlParser::InsertionPoint> stop = is_open_ ? std::optional(0) : std::nullopt;
  if (stage_ == Stage::parsing && continue_parsing(stop) && !is_open_) return finish_parsing();
  if (stage_ == Stage::running_deferred && scripts_.run_deferred()) {
    stage_ = Stage::firing_content_loaded;
    window_.queue_task(loop::TaskSource::dom_manipulation, "fire DOMContentLoaded", [this] {
      // At each of these steps, a script may have opened the document anew.
      if (stage_ == Stage::firing_content_loaded)
        window_.document().fire("DOMContentLoaded", {.bubbles = true});
      if (stage_ != Stage::firing_content_loaded) return;
      report_load_stage(window_, msg::LoadStage::content_loaded);
      stage_ = Stage::waiting_for_resources;
      // The standard queues another task for this. Chromium does not, if there is nothing to wait for.
      if (!is_load_delayed()) fire_load();
    });
  }
  check_ready_to_load();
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

// Parses and runs scripts, with no other task in between, until it reaches `stop` or has to wait for a
// script. True if it reached `stop`.
bool DocumentLoader::continue_parsing(std::optional<dom::HtmlParser::InsertionPoint> stop) {
  const bool is_outermost = insertion_points_.empty();
  const std::shared_ptr<dom::HtmlParser> parser = parser_;
  while (parser == parser_) {
    while (scripts_.is_blocking_parser()) {
      if (!is_outermost) return false;
      insertion_points_.push_back(after_blocking_script_);
      const bool has_run = scripts_.run_parser_blocking();
      insertion_points_.pop_back();
      if (!has_run) return false;
    }

    const dom::HtmlParser::Script script = parser->attach_until_script(stop);
    if (!script.element) return parser == parser_;
    run_microtasks_if_outermost();
    if (parser != parser_) break;
    after_blocking_script_ = script.after;
    insertion_points_.push_back(script.after);
    scripts_.prepare(*script.element);
    insertion_points_.pop_back();
  }
  return false;
}

void DocumentLoader::run_microtasks_if_outermost() {
  if (insertion_points_.empty() && !js::is_running_script()) window_.agent().loop().microtasks().checkpoint();
}

void DocumentLoader::open() {
  if (!insertion_points_.empty() || !window_.is_active() || stage_ == Stage::receiving) return;
  dom::Document& document = window_.document();
  window_.remove_all_listeners();
  for (dom::Node* node = &document; node != nullptr; node = node->next_within(document)) {
    node->remove_all_listeners();
  }
  dom::replace_children(document, nullptr);
  scripts_.abandon_parser_scripts();
  parser_ = std::make_shared<dom::HtmlParser>(document);
  stage_ = Stage::parsing;
  is_open_ = true;
  document.ready_state = dom::ReadyState::loading;
  report_load_stage(window_, msg::LoadStage::started);
}

void DocumentLoader::close() {
  if (std::exchange(is_open_, false) && insertion_points_.empty()) write_at_end("");
}

void DocumentLoader::write_at_end(const std::string& text) {
  std::shared_ptr(parser_)->append_source(text);
  after_blocking_script_ += text.size();
  advance();
}

void DocumentLoader::write(const std::string& text) {
  if (insertion_points_.empty()) {
    // Or a script that was meant to run during parsing would wipe the page by arriving late.
    const dom::Element* script = window_.document().current_script;
    if (!is_open_ && script != nullptr && script->has_attribute("src")) {
      return window_.print(msg::ConsoleLevel::warn,
                           "document.write was ignored: the parser did not run this script");
    }
    if (!is_open_) open();
    if (is_open_) write_at_end(text);
    return;
  }
  // In a document that a script has opened, the outermost write has no insertion point.
  if (insertion_points_.size() + (is_open_ ? 1 : 0) > kDeepestWrite) return;
  parser_->insert_source(insertion_points_.back(), text);
  if (scripts_.is_blocking_parser()) after_blocking_script_ += text.size();
  continue_parsing(insertion_points_.back());
}

void DocumentLoader::finish_parsing() {
  parser_.reset();
  run_microtasks_if_outermost();
  if (!parser_) set_ready_state(dom::ReadyState::interactive);
  if (parser_) return;  // A script has opened the document anew.
  stage_ = Stage::running_deferred;
  advance();
}

void DocumentLoader::drop_roots() {
  parser_.reset();
  scripts_.drop_pending();
}

void DocumentLoader::set_ready_state(dom::ReadyState state) {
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
  window_.dispatch(*load, &window_.document());
  window_.announce_load(body_error_);
  report_load_stage(window_, msg::LoadStage::loaded);
}

}  // namespace bulkhead::web
