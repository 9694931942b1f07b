#include "renderer-process/web/leaves/editing/commands.h"

#include "common/text.h"
#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/web/leaves/dom/dynamic_markup.h"
#include "renderer-process/web/leaves/editing/block_formatting.h"
#include "renderer-process/web/leaves/editing/deletion.h"
#include "renderer-process/web/leaves/editing/inline_formatting.h"
#include "renderer-process/web/leaves/editing/insertion.h"
#include "renderer-process/web/page/input/editing.h"
#include "renderer-process/web/page/input/ui_events.h"

namespace bulkhead::web::editing {
namespace {

using Kind = Command::Kind;

template <void (*steps)(Edit&)>
bool without_argument(Edit& edit, const Command& /*command*/, const std::string& /*argument*/) {
  steps(edit);
  return true;
}

bool run_deletion(Edit& edit, const Command& command, const std::string& /*argument*/) {
  delete_towards(edit, *command.deletion);
  return true;
}

bool run_insert_text(Edit& edit, const Command& /*command*/, const std::string& text) {
  insert_text(edit, text);
  return true;
}

bool run_insert_html(Edit& edit, const Command& /*command*/, const std::string& markup) {
  const js::Root<dom::DocumentFragment> content = parse_markup_for(edit.host(), markup);
  edit.is_plain_text() ? insert_text(edit, content->descendant_text()) : insert_content(edit, *content);
  return true;
}

bool run_insert_image(Edit& edit, const Command& /*command*/, const std::string& source) {
  dom::Element& image = edit.create("img"_name);
  if (!source.empty()) image.set_attribute("src"_name, source);
  insert_content(edit, image);
  return true;
}

void insert_rule(Edit& edit) {
  insert_content(edit, edit.create("hr"_name));
}

bool run_toggle(Edit& edit, const Command& command, const std::string& /*argument*/) {
  apply_inline_format(edit, command.name, "");
  return true;
}

bool run_format_with_value(Edit& edit, const Command& command, const std::string& value) {
  if (!value.empty()) apply_inline_format(edit, command.name, value);
  return !value.empty();
}

bool run_format_block(Edit& edit, const Command& /*command*/, const std::string& tag) {
  return format_block(edit, tag);
}

std::string_view side_of(const Command& command) {
  return command.name == "justifyfull" ? "justify" : command.name.substr(std::string_view("justify").size());
}

bool run_align(Edit& edit, const Command& command, const std::string& /*argument*/) {
  align_paragraphs(edit, side_of(command));
  return true;
}

const dom::Name& list_tag_of(const Command& command) {
  return command.name == "insertorderedlist" ? "ol"_name : "ul"_name;
}

bool run_list(Edit& edit, const Command& command, const std::string& /*argument*/) {
  toggle_list(edit, list_tag_of(command));
  return true;
}

const Command kCommands[] = {
    {"inserttext", Kind::typing, "insertText", run_insert_text},
    {"insertparagraph", Kind::typing, "insertParagraph", without_argument<insert_paragraph>},
    {"insertlinebreak", Kind::typing, "insertLineBreak", without_argument<insert_line_break>},
    {"delete", Kind::typing, "deleteContentBackward", run_deletion, Movement{Granularity::character, false}},
    {"forwarddelete", Kind::typing, "deleteContentForward", run_deletion,
     Movement{Granularity::character, true}},
    {"deletewordbackward", Kind::typing, "deleteWordBackward", run_deletion,
     Movement{Granularity::word, false}},
    {"deletewordforward", Kind::typing, "deleteWordForward", run_deletion, Movement{Granularity::word, true}},
    {"inserthtml", Kind::plain_text, "", run_insert_html},
    {"insertimage", Kind::rich_text, "", run_insert_image},
    {"inserthorizontalrule", Kind::rich_text, "insertHorizontalRule", without_argument<insert_rule>},
    {"bold", Kind::rich_text, "formatBold", run_toggle},
    {"italic", Kind::rich_text, "formatItalic", run_toggle},
    {"underline", Kind::rich_text, "formatUnderline", run_toggle},
    {"strikethrough", Kind::rich_text, "formatStrikeThrough", run_toggle},
    {"subscript", Kind::rich_text, "formatSubscript", run_toggle},
    {"superscript", Kind::rich_text, "formatSuperscript", run_toggle},
    {"forecolor", Kind::rich_text, "formatFontColor", run_format_with_value},
    {"backcolor", Kind::rich_text, "formatBackColor", run_format_with_value},
    {"hilitecolor", Kind::rich_text, "formatBackColor", run_format_with_value},
    {"fontname", Kind::rich_text, "formatFontName", run_format_with_value},
    {"fontsize", Kind::rich_text, "", run_format_with_value},
    {"createlink", Kind::rich_text, "insertLink", run_format_with_value},
    {"unlink", Kind::rich_text, "", without_argument<remove_links>},
    {"removeformat", Kind::rich_text, "formatRemove", without_argument<remove_inline_formats>},
    {"formatblock", Kind::rich_text, "", run_format_block},
    {"justifyleft", Kind::rich_text, "formatJustifyLeft", run_align},
    {"justifycenter", Kind::rich_text, "formatJustifyCenter", run_align},
    {"justifyright", Kind::rich_text, "formatJustifyRight", run_align},
    {"justifyfull", Kind::rich_text, "formatJustifyFull", run_align},
    {"insertorderedlist", Kind::rich_text, "insertOrderedList", run_list},
    {"insertunorderedlist", Kind::rich_text, "insertUnorderedList", run_list},
    {"indent", Kind::rich_text, "formatIndent", without_argument<indent>},
    {"outdent", Kind::rich_text, "formatOutdent", without_argument<outdent>},
    {"undo", Kind::other, "historyUndo"},
    {"redo", Kind::other, "historyRedo"},
    {"selectall", Kind::other, ""},
    {"stylewithcss", Kind::other, ""},
    {"defaultparagraphseparator", Kind::other, ""}};

bool is_history(const Command& command) {
  return command.name == "undo" || command.name == "redo";
}

// The element that the command would change, and that hears of it. Null if there is none.
dom::Element* host_for(const Command& command, Window& window) {
  if (window.is_shut_down() || EditHistory::of(window).is_editing()) return nullptr;
  if (is_history(command)) return EditHistory::of(window).host_to_revert(command.name == "undo");
  dom::Element* host = Selection::of(window).editing_host();
  if (host == nullptr || !View::of(window).is_rendered(*host)) return nullptr;
  return command.kind != Kind::rich_text ||
                 dom::editability_in_attribute(*host) != dom::Editability::plain_text
             ? host
             : nullptr;
}

dom::TextControl* focused_field(const Window& window) {
  const dom::Element* focused = window.document().user_targets().focused();
  return focused != nullptr && dom::is_text_field(*focused) ? dom::TextControl::from(focused) : nullptr;
}

js::Root<dom::Event> make_input_event(const char* type, const Command& command, const std::string& argument) {
  const bool has_data = command.name == "inserttext" || command.edit == run_format_with_value;
  return make_event(
      input_event_interface, type,
      {{"inputType", js::to_js(command.input_type)},
       {"data", has_data ? js::to_js(argument) : js::Value::null()}},
      {.bubbles = true, .cancelable = std::string_view(type) == "beforeinput", .composed = true});
}

js::Root<dom::StaticRange> target_range_of(const Command& command, const Selection& selection,
                                           dom::Element& host) {
  if (!command.deletion || !selection.is_collapsed())
    return js::make<dom::StaticRange>(selection.range()->start(), selection.range()->end());
  const RenderedText text(host);
  const TextSpan span = span_to_delete(selection, text, *command.deletion);
  return js::make<dom::StaticRange>(text.downstream(span.from),
                                    span.from == span.to ? text.downstream(span.to) : text.upstream(span.to));
}

void select_all(Window& window) {
  if (dom::TextControl* field = focused_field(window)) return field->set_selection({0, field->text().size()});
  Selection& selection = Selection::of(window);
  const js::Root<dom::Element> root =
      selection.editing_host() != nullptr ? selection.editing_host() : window.document().body();
  if (!root || !root->fire("selectstart", {.bubbles = true, .cancelable = true}) || !root->is_connected())
    return;
  const RenderedText text(*root);
  select_span(selection, text, {0, text.text().size()});
}

bool change_setting(const Command& command, EditHistory& history, const std::string& argument) {
  const std::string value = to_ascii_lower(argument);
  if (command.name == "stylewithcss") {
    history.styles_with_css = value != "false";
    return true;
  }
  if (value != "div" && value != "p") return false;
  history.paragraph_tag = dom::Name(value);
  return true;
}

bool run_in_field(const Command& command, dom::TextControl& field, const std::string& argument) {
  if (command.kind != Kind::typing) return false;
  const js::Root<dom::Element> keep_field(field);
  if (command.deletion) {
    delete_for_script(field, command.deletion->is_forward);
  } else {
    insert_for_script(field, command.name == "inserttext" ? argument : "\n");
  }
  return true;
}

}  // namespace

const Command* Command::named(std::string_view name) {
  const auto* found = std::ranges::find(kCommands, to_ascii_lower(name), &Command::name);
  return found == std::end(kCommands) ? nullptr : found;
}

bool Command::is_enabled(Window& window) const {
  if (kind == Kind::other && !is_history(*this)) return true;
  if (const dom::TextControl* field = focused_field(window))
    return kind == Kind::typing && field->is_editable();
  return host_for(*this, window) != nullptr;
}

bool Command::state(Window& window) const {
  if (name == "stylewithcss") return EditHistory::of(window).styles_with_css;
  const Selection& selection = Selection::of(window);
  if (selection.range() == nullptr) return false;
  if (edit == run_toggle) return has_inline_format(selection, name);
  if (edit == run_align) return alignment_of(selection) == side_of(*this);
  return edit == run_list && is_in_list(selection, list_tag_of(*this));
}

std::string Command::value(Window& window) const {
  if (name == "defaultparagraphseparator") return std::string(EditHistory::of(window).paragraph_tag);
  if (edit == run_toggle || edit == run_list) return state(window) ? "true" : "false";
  const Selection& selection = Selection::of(window);
  if (selection.range() == nullptr) return "";
  if (edit == run_align) return std::string(alignment_of(selection));
  if (edit == run_format_block) return block_format_of(selection);
  return edit == run_format_with_value && name != "createlink" ? inline_format_value(selection, name) : "";
}

bool Command::run_for_script(Window& window, const std::string& argument) const {
  if (!is_enabled(window)) return false;
  if (name == "selectall") {
    select_all(window);
    return true;
  }
  if (kind == Kind::other && !is_history(*this))
    return change_setting(*this, EditHistory::of(window), argument);
  if (dom::TextControl* field = focused_field(window)) return run_in_field(*this, *field, argument);

  const js::Root<dom::Element> host = host_for(*this, window);
  Selection& selection = Selection::of(window);
  if (is_history(*this)) {
    EditHistory::of(window).revert(name == "undo");
  } else {
    Edit changes(selection, kind == Kind::typing);
    if (!edit(changes, *this, argument)) return false;
    if (!changes.has_changes()) return true;
  }
  host->fire(*make_input_event("input", *this, argument));
  return true;
}

bool Command::run_for_user(Window& window, const std::string& argument) const {
  Selection& selection = Selection::of(window);
  const js::Root<dom::Element> host = host_for(*this, window);
  if (!host) return false;
  const js::Root<dom::Event> event = make_input_event("beforeinput", *this, argument);
  if (!is_history(*this))
    event->set_field(kTargetRangeField, target_range_of(*this, selection, *host).value());
  if (host->fire(*event) && run_for_script(window, argument) && !window.is_shut_down())
    selection.scroll_into_view();
  return true;
}

}  // namespace bulkhead::web::editing
