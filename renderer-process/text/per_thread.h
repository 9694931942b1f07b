// Fonts and shaped words are not shared between threads. The main thread inherits those that the zygote
// warmed up, on another thread, so its own cannot simply be thread-local.
#pragma once

#include "common/worker_thread_flag.h"

namespace bulkhead::text {

template <typename T>
T& per_thread() {
  if (is_worker_thread) {
    thread_local T own;
    return own;
  }
  static T of_main_thread;
  return of_main_thread;
}

}  // namespace bulkhead::text
