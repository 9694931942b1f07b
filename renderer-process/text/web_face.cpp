#include "renderer-process/text/web_face.h"

#include <glib.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "common/wtf8.h"
#include "renderer-process/text/per_thread.h"

namespace bulkhead::text {
namespace {

// Joiners and variation selectors have no glyphs, and stay with the character before them.
bool is_invisible(char32_t character) {
  return u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

}  // namespace

std::shared_ptr<WebFace> WebFace::get(FontDescription description) {
  auto& faces = per_thread<std::vector<std::weak_ptr<WebFace>>>();
  std::erase_if(faces, [](const std::weak_ptr<WebFace>& face) { return face.expired(); });
  const auto varies = [](const DeclaredFace& face) { return face.file && face.file->has_optical_sizes(); };
  if (std::ranges::none_of(description.web_fonts->faces(), varies)) description.size = 0;
  for (const std::weak_ptr<WebFace>& known : faces) {
    if (known.lock()->description_ == description) return known.lock();
  }
  auto face = std::make_shared<WebFace>(description);
  faces.push_back(face);
  return face;
}

WebFace::WebFace(const FontDescription& description) : description_(description) {
  const FontCollection& web_fonts = *description.web_fonts;
  FontDescription installed = description;
  std::erase_if(installed.families, [&](const std::string& family) { return web_fonts.has_family(family); });
  fallback_ = InstalledFace::get(installed);
  for (const std::string& family : description.families) {
    for (const DeclaredFace* face : web_fonts.match(family, description)) {
      candidates_.push_back({face});
    }
    if (web_fonts.has_family(family) || !InstalledFace::has_family(family)) continue;
    installed.families = {family};
    candidates_.push_back({nullptr, InstalledFace::get(installed)});
  }

  // https://drafts.csswg.org/css-fonts/#first-available-font
  const auto first = std::ranges::find_if(candidates_, [](const Candidate& each) {
    return each.installed || (each.declared->file && each.declared->traits->covers(' '));
  });
  sources_.push_back({first == candidates_.end() || first->installed ? nullptr : &instance_of(*first)});
}

const FontInstance& WebFace::instance_of(Candidate& candidate) {
  if (!candidate.instance)
    candidate.instance = std::make_unique<FontInstance>(*candidate.declared, description_);
  return *candidate.instance;
}

FontMetrics WebFace::metrics(FontIndex font, float size) const {
  const Source& source = sources_[font];
  return source.instance != nullptr ? source.instance->metrics(size)
                                    : fallback_->metrics(source.installed, size);
}

display::Font WebFace::drawable(FontIndex font, float size) const {
  const Source& source = sources_[font];
  return source.instance != nullptr ? source.instance->drawable(size)
                                    : fallback_->drawable(source.installed, size);
}

// While one font is on its way, those behind it are not asked for: it may well have the character.
WebFace::Choice WebFace::choose(char32_t character) {
  const DeclaredFace* awaited = nullptr;
  const FontInstance* found = nullptr;
  for (Candidate& candidate : candidates_) {
    if (candidate.installed && candidate.installed->has_glyph_for(character)) break;
    if (candidate.installed || !candidate.declared->traits->covers(character)) continue;
    if (!candidate.declared->file) {
      if (awaited == nullptr) awaited = candidate.declared;
    } else if (instance_of(candidate).has_glyph_for(character)) {
      found = candidate.instance.get();
      break;
    }
  }
  if (awaited == nullptr) return {found};
  if (const auto load = awaited->load.lock()) (*load)();
  return {found, awaited->hides_text};
}

std::vector<WebFace::Run> WebFace::split_into_runs(std::string_view word) {
  std::vector<Run> runs;
  for (std::size_t at = 0; at < word.size();) {
    const char32_t character = g_utf8_get_char(&word[at]);
    const auto length = static_cast<std::size_t>(g_utf8_next_char(&word[at]) - &word[at]);
    const Choice choice = !runs.empty() && is_invisible(character) ? runs.back().choice : choose(character);
    if (runs.empty() || runs.back().choice != choice) runs.push_back({word.substr(at, 0), choice});
    runs.back().text = {runs.back().text.data(), runs.back().text.size() + length};
    at += length;
  }
  return runs;
}

FontIndex WebFace::index_of(const Source& source) {
  const auto index = static_cast<FontIndex>(std::ranges::find(sources_, source) - sources_.begin());
  if (index == sources_.size()) sources_.push_back(source);
  return index;
}

double WebFace::add_installed(const Run& run, bool is_right_to_left, double x,
                              std::vector<ShapedGlyph>& glyphs) {
  std::vector<ShapedGlyph> shaped;
  const float width = fallback_->shape(run.text, is_right_to_left, shaped).width;
  for (const ShapedGlyph& glyph : shaped) {
    glyphs.push_back(
        {glyph.index, index_of({nullptr, glyph.font}), glyph.position + Point{static_cast<float>(x), 0}});
  }
  return x + width;
}

ShapedWord WebFace::shape(std::string_view word, bool is_right_to_left, std::vector<ShapedGlyph>& glyphs) {
  const std::string valid = to_well_formed(std::string(word));
  std::vector<Run> runs = split_into_runs(valid);
  if (is_right_to_left) std::ranges::reverse(runs);
  double x = 0;
  for (const Run& run : runs) {
    const std::size_t shown = glyphs.size();
    const FontInstance* instance = run.choice.instance;
    x = instance == nullptr
            ? add_installed(run, is_right_to_left, x, glyphs)
            : instance->shape(valid, run.text, is_right_to_left, index_of({instance}), x, glyphs);
    if (run.choice.is_hidden) glyphs.resize(shown);
  }
  const auto is_fallback = [](const ShapedGlyph& glyph) { return glyph.font != kPrimaryFont; };
  return {glyphs, static_cast<float>(x), std::ranges::any_of(glyphs, is_fallback)};
}

}  // namespace bulkhead::text
