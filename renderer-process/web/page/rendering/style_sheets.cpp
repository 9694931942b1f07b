#include "renderer-process/web/page/rendering/style_sheets.h"

#include "common/text.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/style/sheets/conditions.h"
#include "renderer-process/web/page/rendering/departed_sheets.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

// It ends sheets that import each other.
constexpr int kMostRequestsPerSheet = 64;

// Several times the size of the largest frameworks' sheets.
constexpr std::size_t kLargestSheet = std::size_t{8} << 20;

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

std::shared_ptr<style::StyleSheet> make_sheet(std::string css, style::SheetContext context) {
  return std::make_shared<style::StyleSheet>(style::SharedSheet::get(std::move(css), std::move(context)));
}

// The parser inserts a <style> before its text, and there is nothing to judge until that has come.
bool is_blocked_by_policy(Window& window, SheetOwner& owner) {
  if (owner.is_link_element() || window.policies().container().content.empty()) return false;
  const std::string css = owner.child_text();
  if (css.empty() && !js::is_running_script()) return false;
  if (window.policies().allows_inline(csp::InlineKind::style_element, css, &owner)) return false;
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
  sheet->blocks_scripts =
      !js::is_running_script() &&
      !style::is_keyword(style::tokenize(owner.attribute_or_empty("media"_name)), "print");
  if (!owner.is_link_element()) return read_style_element(owner);
  sheet->url = owner.document().resolve(owner.attribute_or_empty("href"_name));
  if (sheet->url) fetch({owner, sheet, *sheet->url});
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
  owner.sheet()->contents = make_sheet(
      std::move(css),
      {has_urls ? std::make_shared<Url>(document.base_url()) : nullptr, document.is_in_quirks_mode});
  if (has_imports) fetch_imports(owner, owner.sheet()->contents, document.base_url());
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
      make_sheet(text ? std::move(*text) : "",
                 {std::make_shared<Url>(response.url), owner.document().is_in_quirks_mode});
  if (request.importer) {
    request.importer->imports.push_back({request.import_rule, arrived});
  } else {
    sheet.contents = arrived;
    sheet.is_readable = !response.is_opaque();
  }
  fetch_imports(owner, arrived, response.url);
  if (--sheet.requests_open > 0) return;
  view_.rules_changed();
  owner.fire(sheet.has_failed ? "error" : "load");
  window_.resume_loading();
}

void StyleSheets::fetch_imports(SheetOwner& owner, const std::shared_ptr<style::StyleSheet>& importer,
                                const Url& base) {
  for (const style::RuleRef& rule : importer->rules()) {
    if (rule->kind() != style::Rule::Kind::import) continue;
    if (const Result<Url> url = Url::parse(style::ImportPrelude::parse(rule->prelude())->url, base))
      fetch({owner, owner.sheet(), *url, importer, rule});
  }
}

std::vector<SheetOwner*> StyleSheets::owners() const {
  std::vector<SheetOwner*> arrived = owners_;
  std::erase_if(arrived, [](const SheetOwner* owner) { return !owner->sheet()->contents; });
  return arrived;
}

std::vector<const style::StyleSheet*> StyleSheets::enabled_for(Size viewport) const {
  std::vector<const style::StyleSheet*> sheets;
  for (const SheetOwner* owner : owners()) {
    if (!owner->sheet()->is_disabled &&
        style::media_matches(style::tokenize(owner->attribute_or_empty("media"_name)), viewport))
      sheets.push_back(owner->sheet()->contents.get());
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
