// What a global knows of the page that it belongs to. A worker's thread gets a copy.
// https://html.spec.whatwg.org/multipage/webappapis.html#environment-settings-object
#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "ipc/messages/page.h"
#include "renderer-process/loop/activity.h"

namespace bulkhead::web {

struct Environment {
  DocumentId document;
  DocumentId token;  // What its requests carry. A frame's first, blank document has its creator's.
  Url url;
  Origin origin;
  bool is_script_file = false;  // The page is `bulkhead run script.js`.
  bool is_cross_origin_isolated = false;
  bool is_secure_context = false;
  std::shared_ptr<loop::Activity> activity;
  std::shared_ptr<std::atomic<msg::ExplainMode>> explain;

  // Sends to the browser's ui thread. Any thread.
  std::function<void(msg::FromRenderer)> send;
};

}  // namespace bulkhead::web
