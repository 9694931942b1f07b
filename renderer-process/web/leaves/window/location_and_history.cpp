// `location` and `history`: https://html.spec.whatwg.org/multipage/nav-history-apis.html
// The session history itself is the browser's.

#include "common/url/url_rewriting.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/structured_clone.h"
#include "renderer-process/web/leaves/page-state/page_state.h"
#include "renderer-process/web/leaves/window/bindings.h"
#include "renderer-process/web/page/frames/frame_navigation.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/values/data/url_parts.h"

namespace bulkhead::web {
namespace {

class Location final : public Supplement<Location, Window> {
 public:
  BULKHEAD_INTERFACE("Location", nullptr)
  using Supplement::Supplement;

  const Url& url() const { return scope().document().url(); }
  std::string href() const { return url().href(); }

  void assign(const std::string& target) const { go_to(target, msg::HistoryHandling::push); }
  void replace(const std::string& target) const { go_to(target, msg::HistoryHandling::replace); }

  // Unlike a URL's, an emptied hash leaves a '#', so that clearing it does not reload the page.
  void set_hash(const std::string& hash) const {
    Url target = url();
    target.set_hash(hash.empty() ? "#" : hash);
    if (target.fragment() != url().fragment().value_or("")) assign(target.href());
  }

 private:
  void go_to(const std::string& target, msg::HistoryHandling history) const {
    if (!scope().is_shut_down()) navigate_from_script(scope().frame(), target, history);
  }
};

class History final : public Supplement<History, Window> {
 public:
  BULKHEAD_INTERFACE("History", nullptr)
  using Supplement::Supplement;

  // https://html.spec.whatwg.org/multipage/nav-history-apis.html#shared-history-push/replace-state-steps
  template <msg::HistoryHandling kHandling>
  void add_entry(const js::Any& state, const std::string& /*title*/,
                 const std::optional<js::Nullable<js::UsvString>>& target) {
    if (scope().is_shut_down()) throw js::dom_exception("SecurityError", "the document is no longer shown");
    std::string bytes = js::SerializedValue(state, js::Reach::any_process).bytes();
    if (bytes.size() > msg::kLargestHistoryState)
      throw js::dom_exception("DataCloneError", "the state is larger than 4 MiB");
    const std::string text = target && *target ? **target : js::UsvString();
    const dom::Document& document = scope().document();
    const std::optional<Url> url = text.empty() ? document.url() : document.resolve(text);
    if (!url || !can_rewrite_url(document.url(), *url))
      throw js::dom_exception("SecurityError", "this document cannot take the URL " + text);
    scope().add_history_entry(*url, std::move(bytes), kHandling);
  }
};

Location* location_of(dom::Document& document) {
  auto* window = js::as<Window>(document.window());
  return window == nullptr ? nullptr : &Location::of(*window);
}

}  // namespace

void bind_location_and_history() {
  bind_url_parts(
      Location::own_interface, [](js::Cell& self) { return static_cast<Location&>(self).url(); },
      [](js::Cell& self, const Url& url) { static_cast<Location&>(self).assign(url.href()); });
  js::Binder<Location>(kWindow)
      .attribute("href", &Location::href, &Location::assign)
      .attribute(
          "hash", [](Location& location) { return location.url().hash(); }, &Location::set_hash)
      .method("toString", &Location::href)
      .method("assign", &Location::assign)
      .method("replace", &Location::replace)
      .method("reload", [](Location& location) { location.scope().traverse_history(0); });

  js::Binder<dom::Document>(kWindow).getter("wasDiscarded", [](dom::Document& document) {
    const auto* window = js::as<Window>(document.window());
    return window != nullptr && was_discarded(*window);
  });
  js::Binder<History>(kWindow)
      .getter("length", [](History& history) { return history.scope().history_length(); })
      .getter("state", [](History& history) { return history.scope().history_state(); })
      .attribute(
          "scrollRestoration", [](History& history) { return scroll_restoration_of(history.scope()); },
          [](History& history, ScrollRestoration mode) { set_scroll_restoration(history.scope(), mode); })
      .method("pushState", &History::add_entry<msg::HistoryHandling::push>)
      .method("replaceState", &History::add_entry<msg::HistoryHandling::replace>)
      .method("back", [](History& history) { history.scope().traverse_history(-1); })
      .method("forward", [](History& history) { history.scope().traverse_history(1); })
      .method("go", [](History& history, std::optional<int> delta) {
        history.scope().traverse_history(delta.value_or(0));
      });

  js::Binder<Window>(kWindow)
      .getter("history", History::of)
      .unforgeable("location", Location::of,
                   [](Window& window, const std::string& target) { Location::of(window).assign(target); });
  js::Binder<dom::Document>(kWindow).unforgeable("location", location_of,
                                                 [](dom::Document& document, const std::string& target) {
                                                   if (const Location* location = location_of(document))
                                                     location->assign(target);
                                                 });
}

}  // namespace bulkhead::web
