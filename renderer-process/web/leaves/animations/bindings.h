// Web Animations: https://drafts.csswg.org/web-animations-1/. features.cpp calls this once, in the zygote.
//
// The objects here keep the standard's clocks, promises and events. What they play is a style::Animation, the
// same value as for CSS, so style::Timeline and the compositor do the rest. Times here are in milliseconds.
#pragma once

namespace bulkhead::web {

void bind_web_animations();

}  // namespace bulkhead::web
