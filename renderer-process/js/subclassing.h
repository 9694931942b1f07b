// What a constructor needs in order to give an object the class that a script has derived from an interface:
// https://webidl.spec.whatwg.org/#internally-create-a-new-object-implementing-the-interface
#pragma once

#include "renderer-process/js/interface.h"

namespace bulkhead::js {

bool is_constructor(const Value& value);

// The `prototype` of `new_target` or, if that is not an object, the interface's own in the same realm.
Value prototype_from_constructor(const Value& new_target, const Interface& interface);

void set_prototype(const Value& object, const Value& prototype);

}  // namespace bulkhead::js
