// FontFace and FontFaceSet for scripts, and the page's way to its web fonts.

#include <algorithm>

#include "renderer-process/js/binder.h"
#include "renderer-process/style/sheets/style_sheet.h"
#include "renderer-process/web/leaves/fonts/bindings.h"
#include "renderer-process/web/leaves/fonts/font_face_set.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/page/rendering/web_fonts.h"
#include "renderer-process/web/values/events/event_kinds.h"
#include "renderer-process/web/values/streams/stream_support.h"

namespace bulkhead::web {
namespace {

struct FontFaceDescriptors {
  void declare(js::Members& members) {
    for (std::size_t index = 0; index < kDescriptorCount; ++index) {
      members({{kDescriptors[index].script_name, values[index]}});
    }
  }

  std::array<std::optional<std::string>, kDescriptorCount> values;
};

// Goes through the faces that a set had when it began.
struct FaceIterator final : js::Cell {
  BULKHEAD_INTERFACE("FontFaceSet Iterator", nullptr)

  FaceIterator(std::vector<FontFace*> all, bool pairs) : faces(std::move(all)), gives_pairs(pairs) {}

  void trace(js::Tracer& tracer) const override {
    for (const FontFace* face : faces) {
      tracer(face);
    }
  }

  js::Value next() {
    if (given == faces.size()) return iteration_result({}, true);
    FontFace* face = faces[given++];
    return iteration_result(gives_pairs ? js::to_js(std::vector{face, face}) : js::to_js(face), false);
  }

