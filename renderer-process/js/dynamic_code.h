// Lets a realm's host refuse eval(), `new Function` and WebAssembly. It belongs to its Runtime's thread.
#pragma once

#include "renderer-process/js/realm.h"

namespace bulkhead::js {

// Asks the current realm's host, unless the script that is running is the user's own.
bool may_compile(DynamicCode kind, const Value& code);

// While one lives, the running script comes from DevTools or the shell, and may compile what it likes.
class UserScriptScope {
 public:
  UserScriptScope();
  UserScriptScope(const UserScriptScope&) = delete;
  ~UserScriptScope();
};

}  // namespace bulkhead::js
