// A document's <style> and <link> sheets, with what they import:
// https://html.spec.whatwg.org/multipage/links.html#link-type-stylesheet. It is part of its View.
#pragma once

#include <memory>
#include <vector>

#include "renderer-process/style/cascade/rule_index.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {

class View;

// One element's sheet. Scripts may hold it after its element has let it go.
struct Sheet {
  style::Rules& rules();

  std::optional<std::string> unparsed;  // A <style> in a page that is never shown is never parsed.
  style::Rules parsed;
  style::SheetOrigin origin;
  std::optional<Url> url;
  bool is_disabled = false;
  bool is_readable = true;  // By scripts.
  bool has_arrived = false;
  int requests_open = 0;
  int requests_made = 0;
  bool has_failed = false;
  bool blocks = false;
};

class StyleSheets {
 public:
  StyleSheets(Window& window, View& view) : window_(window), view_(view) {}

  static bool may_own_sheet(const dom::Element& element) {
    return element.local_name() == "style"_name || element.is_html("link"_name);
  }
  static std::shared_ptr<Sheet> sheet_of(const dom::Element& owner);

  void trace(js::Tracer& tracer) const;

  // For an element that may own a sheet, when it has been inserted or removed, or its text or address has
  // changed.
  void update(dom::Element& owner);

  bool is_empty() const { return owners_.empty(); }
  std::vector<dom::Element*> owners_in_order() const;
  style::RuleIndex index_for(Size viewport) const;

  // The parser's sheets hold up its scripts, and the first paint. All hold up the load event.
  bool is_blocking() const;
  bool is_loading() const;

 private:
  void fetch(dom::Element& owner, const std::shared_ptr<Sheet>& sheet, const Url& url,
             const std::shared_ptr<style::Rule>& import);
  void fetch_imports(dom::Element& owner, const std::shared_ptr<Sheet>& sheet, const style::Rules& rules,
                     const Url& base);
  void finish(dom::Element& owner, const Sheet& sheet);

  Window& window_;
  View& view_;
  std::vector<dom::Element*> owners_;
};

}  // namespace bulkhead::web
