// Fonts and shaped words are not shared between threads. The main thread inherits those that the zygote
// warmed up, on another thread, so its own cannot simply be thread-local.
#pragma once

namespace bulkhead::text {

// A worker sets this before it first uses a font.
inline thread_local bool thread_has_own_fonts = false;

template <typename T>
T& per_thread() {
  if (thread_has_own_fonts) {
    thread_local T own;
    return own;
  }
  static T of_main_thread;
  return of_main_thread;
}

}  // namespace bulkhead::text
