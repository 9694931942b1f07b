// <link rel=preload> and <link rel=modulepreload>, which fetch what the page will ask for later:
// https://html.spec.whatwg.org/multipage/links.html#link-type-preload

#include <algorithm>
#include <optional>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/style/sheets/conditions.h"
#include "renderer-process/web/leaves/preload/bindings.h"
#include "renderer-process/web/page/rendering/sheet_owner.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

constexpr std::pair<std::string_view, msg::Destination> kDestinations[] = {
    {"fetch", msg::Destination::data},
    {"font", msg::Destination::font},
    {"image", msg::Destination::image},
    {"script", msg::Destination::script},
    {"style", msg::Destination::style}};

std::optional<msg::Destination> destination_named(std::string_view as) {
  for (const auto& [name, destination] : kDestinations) {
    if (equals_ignoring_case(as, name)) return destination;
  }
  return std::nullopt;
}

// A page may list one resource in several formats, to have only the one fetched that will be used.
bool is_usable_type(std::string_view text, msg::Destination destination) {
  if (text.empty() || destination == msg::Destination::data) return true;
  const std::optional<MimeType> type = MimeType::parse(text);
  if (!type) return false;
  if (destination == msg::Destination::script) return type->is_javascript();
  if (destination == msg::Destination::style) return type->essence() == "text/css";
  return type->essence().starts_with(destination == msg::Destination::image ? "image/" : "font/");
}

class PreloadingLink final : public SheetOwner {
 public:
  using SheetOwner::SheetOwner;

  bool has_connection_steps() const override { return true; }
  void after_connection() override { preload(); }
  void after_attribute_change(const dom::Name& name) override {
    SheetOwner::after_attribute_change(name);
    if (name == "href"_name || name == "rel"_name || name == "as"_name || name == "crossorigin"_name ||
        name == "media"_name || name == "type"_name) {
      preload();
    }
  }

 private:
  bool has_relation(std::string_view relation) const {
    return std::ranges::any_of(split(attribute_or_empty("rel"_name)),
                               [&](std::string_view each) { return equals_ignoring_case(each, relation); });
  }

  void preload() {
    const bool is_module = has_relation("modulepreload");
    View* view = is_connected() && (is_module || has_relation("preload")) ? View::of(*this) : nullptr;
    const std::string_view href = attribute_or_empty("href"_name);
    const std::optional<Url> url = view != nullptr && !href.empty() ? document().resolve(href) : std::nullopt;
    if (!url || !style::media_matches(style::tokenize(attribute_or_empty("media"_name)), view->viewport()))
      return;
    is_module ? preload_module(view->window(), *url) : preload_resource(view->window(), *url);
  }

  void preload_resource(Window& window, const Url& url) {
    const std::optional<msg::Destination> destination = destination_named(attribute_or_empty("as"_name));
    if (!destination)
      return window.print(msg::ConsoleLevel::warn,
                          "a <link rel=preload> is ignored: its `as` is not supported");
    if (!is_usable_type(attribute_or_empty("type"_name), *destination)) return;
    window.fetcher().preload(request_for(*this, url, *destination), js::calling_line(),
                             [self = js::Root(*this), &window, url](const Response& response) {
                               self->announce(window, url, response.failure());
                             });
  }

  // https://html.spec.whatwg.org/multipage/links.html#link-type-modulepreload
  void preload_module(Window& window, const Url& url) {
    const std::string_view as = attribute_or_empty("as"_name);
    if (!as.empty() && !equals_ignoring_case(as, "script") && !equals_ignoring_case(as, "worker")) {
      window.queue_task(loop::TaskSource::dom_manipulation, "a link cannot preload its module",
                        [self = js::Root(*this), &window, url] {
                          self->announce(window, url, fail("its `as` does not name a script"));
                        });
      return;
    }
    window.modules().preload(
        request_for(*this, url, msg::Destination::script).with_cors(),
        [self = js::Root(*this), &window, url](const std::optional<LoadFailure>& failure) {
          self->announce(window, url, failure ? std::optional(failure->cause) : std::nullopt);
        });
  }

  void announce(Window& window, const Url& url, const std::optional<Error>& failure) {
    if (failure) {
      window.print(
          msg::ConsoleLevel::warn,
          fmt::format("cannot preload {}: {}", shorten(url.href(), kLongestShownUrl), failure->message));
    }
    fire(failure ? "error" : "load");
  }
};

}  // namespace

void define_preloading_link() {
  dom::define_element<PreloadingLink>("link"_name);
}

}  // namespace bulkhead::web
