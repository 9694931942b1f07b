#include "browser-process/network/fetch/request_path.h"

#include <array>

#include "browser-process/network/fetch/loading.h"
#include "browser-process/network/fetch/redirects.h"
#include "browser-process/network/fetch/response_body.h"
#include "browser-process/network/rules/bad_ports.h"
#include "browser-process/network/rules/clear_site_data.h"
#include "browser-process/network/rules/content_policy.h"
#include "browser-process/network/rules/content_type.h"
#include "browser-process/network/rules/cookie_access.h"
#include "browser-process/network/rules/cors.h"
#include "browser-process/network/rules/local_file_policy.h"
#include "browser-process/network/rules/referrer.h"
#include "browser-process/network/rules/request_headers.h"
#include "browser-process/network/rules/resource_policy.h"
#include "browser-process/network/rules/secure_transport.h"
#include "browser-process/network/rules/timing.h"

namespace bulkhead {

std::span<const Step> request_path() {
  static constexpr auto kSteps = std::to_array<Step>({
      // Settle the URL, and whether it may be asked for.
      check_page_request,
      upgrade_insecure_request,
      upgrade_mixed_image,
      check_port,
      check_mixed_content,
      check_redirect_rules,
      check_local_file_request,
      cut_referrer,
      upgrade_by_hsts,
      apply_request_mode,

      // Get a response. Once a step has supplied one, the rest of these do nothing.
      load_local_url,  // May wait.
      send_preflight,  // May wait.
      build_http_request,
      attach_cookies,
      answer_from_cache,
      send_to_server,  // May wait.

      // Remember what the server asks to have remembered, or forgotten.
      note_hsts,
      store_cookies,
      clear_site_data,  // May wait.
      update_cache,

      // Decide what the requester may have of the response.
      check_cors,
      check_resource_policy,
      apply_timing_allow_origin,
      follow_redirect,
      hide_opaque_data,
      decode_body,
      determine_content_type,  // May wait.
      check_nosniff,
      check_cross_site_document,
      check_length_unless_download,
  });
  return kSteps;
}

}  // namespace bulkhead
