// Loads a document's <style> and <link> sheets, with what they import, and keeps them in order:
// https://drafts.csswg.org/cssom/#documentorshadowroot-document-or-shadow-root-css-style-sheets. It is part
// of its View.
#pragma once

#include <memory>
#include <vector>

#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/shadow_sheets.h"
#include "renderer-process/web/page/rendering/sheet_owner.h"

namespace bulkhead::web {

class View;

class StyleSheets {
 public:
  StyleSheets(Window& window, View& view) : window_(window), view_(view) {}

  void trace(js::Tracer& tracer) const;

  // Gives a connected element a new sheet, or none, to suit its text and attributes.
  void update(SheetOwner& owner);
  void remove(SheetOwner& owner);

  // Follows the attributes that say whether an element's sheet applies: `media`, `title` and `rel`.
  void read_conditions(SheetOwner& owner);

  // For an @import rule in the element's sheet, or in one that it imports.
  void fetch_import(SheetOwner& owner, const std::shared_ptr<style::StyleSheet>& importer,
                    const style::RuleRef& rule);

  // The window is shutting down. Its sheets are freed without waiting for the collector.
  void stop();

  ShadowSheets& in_shadow_trees() { return in_shadow_trees_; }

  // The document's own. Both are in tree order, and leave out the sheets that have not arrived.
  std::vector<SheetOwner*> owners() const;
  std::vector<const style::StyleSheet*> enabled_for(Size viewport) const;

  // The parser's sheets hold up its scripts, and the first paint. All hold up the load event.
  bool is_blocking() const;
  bool is_loading() const;

 private:
  // What a fetch is for: an element's own sheet, or an @import rule somewhere beneath it.
  struct Request {
    js::Root<SheetOwner> owner;
    std::shared_ptr<OwnedSheet> sheet;
    Url url;
    std::shared_ptr<style::StyleSheet> importer;
    style::RuleRef import_rule;
  };

  void release_sheet(SheetOwner& owner);
  void read_style_element(SheetOwner& owner);
  void fetch(const Request& request);
  void receive(const Request& request, const Response& response);
  void fetch_imports(SheetOwner& owner, const std::shared_ptr<style::StyleSheet>& importer);
  void announce_style_element(SheetOwner& owner);

  Window& window_;
  View& view_;
  std::vector<SheetOwner*> owners_;  // Those that have a sheet, in tree order.
  ShadowSheets in_shadow_trees_;
  std::string preferred_title_;  // https://drafts.csswg.org/cssom/#preferred-css-style-sheet-set-name
};

}  // namespace bulkhead::web
