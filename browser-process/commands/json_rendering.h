// Replies and events as the JSON that docs/commands.md describes. Any thread.
#pragma once

#include <optional>

#include "browser-process/commands/reply.h"
#include "common/json/json_object.h"

namespace bulkhead {

// {"ok":true,...} or {"ok":false,"error":...}.
JsonObject reply_to_json(const Reply& reply);

// The reply's members other than "ok", after those of `object`.
JsonObject add_reply(JsonObject object, const Reply& reply);

// {"event":...,"tab":...}, or none for an event that is not reported.
std::optional<JsonObject> event_to_json(const TabEvent& event);

}  // namespace bulkhead
