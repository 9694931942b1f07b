// The web fonts of a document or a worker: https://drafts.csswg.org/css-font-loading/#FontFaceSet-interface
// It is made when a style sheet has an @font-face rule or a script asks, and belongs to its global's thread.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "renderer-process/web/leaves/fonts/font_face.h"

namespace bulkhead::web {

class View;

inline js::Interface font_load_event_interface{"FontFaceSetLoadEvent", &dom::Event::own_interface};

class FontFaceSet final : public Supplement<FontFaceSet, NetworkScope, dom::EventTarget> {
 public:
  BULKHEAD_INTERFACE("FontFaceSet", &EventTarget::own_interface)

  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override;

  // What text is drawn with. Null if there are no faces.
  const std::shared_ptr<const text::FontCollection>& collection();

  // The document's @font-face rules, as style last found them. It runs no script.
  void follow_rules(std::span<const style::RuleRef> rules);

  // The document is about to fire `load`, and has its sheets. Whether it should wait for a font.
  bool delays_load_event();

  // The rules' faces, and then those that scripts have added.
  const std::vector<FontFace*>& faces();
  void add(FontFace& face);
  bool remove(FontFace& face);
  void clear();

  bool is_loading() const { return is_loading_; }
  js::Promise ready();

  // The faces that `text` would be drawn with. Throws a SyntaxError if `font` is not a `font` value.
  std::vector<js::Root<FontFace>> faces_for(const std::string& font, const std::string& text);

  // From its faces. These run no script.
  void faces_changed();
  void face_started_loading();
  void face_finished(FontFace& face);

 private:
  View* view() const;  // Null in a worker, and once the window has shut down.
  bool has_loading_face() const;
  bool has_document_to_wait_for() const;
  void lay_out() const;
  void plan_review();
  void review();
  void fire_load_event(const char* type, const std::vector<js::Root<FontFace>>& faces);

  std::vector<FontFace*> faces_;
  std::vector<style::RuleRef> rules_;
  std::shared_ptr<const text::FontCollection> collection_;
  bool collection_is_stale_ = true;

  bool is_loading_ = false;  // From the first face's start to the `loadingdone` event.
  bool has_fired_loading_ = false;
  bool review_is_due_ = false;
  bool document_has_sheets_ = false;
  std::vector<FontFace*> finished_;
  js::Traced ready_;  // Made when a script asks for it.
};

// For text that is drawn outside layout. Null if the global has no web fonts.
std::shared_ptr<const text::FontCollection> web_fonts_of(NetworkScope& scope);

}  // namespace bulkhead::web
