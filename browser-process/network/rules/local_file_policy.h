// Which files a document may load. For a navigation, ui has decided that already.
//
// Whatever is loaded reaches the document's renderer, which may have been taken over. So a local page gets
// only the kinds of file that it could embed, and never a key, a database or a text.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

Status check_local_file_request(const FetchState& fetch);

}  // namespace bulkhead
