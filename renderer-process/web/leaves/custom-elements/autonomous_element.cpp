#include "renderer-process/web/leaves/custom-elements/autonomous_element.h"

#include "renderer-process/dom/live_nodes.h"
#include "renderer-process/web/leaves/custom-elements/instance.h"

namespace bulkhead::web {

void AutonomousElement::trace(js::Tracer& tracer) const {
  FormControl::trace(tracer);
  tracer(submission_value_);
}

// To the live collections, such as its form's `elements`, it is as if another element took its place.
void AutonomousElement::associate_with_forms() {
  if (parent() != nullptr) dom::LiveNodes::node_will_be_removed(*this);
  is_form_associated_ = true;
  ++dom::tree_version;
  if (parent() != nullptr) dom::LiveNodes::node_was_inserted(*this);
  report_value_change();
}

void AutonomousElement::reset() {
  CustomInstance::of(*this)->form_was_reset();
}

std::vector<js::Value> AutonomousElement::handler_scopes() const {
  // NOLINTNEXTLINE(bugprone-parent-virtual-call): most such elements are not form controls.
  return is_form_associated_ ? FormControl::handler_scopes() : Element::handler_scopes();
}

}  // namespace bulkhead::web
