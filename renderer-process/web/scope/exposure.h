// The kinds of global in which an interface or a member can appear.
#pragma once

#include "renderer-process/js/interface.h"

namespace bulkhead::web {

inline constexpr js::Exposure kWindow = 1 << 0;
inline constexpr js::Exposure kWorker = 1 << 1;
inline constexpr js::Exposure kNodeScript = 1 << 2;
inline constexpr js::Exposure kWshScript = 1 << 3;
inline constexpr js::Exposure kClassicLoop = 1 << 4;  // Added to a window or a worker.

inline constexpr js::Exposure kWeb = kWindow | kWorker;

}  // namespace bulkhead::web
