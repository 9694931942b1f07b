#include "browser-process/devtools/domains/domains.h"

namespace bulkhead::devtools {

std::vector<std::unique_ptr<Domain>> make_domains(Session& session) {
  std::vector<std::unique_ptr<Domain>> domains;
  for (const auto make : {make_browser_domain, make_cookie_domain, make_target_domain, make_tracing_domain}) {
    domains.push_back(make(session));
  }
  if (session.target().type != TargetType::page) return domains;
  for (const auto make : {make_dom_domain, make_emulation_domain, make_input_domain, make_log_domain,
                          make_network_domain, make_page_domain, make_page_navigation, make_page_screenshots,
                          make_performance_domain, make_runtime_domain}) {
    domains.push_back(make(session));
  }
  return domains;
}

}  // namespace bulkhead::devtools
