#include "renderer-process/dom/event_path.h"

#include <algorithm>

#include "renderer-process/dom/flat_tree.h"

namespace bulkhead::dom {
namespace {

constexpr std::string_view kRelatedTarget = "relatedTarget";

// Room for the path through most pages, which then takes one allocation.
constexpr std::size_t kUsualPathLength = 24;

EventTarget* retarget_for(EventTarget* target, EventTarget& viewer) {
  Node* node = target == nullptr ? nullptr : target->as_node();
  return node == nullptr ? target : &retarget(*node, viewer.as_node());
}

bool is_in_shadow_tree(EventTarget* target) {
  return target != nullptr && target->as_node() != nullptr && target->as_node()->is_in_shadow_tree();
}

// Appends the steps that are not in a closed tree which the first is outside. `enters` and `leaves` mark
// where such a tree begins and ends, in the direction of the walk.
void append_visible(const auto& first, const auto& last, bool PathStep::* enters, bool PathStep::* leaves,
                    std::vector<EventTarget*>& visible) {
  int depth = 0;
  for (auto step = first + 1; step != last; ++step) {
    if ((*step).*enters) ++depth;
    if (depth == 0) visible.push_back(step->current_target);
    if ((*step).*leaves && depth > 0) --depth;
  }
}

}  // namespace

void build_event_path(Event& event, EventTarget& target) {
  EventTarget* related = js::as<EventTarget>(event.field(kRelatedTarget).cell());
  EventTarget* shown = nullptr;
  const Node* tree_of_shown = nullptr;
  const Node* previous = nullptr;
  event.path.reserve(kUsualPathLength);
  for (EventTarget* at = &target; at != nullptr; at = at->parent_for(event)) {
    const Node* node = at->as_node();
    PathStep step{at, shown, retarget_for(related, *at)};
    step.is_at_target = at == &target || (previous != nullptr && previous == tree_of_shown);
    if (step.is_at_target) {
      if (step.related_target == at && (at != &target || related != at)) return;
      step.target = shown = at;
      tree_of_shown = node == nullptr ? nullptr : node->containing_shadow_root();
    }
    if (node != nullptr && node->is_in_shadow_tree()) {
      const bool is_entry = node->is_slot() && previous != nullptr && previous->parent() != node;
      const bool is_closed =
          (is_entry || node->is_shadow_root()) && node->containing_shadow_root()->options.is_closed;
      step.is_in_shadow_tree = true;
      step.is_slot_in_closed_tree = is_closed && is_entry;
      step.is_root_of_closed_tree = is_closed && !is_entry;
    }
    event.path.push_back(step);
    previous = node;
  }
}

void show_targets_of(Event& event, const PathStep& step) {
  event.target = step.target;
  if (step.related_target != nullptr && event.field(kRelatedTarget).cell() != step.related_target &&
      step.related_target->as_node() != nullptr)
    event.set_field(kRelatedTarget, js::Value::of(step.related_target));
}

void clear_event_path(Event& event) {
  const auto outermost = std::find_if(event.path.rbegin(), event.path.rend(),
                                      [](const PathStep& step) { return step.is_at_target; });
  if (outermost->is_in_shadow_tree || is_in_shadow_tree(outermost->related_target)) {
    event.target = nullptr;
    if (outermost->related_target != nullptr) event.set_field(kRelatedTarget, js::Value::null());
  }
  event.path = std::vector<PathStep>();  // An event may wait long for the collector.
}

std::vector<EventTarget*> composed_path(const Event& event) {
  const auto current = std::ranges::find(event.path, event.current_target, &PathStep::current_target);
  if (current == event.path.end()) return {};
  std::vector<EventTarget*> visible;
  append_visible(std::make_reverse_iterator(current + 1), event.path.rend(),
                 &PathStep::is_root_of_closed_tree, &PathStep::is_slot_in_closed_tree, visible);
  std::ranges::reverse(visible);
  visible.push_back(event.current_target);
  append_visible(current, event.path.end(), &PathStep::is_slot_in_closed_tree,
                 &PathStep::is_root_of_closed_tree, visible);
  return visible;
}

}  // namespace bulkhead::dom
