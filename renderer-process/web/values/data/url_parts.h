// The properties that URL, Location and <a> share: `protocol`, `host`, `pathname` and the rest.
#pragma once

#include <functional>
#include <optional>

#include "common/url/url.h"
#include "renderer-process/js/cell.h"

namespace bulkhead::web {

using ReadUrl = std::function<std::optional<Url>(js::Cell&)>;
using WriteUrl = std::function<void(js::Cell&, const Url&)>;

// Without `write`, the properties are read-only. `href` is left to the caller, as each treats it differently.
void bind_url_parts(js::Interface& interface, const ReadUrl& read, const WriteUrl& write = nullptr);

}  // namespace bulkhead::web
