#include "renderer-process/web/page/loading/script_runner.h"

#include <utility>

#include "common/text.h"
#include "renderer-process/encoding/encodings.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/services/network/script_source.h"

namespace bulkhead::web {

namespace {

std::optional<std::string_view> optional_attribute(const dom::Element& element, const dom::Name& name) {
  const dom::Name* value = element.attribute(name);
  return value != nullptr ? std::optional(value->view()) : std::nullopt;
}

std::optional<std::string_view> source_address_of(const dom::ScriptElement& script) {
  if (script.is_html()) return optional_attribute(script, "src"_name);
  const dom::Attribute* link = script.find_attribute("", "href");
  if (link == nullptr) link = script.find_attribute(dom::kXlinkNamespace, "href");
  return link != nullptr ? std::optional(link->value.view()) : std::nullopt;
}

// Internet Explorer's way to write an event handler. Only one for the window's load is run, and at once.
bool is_for_other_event(const dom::ScriptElement& script) {
  if (!script.has_attribute("for"_name) || !script.has_attribute("event"_name)) return false;
  const std::string event = to_ascii_lower(trim(script.attribute_or_empty("event"_name)));
  return !equals_ignoring_case(trim(script.attribute_or_empty("for"_name)), "window") ||
         (event != "onload" && event != "onload()");
}

ResourceRequest request_for_script(const dom::ScriptElement& script, const Url& url) {
  ResourceRequest request = request_for(script, url, msg::Destination::script);
  request.is_parser_inserted = script.is_parser_inserted;
  return request;
}

}  // namespace

bool ScriptRunner::allows_inline(dom::ScriptElement& element) {
  if (!window_.policies().allows_inline(csp::InlineKind::script_element, element.child_text(), &element,
                                        element.is_parser_inserted)) {
    return false;
  }
  window_.modules().pass_on_options(window_.base_url().href(), request_for_script(element, Url()));
  return true;
}

js::Source ScriptRunner::inline_source(const dom::ScriptElement& element) const {
  return {element.child_text(), window_.document().url().href(), window_.base_url().href(),
          element.source_position().line, element.source_position().column};
}

// https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
void ScriptRunner::prepare_parsed(dom::ScriptElement& element, bool waits_for_style_sheets) {
  if (element.already_started) return;
  const Type type = html::script_type_of(optional_attribute(element, "type"_name),
                                         element.attribute_or_empty("language"_name));
  const std::optional<std::string_view> src = source_address_of(element);
  if ((!src && element.child_text().empty()) || !element.is_connected() || type == Type::data_block) {
    // A script may still complete it, and it then runs as an inserted one.
    if (std::exchange(element.is_parser_inserted, false)) element.force_async = true;
    return;
  }
  element.already_started = true;
  if (&element.document() != &window_.document() || !window_.is_scripting_enabled()) return;
  if (type == Type::classic && (element.has_attribute("nomodule"_name) || is_for_other_event(element)))
    return;
  if (!src && !allows_inline(element)) return;

  const auto script = std::make_shared<PendingScript>(element, src.has_value());
  if (src) {
    const std::optional<Url> url =
        src->empty() || type == Type::import_map ? std::nullopt : window_.document().resolve(*src);
    if (!url) {
      window_.queue_task(loop::TaskSource::dom_manipulation, "a script's src is not usable",
                         [script] { script->element->fire("error"); });
      return;
    }
    schedule(script, type);
    fetch(script, type, *url);
  } else if (type == Type::module) {
    schedule(script, type);
    window_.modules().load(inline_source(element), std::nullopt,
                           [script](const ModuleScript& module) { script->finish(module); });
  } else if (type == Type::import_map) {
    js::report_exceptions(
        [&] { window_.modules().import_map().add(element.child_text(), window_.base_url()); });
  } else {
    script->result = inline_source(element);
    if (waits_for_style_sheets && View::of(window_).is_blocked_by_style_sheets()) {
      parser_blocking_ = script;
    } else {
      execute(*script);
    }
  }
}

void ScriptRunner::PendingScript::finish(Outcome outcome) {
  result = std::move(outcome);
  on_ready(*this);
}

void ScriptRunner::fetch(const Pending& script, Type type, const Url& url) {
  loop::SourceLine asked_by = js::calling_line();
  if (asked_by.file.empty())
    asked_by = {window_.document().url().href(), script->element->source_position().line};
  ResourceRequest request = request_for_script(*script->element, url);
  if (type == Type::module) {
    return window_.modules().load(std::move(request).with_cors(), asked_by,
                                  [script](const ModuleScript& module) { script->finish(module); });
  }

  const std::string encoding = encoding::for_label(script->element->attribute_or_empty("charset"_name))
                                   .value_or(window_.document().encoding);
  window_.fetcher().fetch(request, asked_by, [this, script, request, encoding](const Response& response) {
    Result<js::Source> source = classic_source(response, TypeCheck::lenient, encoding);
    if (!source) return script->finish(LoadFailure{request.details.url, source.error()});
    source->is_muted = response.is_opaque() && response.url.is_http();
    // Or its import() would reveal where another origin redirected the request.
    if (source->is_muted) source->base_url = Url().href();
    window_.modules().pass_on_options(source->base_url, request);
    script->finish(std::move(*source));
  });
}

void ScriptRunner::schedule(const Pending& script, Type type) {
  const dom::ScriptElement& element = *script->element;
  script->on_ready = [this](const PendingScript& /*ready*/) { on_progress_(); };
  if (element.is_async()) {
    ++async_count_;
    script->on_ready = [this](const PendingScript& ready) {
      execute(ready);
      --async_count_;
      on_progress_();
    };
  } else if (!element.is_parser_inserted) {
    in_order_.push_back(script);
    script->on_ready = [this](const PendingScript& /*ready*/) {
      run_ready(in_order_);
      on_progress_();
    };
  } else if (type == Type::module || element.has_attribute("defer"_name)) {
    deferred_.push_back(script);
  } else {
    parser_blocking_ = script;
  }
}

void ScriptRunner::drop_pending() {
  parser_blocking_.reset();
  deferred_.clear();
  in_order_.clear();
}

bool ScriptRunner::is_parser_blocking_ready() const {
  return parser_blocking_->result && !View::of(window_).is_blocked_by_style_sheets();
}

void ScriptRunner::run_parser_blocking() {
  execute(*std::exchange(parser_blocking_, nullptr));
}

bool ScriptRunner::run_deferred() {
  return deferred_.empty() || (!View::of(window_).is_blocked_by_style_sheets() && run_ready(deferred_));
}

bool ScriptRunner::run_ready(std::deque<Pending>& scripts) {
  while (!scripts.empty() && scripts.front()->result) {
    const Pending script = std::move(scripts.front());
    scripts.pop_front();
    execute(*script);
  }
  return scripts.empty();
}

// https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element
void ScriptRunner::execute(const PendingScript& script) {
  dom::Document& document = window_.document();
  if (&script.element->document() != &document) return;

  const auto* module = std::get_if<ModuleScript>(&*script.result);
  const auto* failure = module != nullptr && module->load_failure ? &*module->load_failure
                                                                  : std::get_if<LoadFailure>(&*script.result);
  if (failure != nullptr) {
    window_.report_load_failure(*failure);
    script.element->fire("error");
    return;
  }

  const js::Root<dom::Element> outer = std::exchange(
      document.current_script,
      module != nullptr || script.element->is_in_shadow_tree() ? nullptr : script.element.get());
  const int lateness = script.is_external || module != nullptr ? 1 : 0;
  running_late_scripts_ += lateness;
  if (module != nullptr) {
    window_.modules().run(*module);
  } else {
    window_.run_classic_script(std::get<js::Source>(*script.result));
  }
  running_late_scripts_ -= lateness;
  document.current_script = outer.get();
  if (script.is_external) script.element->fire("load");
}

}  // namespace bulkhead::web
