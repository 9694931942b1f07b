#include "renderer-process/web/page/rendering/style_sheets.h"

#include "common/text.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/style/sheets/preludes.h"
#include "renderer-process/web/page/rendering/departed_sheets.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

// It ends sheets that import each other.
constexpr int kMostRequestsPerSheet = 64;

// https://drafts.csswg.org/css-syntax/#input-byte-stream
Result<std::string> text_of_sheet(const Response& response, const dom::Document& document) {
  if (std::optional<Error> failure = response.failure()) return *failure;
  const bool may_be_mislabelled =
      document.is_in_quirks_mode && Origin::of(response.url) == Origin::of(document.url());
  if (response.type && response.type->essence() != "text/css" && !may_be_mislabelled) {
    return fail("it was served as {}, not as text/css", response.type->essence());
  }
  if (response.body.size() > kLargestSheet) return fail("it is larger than {} MiB", kLargestSheet >> 20);
  constexpr std::string_view kDeclaration = "@charset \"";
  std::optional<std::string> encoding = response.declared_encoding();
  if (!encoding && response.body.starts_with(kDeclaration)) {
    const std::string_view rest = std::string_view(response.body).substr(kDeclaration.size());
    encoding = encoding::for_label(rest.substr(0, rest.find('"')));
  }
  return encoding::decode(response.body, encoding.value_or(document.encoding));
}

// The parser inserts a <style> before its text, and there is nothing to judge until that has come.
bool is_blocked_by_policy(Window& window, SheetOwner& owner) {
  if (owner.is_link_element() || window.policies().container().content.empty()) return false;
  const std::string css = owner.child_text();
  if (css.empty() || window.policies().allows_inline(csp::InlineKind::style_element, css, &owner))
    return false;
  window.queue_task(loop::TaskSource::dom_manipulation, "a <style> was blocked",
                    [blocked = js::Root(owner)] { blocked->fire("error"); });
  return true;
}

bool comes_before(const SheetOwner* one, const SheetOwner* other) {
  constexpr unsigned kFollows = 4;  // Node.DOCUMENT_POSITION_FOLLOWING
  return (one->compare_position(*other) & kFollows) != 0;
}

void collect_shared(const style::StyleSheet& sheet,
                    std::vector<style::Ref<const style::SharedSheet>>& shared) {
  shared.push_back(sheet.shared());
  for (const style::StyleSheet::Import& import : sheet.imports) {
    collect_shared(*import.sheet, shared);
  }
}

}  // namespace

void StyleSheets::trace(js::Tracer& tracer) const {
  for (const SheetOwner* owner : owners_) {
    tracer(owner);
  }
}

void StyleSheets::update(SheetOwner& owner) {
  if (!owner.wants_sheet() || is_blocked_by_policy(window_, owner)) return remove(owner);
  if (!owner.sheet() && owner.is_in_shadow_tree()) {
    in_shadow_trees_.add(owner);
  } else if (!owner.sheet()) {
    const bool is_last = owners_.empty() || comes_before(owners_.back(), &owner);
    owners_.insert(is_last ? owners_.end() : std::ranges::lower_bound(owners_, &owner, comes_before), &owner);
  }
  release_sheet(owner);
  const auto sheet = std::make_shared<OwnedSheet>();
  owner.set_sheet(sheet);
  read_conditions(owner);
  sheet->blocks_scripts = !js::is_running_script() && !sheet->is_alternative &&
                          !style::is_keyword(style::tokenize(sheet->media), "print");
  if (!owner.is_link_element()) return read_style_element(owner);
  sheet->url = owner.document().resolve(owner.attribute_or_empty("href"_name));
  if (sheet->url) fetch({owner, sheet, *sheet->url});
}

void StyleSheets::read_conditions(SheetOwner& owner) {
  const std::string_view title = owner.sheet_title();
  if (preferred_title_.empty() && !owner.is_alternate_link()) preferred_title_ = title;
  owner.sheet()->is_alternative =
      !title.empty() && title != preferred_title_ && !owner.is_explicitly_enabled();
  owner.sheet()->media = owner.attribute_or_empty("media"_name);
  view_.rules_changed();
}

void StyleSheets::remove(SheetOwner& owner) {
  if (!owner.sheet()) return;
  std::erase(owners_, &owner);
  release_sheet(owner);
  in_shadow_trees_.remove(owner);
}

void StyleSheets::release_sheet(SheetOwner& owner) {
  if (owner.sheet() && owner.sheet()->requests_open > 0) {
    window_.queue_task(loop::TaskSource::networking, "stop waiting for a style sheet",
                       [this] { window_.resume_loading(); });
  }
  owner.set_sheet(nullptr);
  in_shadow_trees_.sheet_changed(owner) ? view_.document_changed() : view_.rules_changed();
}

void StyleSheets::stop() {
  std::vector<style::Ref<const style::SharedSheet>> shared;
  std::ranges::copy(std::exchange(in_shadow_trees_, {}).all_owners(), std::back_inserter(owners_));
  for (SheetOwner* owner : std::exchange(owners_, {})) {
    if (owner->sheet()->contents) collect_shared(*owner->sheet()->contents, shared);
    owner->set_sheet(nullptr);
  }
  keep_departed_sheets(window_.agent(), shared);
}

