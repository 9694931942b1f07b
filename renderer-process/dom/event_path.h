// The way that an event takes through shadow trees, and how much of that way each listener may see:
// https://dom.spec.whatwg.org/#concept-event-dispatch
#pragma once

#include <vector>

#include "renderer-process/dom/event_target.h"

namespace bulkhead::dom {

// Fills `event.path`. It stays empty for an event that goes nowhere, as one from a host to its own shadow
// tree.
void build_event_path(Event& event, EventTarget& target);

// Gives the event the target and related target that `step` sees.
void show_targets_of(Event& event, const PathStep& step);

// After a dispatch: leaves the event with no target that is inside a shadow tree, and with no path.
void clear_event_path(Event& event);

// https://dom.spec.whatwg.org/#dom-event-composedpath
std::vector<EventTarget*> composed_path(const Event& event);

}  // namespace bulkhead::dom
