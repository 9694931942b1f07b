// What a download is called. Pure functions; any thread.
#pragma once

#include <string>
#include <string_view>

#include "common/url/url.h"

namespace bulkhead {

// What the server and the page suggest, with the strongest first. None of it is trusted.
struct FileNameHints {
  std::string_view content_disposition;
  std::string_view download_attribute;
  Url url;
  std::string_view content_type;
};

// A name of one visible file, with no folder, and nothing that a terminal or a shell would act on.
std::string choose_file_name(const FileNameHints& hints);

// "report (2).pdf". Zero gives the name itself.
std::string numbered_file_name(const std::string& name, unsigned number);

}  // namespace bulkhead