void StyleSheets::read_style_element(SheetOwner& owner) {
  const dom::Document& document = owner.document();
  std::string css = owner.child_text();
  if (css.size() > kLargestSheet) {
    window_.print(msg::ConsoleLevel::error,
                  fmt::format("a <style> of more than {} MiB is ignored", kLargestSheet >> 20));
    css.clear();
  }
  // Without a base URL of its own, it can be shared with the site's other pages.
  const bool has_urls = css.find("url(") != std::string::npos;
  const bool has_imports = css.find("@import") != std::string::npos;
  owner.sheet()->contents = parse_sheet(
      std::move(css),
      {has_urls ? std::make_shared<Url>(document.base_url()) : nullptr, document.is_in_quirks_mode});
  if (has_imports) fetch_imports(owner, owner.sheet()->contents);
  if (owner.sheet()->requests_open == 0) announce_style_element(owner);
}

// Unless the markup has a handler, no script can be waiting for a <style> that the parser has only just made.
void StyleSheets::announce_style_element(SheetOwner& owner) {
  if (!js::is_running_script() && !owner.has_attribute("onload"_name)) return;
  window_.queue_task(loop::TaskSource::networking, "a <style> has loaded",
                     [element = js::Root(owner), sheet = std::weak_ptr(owner.sheet())] {
                       if (element->sheet() && element->sheet() == sheet.lock()) element->fire("load");
                     });
}

void StyleSheets::fetch(const Request& request) {
  if (++request.sheet->requests_made > kMostRequestsPerSheet) return;
  ++request.sheet->requests_open;
  const SheetOwner& owner = *request.owner;
  const loop::SourceLine asked_by{owner.document().url().href(), owner.source_position().line};
  window_.fetcher().fetch(request.importer ? ResourceRequest::plain(request.url, msg::Destination::style)
                                           : request_for(owner, request.url, msg::Destination::style),
                          asked_by,
                          [this, request](const Response& response) { receive(request, response); });
}

void StyleSheets::receive(const Request& request, const Response& response) {
  SheetOwner& owner = *request.owner;
  OwnedSheet& sheet = *request.sheet;
  if (owner.sheet() != request.sheet) return;
  Result<std::string> text = text_of_sheet(response, owner.document());
  if (!text) {
    window_.print(msg::ConsoleLevel::error,
                  fmt::format("cannot load the style sheet {}: {}",
                              shorten(request.url.href(), kLongestShownUrl), text.error().message));
    sheet.has_failed = true;
  }
  const std::shared_ptr<style::StyleSheet> arrived =
      parse_sheet(text ? std::move(*text) : "",
                  {std::make_shared<Url>(response.url), owner.document().is_in_quirks_mode});
  const bool is_readable = !response.is_opaque() && !response.error;
  if (request.importer) {
    request.importer->imports.push_back({request.import_rule, arrived, request.url, is_readable});
  } else {
    sheet.contents = arrived;
    sheet.is_readable = is_readable;
  }
  fetch_imports(owner, arrived);
  if (--sheet.requests_open > 0) return;
  view_.rules_changed();
  owner.fire(sheet.has_failed ? "error" : "load");
  window_.resume_loading();
}

void StyleSheets::fetch_imports(SheetOwner& owner, const std::shared_ptr<style::StyleSheet>& importer) {
  for (const style::RuleRef& rule : importer->rules()) {
    if (rule->kind() == style::Rule::Kind::import) fetch_import(owner, importer, rule);
  }
}

void StyleSheets::fetch_import(SheetOwner& owner, const std::shared_ptr<style::StyleSheet>& importer,
                               const style::RuleRef& rule) {
  const std::shared_ptr<const Url>& base = rule->context().base_url;
  const Result<Url> url = Url::parse(style::ImportPrelude::parse(rule->prelude())->url,
                                     base ? *base : owner.document().base_url());
  if (url) fetch({owner, owner.sheet(), *url, importer, rule});
}

std::vector<SheetOwner*> StyleSheets::owners() const {
  std::vector<SheetOwner*> arrived = owners_;
  std::erase_if(arrived, [](const SheetOwner* owner) { return !owner->sheet()->contents; });
  return arrived;
}

std::vector<const style::StyleSheet*> StyleSheets::enabled_for(Size viewport) const {
  std::vector<const style::StyleSheet*> sheets;
  for (const SheetOwner* owner : owners()) {
    if (owner->sheet()->applies_to(viewport)) sheets.push_back(owner->sheet()->contents.get());
  }
  if (const AdoptedSheets* adopted = AdoptedSheets::of(window_.document()))
    adopted->append_enabled(viewport, sheets);
  return sheets;
}

bool StyleSheets::is_blocking() const {
  return std::ranges::any_of(owners_, [](const SheetOwner* owner) {
    return owner->sheet()->blocks_scripts && owner->sheet()->requests_open > 0;
  });
}

bool StyleSheets::is_loading() const {
  const auto is_waiting = [](const SheetOwner* owner) { return owner->sheet()->requests_open > 0; };
  return std::ranges::any_of(owners_, is_waiting) ||
         std::ranges::any_of(in_shadow_trees_.all_owners(), is_waiting);
}

}  // namespace bulkhead::web