  std::vector<FontFace*> faces;
  bool gives_pairs;
  std::size_t given = 0;
};

std::string invalid_descriptor(std::size_t index) {
  return std::string("that is not a valid value for ") + kDescriptors[index].script_name;
}

js::Root<FontFace> construct_face(const std::string& family,
                                  const std::variant<std::string, js::BufferSource>& source,
                                  const FontFaceDescriptors& descriptors) {
  NetworkScope& scope = NetworkScope::current();
  js::Root<FontFace> face = js::make<FontFace>(scope, family);
  for (std::size_t index = 0; index < kDescriptorCount; ++index) {
    const std::optional<std::string>& value = descriptors.values[index];
    if (value && !face->set_descriptor(index, *value)) face->fail_to_parse(invalid_descriptor(index));
  }
  if (face->status() == FontStatus::error) return face;
  if (const auto* bytes = std::get_if<js::BufferSource>(&source)) {
    face->set_bytes(bytes->bytes());
  } else if (auto sources = parse_font_sources(std::get<std::string>(source))) {
    face->set_sources(std::move(*sources), scope.base_url());
  } else {
    face->fail_to_parse("the source is not a list of url() and local()");
  }
  return face;
}

js::Promise load_faces(FontFaceSet& set, const std::string& font, const std::optional<std::string>& text) {
  const std::vector<js::Root<FontFace>> faces = set.faces_for(font, text.value_or(" "));
  js::Promise all = js::Promise::pending();
  const js::Value list = js::to_js(faces);
  if (faces.empty()) all.resolve(list);
  const auto left = std::make_shared<std::size_t>(faces.size());
  for (const js::Root<FontFace>& face : faces) {
    face->load();
    face->loaded().then(
        [=](const js::Value& /*face*/) {
          if (--*left == 0) all.resolve(list);
        },
        [=](const js::Value& error) {
          if (all.is_pending()) all.reject(error);
        });
  }
  return all;
}

bool are_faces_loaded(FontFaceSet& set, const std::string& font, const std::optional<std::string>& text) {
  return std::ranges::all_of(set.faces_for(font, text.value_or(" ")), [](const js::Root<FontFace>& face) {
    return face->status() == FontStatus::loaded;
  });
}

void for_each_face(FontFaceSet& set, const js::Callback& callback, const js::Value& receiver) {
  const std::vector<FontFace*>& now = set.faces();
  for (const js::Root<FontFace>& face : std::vector<js::Root<FontFace>>(now.begin(), now.end())) {
    callback.call(receiver, {face.value(), face.value(), js::Value::of(&set)});
  }
}

bool has_font_face_rule(const style::Rules& rules) {
  return std::ranges::any_of(rules, [](const style::RuleRef& rule) {
    return rule->kind() == style::Rule::Kind::font_face || has_font_face_rule(rule->children());
  });
}

bool declares_fonts(const style::StyleSheet* sheet) {
  return has_font_face_rule(sheet->rules()) || std::ranges::any_of(sheet->imports, [](const auto& each) {
           return declares_fonts(each.sheet.get());
         });
}

// A page without web fonts is not styled or laid out for its load event.
bool fonts_delay_load_event(View& view) {
  Window& window = view.window();
  const bool has_fonts = FontFaceSet::find(window) != nullptr ||
                         std::ranges::any_of(view.style_sheets().enabled_for({}), declares_fonts);
  return has_fonts && FontFaceSet::of(window).delays_load_event();
}

std::shared_ptr<const text::FontCollection> collection_for_rules(View& view,
                                                                 std::span<const style::RuleRef> rules) {
  if (rules.empty() && FontFaceSet::find(view.window()) == nullptr) return nullptr;
  FontFaceSet& set = FontFaceSet::of(view.window());
  set.follow_rules(rules);
  return set.collection();
}

void bind_font_face() {
  js::Binder<FontFace> binder(kWeb);
  binder.constructor(construct_face)
      .attribute("family", &FontFace::family, &FontFace::set_family)
      .getter("status", &FontFace::status)
      .getter("loaded", &FontFace::loaded)
      .method("load", [](FontFace& face) {
        face.load();
        return face.loaded();
      });
  for (std::size_t index = 0; index < kDescriptorCount; ++index) {
    binder.attribute(
        kDescriptors[index].script_name, [index](FontFace& face) { return face.descriptor(index); },
        [index](FontFace& face, const std::string& css) {
          if (!face.set_descriptor(index, css))
            throw js::dom_exception("SyntaxError", invalid_descriptor(index));
        });
  }
}

void bind_font_face_set() {
  const auto iterator = [](bool gives_pairs) {
    return [gives_pairs](FontFaceSet& set) { return js::make<FaceIterator>(set.faces(), gives_pairs); };
  };
  js::Binder<FaceIterator>(0).kind(js::Interface::Kind::iterator).method("next", &FaceIterator::next);
  js::Binder<FontFaceSet>(kWeb)
      .kind(js::Interface::Kind::iterable_values)
      .getter("ready", &FontFaceSet::ready)
      .getter("status",
              [](FontFaceSet& set) { return set.is_loading() ? FontStatus::loading : FontStatus::loaded; })
      .getter("size", [](FontFaceSet& set) { return set.faces().size(); })
      .method("add",
              [](FontFaceSet& set, FontFace& face) {
                set.add(face);
                return &set;
              })
      .method("delete", &FontFaceSet::remove)
      .method("clear", &FontFaceSet::clear)
      .method("has",
              [](FontFaceSet& set, FontFace& face) { return std::ranges::count(set.faces(), &face) != 0; })
      .method("load", load_faces)
      .method("check", are_faces_loaded)
      .method("forEach", for_each_face)
      .method("keys", iterator(false))
      .method("values", iterator(false))
      .method("entries", iterator(true));
  bind_event_handlers(FontFaceSet::own_interface, {"loading", "loadingdone", "loadingerror"});
  bind_event_kind(font_load_event_interface, kWeb, {{"fontfaces", FieldType::list}});
}

}  // namespace

void bind_web_fonts() {
  web_font_hooks = {collection_for_rules, fonts_delay_load_event};
  bind_font_face();
  bind_font_face_set();
  js::Binder<dom::Document>(kWindow).getter("fonts", [](dom::Document& document) {
    Window* window = window_of(document);
    return window == nullptr ? nullptr : &FontFaceSet::of(*window);
  });
  js::Binder<GlobalScope>(0).only_in(kWorker).getter(
      "fonts", [](GlobalScope& scope) { return &FontFaceSet::of(static_cast<NetworkScope&>(scope)); });
}

}  // namespace bulkhead::web
