// Who may navigate where, and what a response can be shown as. Pure functions; any thread.
#pragma once

#include "browser-process/network/types/network_types.h"
#include "ipc/messages/page.h"

namespace bulkhead {

bool is_about_blank(const Url& url);

// Fails for a kind of URL that the browser cannot load.
Status check_loadable(const Url& url);

// A page may do less than the user: the web cannot open local files, and no page can open a data: URL.
Status check_page_may_open(const Origin& initiator, const Url& url);

// `sandbox` has the flags of the frame, and of the document that asked.
Status check_may_download(msg::SandboxFlags sandbox);

// Such a response leaves the old document in place.
bool has_no_content(const NavigationResponse& response);

// It is an attachment, or of a type that cannot be shown. Media and PDF in a subframe are not, as the page
// means them to be seen there.
bool is_download(const NavigationResponse& response, bool is_for_subframe = false);

Result<msg::DocumentContent> content_for(const NavigationResponse& response, bool is_script);

}  // namespace bulkhead
