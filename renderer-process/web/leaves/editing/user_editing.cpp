// What the mouse and the keys do to the selection and to editable content. The keys are those of Chromium on
// Linux.

#include "common/text.h"
#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/web/leaves/editing/bindings.h"
#include "renderer-process/web/leaves/editing/commands.h"
#include "renderer-process/web/leaves/editing/deletion.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/document_editor.h"
#include "renderer-process/web/page/input/text_boundaries.h"

namespace bulkhead::web::editing {
namespace {

struct MovingKey {
  std::string_view key;
  bool is_forward;
  Granularity plain;
  Granularity with_control;
};

constexpr MovingKey kMovingKeys[] = {
    {"ArrowLeft", false, Granularity::character, Granularity::word},
    {"ArrowRight", true, Granularity::character, Granularity::word},
    {"ArrowUp", false, Granularity::line, Granularity::paragraph},
    {"ArrowDown", true, Granularity::line, Granularity::paragraph},
    {"Home", false, Granularity::line_boundary, Granularity::document_boundary},
    {"End", true, Granularity::line_boundary, Granularity::document_boundary}};

struct CommandKey {
  std::string_view key;  // In lower case.
  msg::Modifiers modifiers;
  std::string_view command;
};

constexpr CommandKey kCommandKeys[] = {{"backspace", 0, "delete"},
                                       {"backspace", msg::kShiftKey, "delete"},
                                       {"backspace", msg::kControlKey, "deletewordbackward"},
                                       {"delete", 0, "forwarddelete"},
                                       {"delete", msg::kControlKey, "deletewordforward"},
                                       {"b", msg::kControlKey, "bold"},
                                       {"i", msg::kControlKey, "italic"},
                                       {"u", msg::kControlKey, "underline"},
                                       {"z", msg::kControlKey, "undo"},
                                       {"y", msg::kControlKey, "redo"},
                                       {"z", msg::kControlKey | msg::kShiftKey, "redo"}};

// The selection, if the keys go to the editing host that it is in.
Selection* selection_being_edited(Window& window) {
  Selection* selection = Selection::find(window);
  const dom::Element* host = selection == nullptr ? nullptr : selection->editing_host();
  const dom::Element* focused = window.document().user_targets().focused();
  return host != nullptr && (focused != nullptr ? focused == host : window.document().is_in_design_mode)
             ? selection
             : nullptr;
}

// A press on these leaves the selection alone, which is what lets a toolbar act on it.
bool starts_selection(View& view, dom::Element& target) {
  if (dom::is_editable(target)) return !target.is_form_control();
  for (const dom::Element* at = &target; at != nullptr; at = at->parent_element()) {
    if (at->is_form_control() || at->is_link() || at->is_html("img"_name)) return false;
  }
  const layout::Box* box = view.box_of(target);
  return box != nullptr && box->is_selectable();
}

bool is_beside_text(const CaretPlace& place, Point point) {
  const layout::Box* text = place.point.node->is_text() ? TextBoxes().find(*place.point.node) : nullptr;
  return text == nullptr || std::ranges::none_of(layout::client_rects(*text), [&](const Rect& line) {
           return point.x >= line.x && point.x < line.right();
         });
}

// The word that a double click selects, or the paragraph of a triple click.
TextSpan span_for_clicks(const RenderedText& text, std::size_t index, int clicks) {
  const std::string_view all = text.text();
  if (clicks > 2) return {line_start(all, index), line_end(all, index)};
  if (text.ends_paragraph(index) && text.starts_paragraph(index)) return {index, index};
  const auto [from, to] =
      word_around(all, text.ends_paragraph(index) ? previous_character(all, index) : index);
  return {from, to};
}

class Editor final : public DocumentEditor {
 public:
  bool press(const MouseEvents& mouse, dom::Element& target) const override {
    const js::Root<dom::Element> keep_target(target);
    View& view = View::of(mouse.window());
    if (!starts_selection(view, target)) return false;
    std::optional<CaretPlace> place = place_nearest(view, target, mouse.position());
    if (!place) return false;
    const js::Root<dom::Node> pressed =
        is_beside_text(*place, mouse.position()) ? &target : place->point.node;
    if (!pressed->fire("selectstart", {.bubbles = true, .cancelable = true})) return false;
    // A listener may have changed the page.
    place =
        window_of(target) == &mouse.window() ? place_nearest(view, target, mouse.position()) : std::nullopt;
    if (!place) return false;

    Selection& selection = Selection::of(mouse.window());
    if ((mouse.input().modifiers & msg::kShiftKey) != 0 && selection.range() != nullptr) {
      drag(mouse);
      return true;
    }
    const RenderedText text(enclosing_block(*place->point.node));
    const std::size_t index = text.index_of(place->point);
    const int clicks = mouse.input().click_count;
    if (clicks > 1) {
      select_span(selection, text, span_for_clicks(text, index, clicks));
    } else {
      selection.select(text.upstream(index), text.upstream(index), place->affinity);
    }
    return clicks <= 1;
  }

