// A document is shut down before the next one's sheets arrive. So that a site's sheets are not parsed again
// for each of its pages, those of departed documents are kept for a few seconds. For the main thread.
#pragma once

#include <span>

#include "renderer-process/style/sheets/shared_sheet.h"
#include "renderer-process/web/scope/agent.h"

namespace bulkhead::web {

void keep_departed_sheets(Agent& agent, std::span<const style::Ref<const style::SharedSheet>> sheets);

}  // namespace bulkhead::web
