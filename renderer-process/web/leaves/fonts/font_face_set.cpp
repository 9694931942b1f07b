#include "renderer-process/web/leaves/fonts/font_face_set.h"

#include <algorithm>
#include <map>
#include <utility>

#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/text/segmentation.h"
#include "renderer-process/web/leaves/fonts/css_font.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/browser_events.h"

namespace bulkhead::web {

std::shared_ptr<const text::FontCollection> web_fonts_of(NetworkScope& scope) {
  if (auto* window = js::as<Window>(&scope)) View::of(*window).styles();
  FontFaceSet* set = FontFaceSet::find(scope);
  return set != nullptr ? set->collection() : nullptr;
}

void FontFaceSet::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  tracer(ready_);
  for (const std::vector<FontFace*>* list : {&faces_, &finished_}) {
    for (const FontFace* face : *list) {
      tracer(face);
    }
  }
}

View* FontFaceSet::view() const {
  auto* window = js::as<Window>(&scope());
  return window == nullptr || window->is_shut_down() ? nullptr : &View::of(*window);
}

const std::shared_ptr<const text::FontCollection>& FontFaceSet::collection() {
  if (!std::exchange(collection_is_stale_, false)) return collection_;
  std::vector<text::DeclaredFace> declared;
  for (const FontFace* face : faces_) {
    if (face->is_usable()) declared.push_back(face->declared());
  }
  collection_ = declared.empty() ? nullptr : std::make_shared<text::FontCollection>(std::move(declared));
  text::Font::drop_unused_web_fonts();
  return collection_;
}

void FontFaceSet::follow_rules(std::span<const style::RuleRef> rules) {
  if (std::ranges::equal(rules, rules_)) return;
  rules_.assign(rules.begin(), rules.end());
  std::map<const style::Rule*, FontFace*> old_faces;
  std::erase_if(faces_, [&](FontFace* face) {
    if (face->rule()) old_faces[face->rule().get()] = face;
    return static_cast<bool>(face->rule());
  });
  std::vector<FontFace*> new_faces;
  for (const style::RuleRef& rule : rules) {
    const auto old = old_faces.extract(rule.get());
    FontFace* face = old ? old.mapped() : FontFace::of_rule(scope(), rule).get();
    if (face == nullptr) continue;
    face->sets = {this};
    new_faces.push_back(face);
  }
  for (const auto& [rule, face] : old_faces) {
    face->sets.clear();
  }
  faces_.insert(faces_.begin(), new_faces.begin(), new_faces.end());
  collection_is_stale_ = true;
  if (is_loading_) plan_review();
}

const std::vector<FontFace*>& FontFaceSet::faces() {
  if (View* document = view()) document->styles();
  return faces_;
}

void FontFaceSet::add(FontFace& face) {
  if (std::ranges::count(face.sets, this) != 0) return;
  if (face.rule())
    throw js::dom_exception("InvalidModificationError", "the face belongs to an @font-face rule");
  faces_.push_back(&face);
  face.sets.push_back(this);
  faces_changed();
  if (face.status() == FontStatus::loading) face_started_loading();
}

bool FontFaceSet::remove(FontFace& face) {
  if (face.rule() || std::erase(faces_, &face) == 0) return false;
  std::erase(face.sets, this);
  faces_changed();
  if (is_loading_) plan_review();
  return true;
}

void FontFaceSet::clear() {
  for (FontFace* face : std::vector(faces_)) {
    remove(*face);
  }
}

// https://drafts.csswg.org/css-font-loading/#find-the-matching-font-faces
std::vector<js::Root<FontFace>> FontFaceSet::faces_for(const std::string& font, const std::string& text) {
  const std::optional<CssFont> parsed = CssFont::parse(font, CssFont::default_context());
  if (!parsed) throw js::dom_exception("SyntaxError", "that is not a value of the `font` property");
  std::vector<text::DeclaredFace> declared;
  for (const FontFace* face : faces()) {
    declared.push_back(face->declared());
  }
  const text::FontCollection all(std::move(declared));
  const std::u32string characters = text::code_points_of(text);
  std::vector<js::Root<FontFace>> found;
  for (const std::string& family : parsed->description.families) {
    for (const text::DeclaredFace* face : all.match(family, parsed->description)) {
      const auto is_covered = [&](char32_t character) { return face->traits->covers(character); };
      if (std::ranges::any_of(characters, is_covered)) found.emplace_back(faces_[face - all.faces().data()]);
    }
  }
  return found;
}

void FontFaceSet::faces_changed() {
  collection_is_stale_ = true;
  if (View* document = view()) document->rules_changed();
}

void FontFaceSet::face_started_loading() {
  if (std::exchange(is_loading_, true)) return;
  if (!ready_.get().is_undefined() && !js::Promise(ready_.get()).is_pending()) ready_ = js::Value();
  plan_review();
}

void FontFaceSet::face_finished(FontFace& face) {
  finished_.push_back(&face);
  faces_changed();
  plan_review();
}

bool FontFaceSet::has_loading_face() const {
  return std::ranges::count(faces_, FontStatus::loading, &FontFace::status) != 0;
}

// Only layout finds out which faces the text needs.
void FontFaceSet::lay_out() const {
  View* document = view();
  if (document != nullptr && !document->is_blocked_by_style_sheets()) document->viewport_box();
}

bool FontFaceSet::delays_load_event() {
  if (!std::exchange(document_has_sheets_, true)) plan_review();
  if (!has_loading_face()) lay_out();
  return has_loading_face();
}

bool FontFaceSet::has_document_to_wait_for() const {
  const View* document = view();
  return document != nullptr && !document_has_sheets_ &&
         document->window().document().ready_state != dom::ReadyState::complete;
}

js::Promise FontFaceSet::ready() {
  if (!has_document_to_wait_for()) lay_out();
  if (ready_.get().is_undefined()) {
    ready_ = js::Promise::pending().value();
    plan_review();
  }
  return js::Promise(ready_.get());
}

void FontFaceSet::plan_review() {
  if (!std::exchange(review_is_due_, true))
    scope().queue_task(loop::TaskSource::dom_manipulation, "report on fonts", [this] { review(); });
}

// https://drafts.csswg.org/css-font-loading/#switch-the-fontfaceset-to-loaded
void FontFaceSet::review() {
  review_is_due_ = false;
  if (is_loading_ && !std::exchange(has_fired_loading_, true)) fire_load_event("loading", {});
  if (has_loading_face() || has_document_to_wait_for()) return;
  lay_out();
  if (has_loading_face()) return;

  std::vector<js::Root<FontFace>> loaded;
  std::vector<js::Root<FontFace>> failed;
  for (FontFace* face : std::exchange(finished_, {})) {
    (face->status() == FontStatus::loaded ? loaded : failed).emplace_back(face);
  }
  is_loading_ = false;
  const js::Value ready = ready_.get();
  if (!ready.is_undefined() && js::Promise(ready).is_pending())
    js::Promise(ready).resolve(js::Value::of(this));
  if (std::exchange(has_fired_loading_, false)) {
    fire_load_event("loadingdone", loaded);
    if (!failed.empty()) fire_load_event("loadingerror", failed);
  }
  if (View* document = view()) document->window().check_ready_to_load();
}

void FontFaceSet::fire_load_event(const char* type, const std::vector<js::Root<FontFace>>& faces) {
  fire(*make_event(font_load_event_interface, type, {{"fontfaces", js::frozen(js::to_js(faces))}}));
}

}  // namespace bulkhead::web
