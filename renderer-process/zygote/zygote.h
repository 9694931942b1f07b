// The process that renderers are forked from. It starts the JavaScript engine once, so that they share those
// pages. It never has a second thread, and never sees a page.
#pragma once

namespace bulkhead::zygote {

// The whole of the program: it serves the browser until that goes.
[[noreturn]] void run();

}  // namespace bulkhead::zygote
