// `location` and `history`: https://html.spec.whatwg.org/multipage/nav-history-apis.html
// The session history itself is the browser's.

#include "renderer-process/js/binder.h"
#include "renderer-process/web/bindings.h"
#include "renderer-process/web/data/url_parts.h"
#include "renderer-process/web/frames/frame_navigation.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {
namespace {

class WindowPart : public ScopePart {
 public:
  using ScopePart::ScopePart;

  Window& window() const { return static_cast<Window&>(scope()); }
};

class Location final : public WindowPart {
 public:
  BULKHEAD_INTERFACE("Location", nullptr)
  using WindowPart::WindowPart;

  const Url& url() const { return window().document().url(); }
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
    if (!window().is_shut_down()) navigate_from_script(window().frame(), target, history);
  }
};

class History final : public WindowPart {
 public:
  BULKHEAD_INTERFACE("History", nullptr)
  using WindowPart::WindowPart;
};

Location* location_of(dom::Document& document) {
  auto* window = js::as<Window>(document.window());
  return window == nullptr ? nullptr : &window->part<Location>();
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
      .method("reload", [](Location& location) { location.window().traverse_history(0); });

  js::Binder<History>(kWindow)
      .getter("length", [](History& history) { return history.window().history_length(); })
      .method("back", [](History& history) { history.window().traverse_history(-1); })
      .method("forward", [](History& history) { history.window().traverse_history(1); })
      .method("go", [](History& history, std::optional<int> delta) {
        history.window().traverse_history(delta.value_or(0));
      });

  js::Binder<Window>(kWindow)
      .getter("history", &Window::part<History>)
      .attribute("location", &Window::part<Location>,
                 [](Window& window, const std::string& target) { window.part<Location>().assign(target); });
  js::Binder<dom::Document>(kWindow).attribute("location", location_of,
                                               [](dom::Document& document, const std::string& target) {
                                                 if (const Location* location = location_of(document))
                                                   location->assign(target);
                                               });
}

}  // namespace bulkhead::web
