// The <style> and <link> elements, and the style sheet that each may own:
// https://html.spec.whatwg.org/multipage/links.html#link-type-stylesheet
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/sheets/style_sheet.h"

namespace bulkhead::web {

// Several times the size of the largest frameworks' sheets.
inline constexpr std::size_t kLargestSheet = std::size_t{8} << 20;

std::shared_ptr<style::StyleSheet> parse_sheet(std::string css, style::SheetContext context);

// Scripts may hold it after its element has let it go.
struct OwnedSheet {
  bool applies_to(Size viewport) const;

  std::shared_ptr<style::StyleSheet> contents;  // Null until they have arrived.
  std::optional<Url> url;
  std::string media;
  bool is_disabled = false;
  bool is_alternative = false;  // Its title is not that of the document's preferred set of sheets.
  bool is_inert = false;        // Its document has no window, and it was parsed only for a script to read.
  bool is_readable = true;      // By scripts.

  // Its loading, and that of all that it imports.
  int requests_open = 0;
  int requests_made = 0;
  bool has_failed = false;
  bool blocks_scripts = false;
};

class SheetOwner : public dom::Element {
 public:
  using Element::Element;

  void trace(js::Tracer& tracer) const override;

  bool is_link_element() const { return is_html("link"_name); }
  bool wants_sheet() const;
  std::string_view sheet_title() const;
  bool is_alternate_link() const;

  // A script has taken `disabled` off the link:
  // https://html.spec.whatwg.org/multipage/semantics.html#explicitly-enabled
  bool is_explicitly_enabled() const { return is_explicitly_enabled_; }

  // In a document without a window, a <style> has no sheet until this is called.
  void parse_if_inert();

  // The document's StyleSheets calls this. Null if it has none.
  void set_sheet(std::shared_ptr<OwnedSheet> sheet);
  const std::shared_ptr<OwnedSheet>& sheet() const { return sheet_; }

  js::Cell* sheet_object = nullptr;  // The sheet's CSSStyleSheet, once a script has asked for it.

 private:
  void was_connected() override { update_sheet(); }
  void was_disconnected() override;
  void after_children_change() override;
  void attribute_changed(const dom::Name& name, const dom::Name* value) override;

  void update_sheet();

  std::shared_ptr<OwnedSheet> sheet_;
  bool is_explicitly_enabled_ = false;
};

void define_sheet_owners();

}  // namespace bulkhead::web
