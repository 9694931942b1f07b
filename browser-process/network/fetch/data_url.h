// What a data: URL holds: https://fetch.spec.whatwg.org/#data-urls. Any thread.
#pragma once

#include <string>

#include "common/result.h"
#include "common/url/url.h"

namespace bulkhead {

struct DataUrlContent {
  std::string type;
  std::string body;
};

Result<DataUrlContent> parse_data_url(const Url& url);

}  // namespace bulkhead
