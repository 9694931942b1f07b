// How a View marks style, layout and paint as out of date when its document changes. None of this runs
// script.

#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/layout/tree/box_tree.h"
#include "renderer-process/style/style_engine.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/scrolling.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {

void View::subtree_inserted(dom::Node& root) {
  // It may have come from a document that no longer tracks its changes.
  const dom::Element* element = root.as_element();
  if (element != nullptr && style::style_of(*element) != nullptr) stale_styles().node_removed(root);
  if (!root.is_connected()) return;
  if (pipeline_) stale_styles().node_inserted(root);
}

void View::subtree_will_be_removed(dom::Node& root) {
  if (pipeline_ && root.is_connected()) stale_styles().node_will_be_removed(root);
}

void View::subtree_removed(dom::Node& root) {
  if (pipeline_) stale_styles().node_removed(root);
}

void View::children_changed(dom::Node& parent) {
  if (!parent.is_connected()) return;
  if (pipeline_) stale_styles().children_changed(parent);
  if (parent.as_element() != nullptr) repaint_if_referenced(*parent.as_element());
  document_changed();
}

void View::attribute_changed(dom::Element& element, const dom::Name& name, const dom::Name& old_value) {
  if (!element.is_connected()) return;
  if (pipeline_) stale_styles().attribute_changed(element, name, old_value);
  if (layout::reads_attribute(element, name)) style::mark_for_layout(element);
  repaint_if_referenced(element);
  document_changed();
}

// Graphics can show an element that is not displayed where it stands, such as an icon in a hidden sprite
// sheet.
void View::repaint_if_referenced(const dom::Element& element) {
  if (pipeline_ && !element.is_html() && style::style_of(element) == nullptr) invalidate_paint();
}

void View::state_changed(dom::Element& element) {
  if (!pipeline_) return;
  stale_styles().state_changed(element);
  if (element.is_form_control()) style::mark_for_layout(element);
  if (dom::is_text_field(element) && element.has_state(dom::ElementState::focus))
    scrolling_->caret_moved(element);
  if (dom::is_editing_host(element)) invalidate_paint();  // Its caret comes and goes with the focus.
  if (element.is_html("option"_name)) children_changed(*element.parent());
  document_changed();
}

void View::flat_children_changed(dom::Element& parent) {
  if (pipeline_) stale_styles().flat_children_changed(parent);
  document_changed();
}

void View::flat_parent_changed(dom::Element& element) {
  if (pipeline_) stale_styles().flat_parent_changed(element);
}

void View::top_layer_changed(dom::Element& element) {
  if (dom::Element* parent = dom::flat_parent(element)) style::mark_for_layout(*parent);
  content_changed(element);
}

void View::rules_changed() {
  rules_are_stale_ = true;
  document_changed();
}

void View::content_changed(dom::Element& element) {
  style::mark_for_layout(element);
  document_changed();
}

void View::child_frame_changed() {
  reported_sizes_.clear();
  frames_need_sizes_ = true;
  invalidate_paint();
}

void View::document_changed() {
  updates_->request_for_change();
}

void View::invalidate_paint() {
  View& root = local_root();
  root.needs_paint_ = true;
  root.document_changed();
}

}  // namespace bulkhead::web
