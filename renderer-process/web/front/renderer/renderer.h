// A renderer's main thread, from its start to its exit: it takes the browser's orders and hands them to its
// frames.
#pragma once

#include <memory>

#include "ipc/messages/renderer_status.h"
#include "ipc/messages/zygote.h"
#include "renderer-process/js/runtime.h"

namespace bulkhead::web {

// Runs until the browser closes the channel. `sandbox` is how entering the sandbox went: the browser is told,
// and after a failure nothing else happens. If `threads_are_scarce`, the compositor's thread starts as soon
// as the page is shown, before a later renderer can take its place.
Status run_renderer(std::unique_ptr<js::Runtime> runtime, msg::ForkRenderer orders,
                    msg::RendererStatus& status, const Result<msg::SandboxLevel>& sandbox,
                    bool threads_are_scarce);

}  // namespace bulkhead::web