  // A selection that began in an editing host stays in it.
  void drag(const MouseEvents& mouse) const override {
    Selection& selection = Selection::of(mouse.window());
    if (selection.range() == nullptr) return;
    dom::Element* host = dom::editing_host_of(*selection.anchor().node);
    dom::Element* under = selection.view().element_at(mouse.position());
    if (host != nullptr && !host->contains(under)) under = host;
    if (under == nullptr) under = selection.document().first_element_child();
    const std::optional<CaretPlace> place =
        under == nullptr ? std::nullopt : place_nearest(selection.view(), *under, mouse.position());
    if (place && &place->point.node->root() == &selection.anchor().node->root())
      selection.select(selection.anchor(), place->point, place->affinity);
  }

  bool apply_key(Window& window, const msg::KeyInput& key) const override {
    const std::string name = to_ascii_lower(key.key);
    if (name == "a" && key.modifiers == msg::kControlKey)
      return Command::named("selectall")->run_for_script(window, "");
    if (const auto* moving = std::ranges::find(kMovingKeys, key.key, &MovingKey::key);
        moving != std::end(kMovingKeys))
      return move(window, *moving, key.modifiers);
    const auto* found = std::ranges::find_if(kCommandKeys, [&](const CommandKey& each) {
      return each.key == name && each.modifiers == key.modifiers;
    });
    return found != std::end(kCommandKeys) && selection_being_edited(window) != nullptr &&
           Command::named(found->command)->run_for_user(window);
  }

  bool type(Window& window, const std::string& text, msg::Modifiers modifiers) const override {
    const Selection* selection = selection_being_edited(window);
    if (selection == nullptr || text.empty()) return false;
    if (text == "\r" || text == "\n") {
      const bool is_plain =
          dom::editability_in_attribute(*selection->editing_host()) == dom::Editability::plain_text;
      return Command::named(is_plain || (modifiers & msg::kShiftKey) != 0 ? "insertlinebreak"
                                                                          : "insertparagraph")
          ->run_for_user(window);
    }
    const bool is_control_character =
        text.size() == 1 && (static_cast<unsigned char>(text[0]) < ' ' || text[0] == '\x7f');
    return is_control_character || Command::named("inserttext")->run_for_user(window, text);
  }

  void follow_focus(Window& window, dom::Element& element) const override {
    if (dom::is_text_field(element)) {
      if (Selection* selection = Selection::find(window)) selection->collapse(BoundaryPoint::before(element));
    } else if (dom::is_editing_host(element) && Selection::of(window).editing_host() != &element) {
      Selection::of(window).collapse(RenderedText(element).downstream(0));
    }
  }

 private:
  // Outside editable content there is no caret to move, but Shift still changes what is selected.
  static bool move(Window& window, const MovingKey& key, msg::Modifiers modifiers) {
    const bool extends = (modifiers & msg::kShiftKey) != 0;
    Selection* selection = Selection::find(window);
    if (selection == nullptr || (modifiers & (msg::kAltKey | msg::kMetaKey)) != 0) return false;
    if (selection_being_edited(window) == nullptr && (!extends || selection->is_collapsed())) return false;
    const bool is_reversed = key.plain == Granularity::character && !runs_left_to_right(*selection);
    move_selection(
        *selection,
        {(modifiers & msg::kControlKey) != 0 ? key.with_control : key.plain, key.is_forward != is_reversed},
        extends);
    selection->scroll_into_view();
    return true;
  }
};

}  // namespace

void install_document_editor() {
  static constexpr Editor kEditor;
  document_editor = &kEditor;
}

}  // namespace bulkhead::web::editing
