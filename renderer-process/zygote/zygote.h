// The process that renderers are forked from. It starts the JavaScript engine once, so that they share those
// pages. It has a single thread whenever it forks, and it never sees web content.
#pragma once

namespace bulkhead::zygote {

// The whole of the program: it serves the browser until that goes.
[[noreturn]] void run();

}  // namespace bulkhead::zygote
