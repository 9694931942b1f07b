#include "renderer-process/web/page/rendering/style_sheets.h"

#include "common/text.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/style/cascade/conditions.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

// It ends sheets that import each other.
constexpr int kMostRequestsPerSheet = 64;

// A sheet takes about fifty times its size once it is parsed.
constexpr std::size_t kLargestSheet = std::size_t{8} << 20;

struct OwnedSheet final : dom::RenderingData {
  std::shared_ptr<Sheet> sheet = std::make_shared<Sheet>();
};

bool has_keyword(const dom::Element& element, std::string_view attribute, std::string_view keyword) {
  const std::string keywords = to_ascii_lower(element.attribute_or_empty(dom::Name(attribute)));
  return std::ranges::count(split(keywords), keyword) > 0;
}

bool wants_sheet(const dom::Element& owner) {
  const bool is_css =
      trim(owner.attribute_or_empty("type"_name)).empty() || has_keyword(owner, "type", "text/css");
  if (!owner.is_connected() || !is_css) return false;
  return !owner.is_html("link"_name) ||
         (has_keyword(owner, "rel", "stylesheet") && !has_keyword(owner, "rel", "alternate") &&
          !owner.has_attribute("disabled"_name) && !owner.attribute_or_empty("href"_name).empty());
}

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

}  // namespace

style::Rules& Sheet::rules() {
  if (unparsed) parsed = style::parse_style_sheet(*std::exchange(unparsed, {}), origin);
  return parsed;
}

std::shared_ptr<Sheet> StyleSheets::sheet_of(const dom::Element& owner) {
  const style::ElementData* data = may_own_sheet(owner) ? style::ElementData::find(owner) : nullptr;
  return data == nullptr || !data->resource ? nullptr : static_cast<OwnedSheet&>(*data->resource).sheet;
}

void StyleSheets::trace(js::Tracer& tracer) const {
  for (const dom::Element* owner : owners_) {
    tracer(owner);
  }
}

void StyleSheets::update(dom::Element& owner) {
  const dom::Document& document = window_.document();
  const bool was_loading = sheet_of(owner) && sheet_of(owner)->requests_open > 0;
  std::unique_ptr<dom::RenderingData>& slot = style::ElementData::of(owner).resource;
  if (!slot && !wants_sheet(owner)) return;
  slot.reset();
  std::erase(owners_, &owner);
  view_.rules_changed();
  if (was_loading)
    window_.queue_task(loop::TaskSource::networking, "stop waiting for a style sheet",
                       [this] { window_.resume_loading(); });
  if (!wants_sheet(owner)) return;

  slot = std::make_unique<OwnedSheet>();
  owners_.push_back(&owner);
  const std::shared_ptr<Sheet> sheet = sheet_of(owner);
  sheet->origin = {std::make_shared<Url>(document.base_url()), document.is_in_quirks_mode};
  sheet->blocks = !js::is_running_script() &&
                  !style::is_keyword(style::tokenize(owner.attribute_or_empty("media"_name)), "print");
  if (owner.is_html("link"_name)) {
    sheet->url = document.resolve(owner.attribute_or_empty("href"_name));
    if (sheet->url) fetch(owner, sheet, *sheet->url, nullptr);
    return;
  }
  sheet->unparsed = owner.child_text();
  sheet->has_arrived = true;
  if (sheet->unparsed->size() > kLargestSheet) {
    window_.print(msg::ConsoleLevel::error,
                  fmt::format("a <style> of more than {} MiB is ignored", kLargestSheet >> 20));
    sheet->unparsed.reset();
  } else if (sheet->unparsed->find("@import") != std::string::npos) {
    fetch_imports(owner, sheet, sheet->rules(), *sheet->origin.base_url);
  }
}

// Into `import`, or if that is null into the sheet itself.
void StyleSheets::fetch(dom::Element& owner, const std::shared_ptr<Sheet>& sheet, const Url& url,
                        const std::shared_ptr<style::Rule>& import) {
  if (++sheet->requests_made > kMostRequestsPerSheet) return;
  ++sheet->requests_open;
  const bool uses_cors = !import && owner.has_attribute("crossorigin"_name);
  const auto on_response = [this, owner = js::Root(owner), sheet, url, import,
                            uses_cors](const Response& response) {
    if (sheet_of(*owner) != sheet) return;
    const dom::Document& document = owner->document();
    const Result<std::string> text = text_of_sheet(response, document);
    if (text) {
      const style::SheetOrigin origin{std::make_shared<Url>(response.url), document.is_in_quirks_mode};
      style::Rules& rules = import ? import->children : sheet->parsed;
      rules = style::parse_style_sheet(*text, origin);
      fetch_imports(*owner, sheet, rules, response.url);
      if (!import) sheet->origin = origin;
    } else {
      window_.print(msg::ConsoleLevel::error,
                    fmt::format("cannot load the style sheet {}: {}", shorten(url.href(), kLongestShownUrl),
                                text.error().message));
      sheet->has_failed = true;
    }
    if (!import)
      sheet->is_readable =
          uses_cors || !response.url.is_http() || Origin::of(response.url) == window_.environment().origin;
    sheet->has_arrived = true;
    if (--sheet->requests_open == 0) finish(*owner, *sheet);
  };
  const loop::SourceLine asked_by{owner.document().url().href(), owner.source_position().line};
  window_.fetcher().fetch(url, uses_cors ? msg::RequestMode::cors : msg::RequestMode::no_cors, asked_by,
                          on_response, msg::Destination::style);
}

void StyleSheets::fetch_imports(dom::Element& owner, const std::shared_ptr<Sheet>& sheet,
                                const style::Rules& rules, const Url& base) {
  for (const std::shared_ptr<style::Rule>& rule : rules) {
    if (rule->kind != style::Rule::Kind::import) continue;
    if (const Result<Url> url = Url::parse(rule->name, base)) fetch(owner, sheet, *url, rule);
  }
}

void StyleSheets::finish(dom::Element& owner, const Sheet& sheet) {
  view_.rules_changed();
  owner.fire(sheet.has_failed ? "error" : "load");
  window_.resume_loading();
}

std::vector<dom::Element*> StyleSheets::owners_in_order() const {
  constexpr unsigned kFollows = 4;  // Node.DOCUMENT_POSITION_FOLLOWING
  std::vector<dom::Element*> owners = owners_;
  std::erase_if(owners, [](const dom::Element* owner) {
    return !owner->is_connected() || !sheet_of(*owner) || !sheet_of(*owner)->has_arrived;
  });
  std::ranges::stable_sort(owners, [](const dom::Element* one, const dom::Element* other) {
    return (one->compare_position(*other) & kFollows) != 0;
  });
  return owners;
}

style::RuleIndex StyleSheets::index_for(Size viewport) const {
  style::RuleIndex index;
  for (const dom::Element* owner : owners_in_order()) {
    Sheet& sheet = *sheet_of(*owner);
    if (!sheet.is_disabled &&
        style::media_matches(style::tokenize(owner->attribute_or_empty("media"_name)), viewport))
      index.add(sheet.rules(), viewport);
  }
  return index;
}

bool StyleSheets::is_blocking() const {
  return std::ranges::any_of(owners_, [](const dom::Element* owner) {
    const std::shared_ptr<Sheet> sheet = sheet_of(*owner);
    return sheet && sheet->blocks && sheet->requests_open > 0;
  });
}

bool StyleSheets::is_loading() const {
  return std::ranges::any_of(owners_, [](const dom::Element* owner) {
    return sheet_of(*owner) && sheet_of(*owner)->requests_open > 0;
  });
}

}  // namespace bulkhead::web
