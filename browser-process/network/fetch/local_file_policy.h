// Which files a document may load. A pure function; any thread.
//
// Whatever is loaded reaches the document's renderer, which may have been taken over. So a local page gets
// only the kinds of file that it could embed, and never a key, a database or a text.
#pragma once

#include "common/result.h"
#include "common/url/origin.h"
#include "ipc/messages/network.h"

namespace bulkhead {

Status check_local_file_request(const Origin& requester, const Url& url, msg::RequestMode mode,
                                msg::Destination destination, bool allows_file_access);

}  // namespace bulkhead
