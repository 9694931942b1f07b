#include "renderer-process/web/page/loading/parser_driver.h"

#include <limits>
#include <ranges>
#include <utility>

#include "common/trace.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/loading/meta_element.h"

namespace bulkhead::web {
namespace {

using Stop = html::DocumentParser::Stop;

// About ten milliseconds of parsing. Counting tokens, rather than time, keeps the order of tasks repeatable.
constexpr std::size_t kTokensPerYield = 20'000;

// As in Chromium. It ends a script that writes itself.
constexpr int kDeepestWrite = 21;

html::ScriptingMode scripting_mode_of(const Window& window) {
  return window.is_scripting_enabled() ? html::ScriptingMode::normal : html::ScriptingMode::disabled;
}

// The request that the element will make, when the parser reaches it.
ResourceRequest request_guessed_from(const html::Preload& found) {
  using enum html::Preload::Kind;
  const auto attribute = [&](std::string_view name) -> std::optional<std::string_view> {
    const auto value = found.attributes.find(name);
    return value != found.attributes.end() ? std::optional<std::string_view>(value->second) : std::nullopt;
  };
  ResourceRequest request =
      found.kind == image         ? request_for("img", attribute, found.url, msg::Destination::image)
      : found.kind == style_sheet ? request_for("link", attribute, found.url, msg::Destination::style)
                                  : request_for("script", attribute, found.url, msg::Destination::script);
  request.is_parser_inserted = true;
  for (const std::string& content : std::views::reverse(found.meta_referrers)) {
    if (!request.details.referrer_policy) request.details.referrer_policy = parse_meta_referrer(content);
  }
  return found.kind == module_script ? std::move(request).with_cors() : request;
}

}  // namespace

ParserDriver::ParserDriver(Window& window, ScriptRunner& scripts, ParserInput input,
                           std::function<void()> on_finished)
    : window_(window),
      scripts_(scripts),
      input_(input),
      on_finished_(std::move(on_finished)),
      html_(window.document().is_html
                ? std::make_unique<html::HtmlParser>(window.document(), scripting_mode_of(window))
                : nullptr),
      xml_(html_ ? nullptr : std::make_unique<xml::XmlParser>(window.document(), scripting_mode_of(window))),
      parser_(html_ ? static_cast<html::DocumentParser&>(*html_) : *xml_),
      tokens_until_yield_(kTokensPerYield) {
  if (input == ParserInput::plain_text) html_->start_plain_text();
}

void ParserDriver::append(std::string_view text) {
  parser_.append(text);
  if (preload_scanner_) preload_from(text);
}

void ParserDriver::close() {
  parser_.close();
}

void ParserDriver::abort() {
  has_stopped_ = true;
  parser_.abort();
}

void ParserDriver::resume() {
  if (active_runs_ == 0) run(tokens_until_yield_);
}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-write-steps
void ParserDriver::write(std::string_view text) {
  // In a document that a script has opened, the outermost write is nested in none of the parser's scripts.
  if (script_nesting_ + (is_script_created() ? 1 : 0) > kDeepestWrite) return;
  const std::shared_ptr keep = shared_from_this();
  html_->input().insert(text);
  if (!scripts_.is_blocking_parser()) run_without_yielding();
  html_->flush_text();
}

void ParserDriver::close_written_input() {
  close();
  if (active_runs_ == 0 && !scripts_.is_blocking_parser()) run_without_yielding();
}

void ParserDriver::run_without_yielding() {
  std::size_t budget = std::numeric_limits<std::size_t>::max();
  run(budget);
}

void ParserDriver::run(std::size_t& budget) {
  const std::shared_ptr keep = shared_from_this();
  ++active_runs_;
  const Stop stop = parse_and_run_scripts(budget);
  --active_runs_;
  if (has_stopped_) return;
  if (stop == Stop::finished) return finish();
  if (stop == Stop::at_script && active_runs_ == 0) start_preloading();
  if (stop != Stop::out_of_budget || std::exchange(is_resumption_queued_, true)) return;
  window_.queue_task(loop::TaskSource::parser, "parse more of the document", [weak = weak_from_this()] {
    if (const std::shared_ptr driver = weak.lock()) {
      driver->is_resumption_queued_ = false;
      driver->tokens_until_yield_ = kTokensPerYield;
      driver->resume();
    }
  });
}

// `at_script` means that a script blocks the parser.
Stop ParserDriver::parse_and_run_scripts(std::size_t& budget) {
  while (!has_stopped_) {
    if (scripts_.is_blocking_parser()) {
      if (is_running_script() || !scripts_.is_parser_blocking_ready()) return Stop::at_script;
      with_insertion_point([&] { scripts_.run_parser_blocking(); });
      continue;
    }
    const html::DocumentParser::Progress progress = [&] {
      const trace::Span span("loading", "parse HTML");
      return parser_.parse(budget);
    }();
    if (progress.stop != Stop::at_script) return progress.stop;
    if (!js::is_running_script()) window_.agent().loop().microtasks().checkpoint();
    if (has_stopped_) break;
    const bool was_written = is_running_script();
    with_insertion_point([&] { scripts_.prepare_parsed(*progress.script, !was_written); });
  }
  return Stop::needs_input;
}

void ParserDriver::with_insertion_point(const std::function<void()>& steps) {
  if (html_) html_->input().push_insertion_point();
  ++script_nesting_;
  steps();
  --script_nesting_;
  if (html_) html_->input().pop_insertion_point();
}

// From then on the scanner reads all input as it comes, so it is never behind the parser.
void ParserDriver::start_preloading() {
  if (preload_scanner_ || !html_ || is_script_created()) return;
  const dom::Document& document = window_.document();
  preload_scanner_.emplace(document.base_url(), document.base_url() != document.url());
  preload_from(html_->input().available());
}

void ParserDriver::preload_from(std::string_view text) {
  for (const html::Preload& each : preload_scanner_->scan(text)) {
    // A policy's base-uri may yet refuse that <base>.
    if (each.follows_base_tag && !window_.policies().container().content.empty()) continue;
    window_.fetcher().preload_guess(request_guessed_from(each));
  }
}

// XML that is not well-formed is shown as far as it goes, under the reason.
void ParserDriver::finish() {
  has_stopped_ = true;
  if (xml_ && xml_->error()) {
    dom::Document& document = window_.document();
    const js::Root<dom::Element> report = xml::make_error_report(document, *xml_->error());
    dom::Node* root = document.first_element_child();
    dom::insert_before(root != nullptr ? *root : document, *report,
                       root != nullptr ? root->first_child() : nullptr);
  }
  on_finished_();
}

}  // namespace bulkhead::web
