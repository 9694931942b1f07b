// The list of domains. Each is defined in a file of this folder.
#pragma once

#include <memory>
#include <vector>

#include "browser-process/devtools/sessions/domain.h"

namespace bulkhead::devtools {

// All that a session with such a target has.
std::vector<std::unique_ptr<Domain>> make_domains(Session& session);

std::unique_ptr<Domain> make_browser_domain(Session& session);
std::unique_ptr<Domain> make_cookie_domain(Session& session);
std::unique_ptr<Domain> make_target_domain(Session& session);
std::unique_ptr<Domain> make_tracing_domain(Session& session);

std::unique_ptr<Domain> make_dom_domain(Session& session);
std::unique_ptr<Domain> make_emulation_domain(Session& session);
std::unique_ptr<Domain> make_input_domain(Session& session);
std::unique_ptr<Domain> make_log_domain(Session& session);
std::unique_ptr<Domain> make_network_domain(Session& session);
std::unique_ptr<Domain> make_page_domain(Session& session);
std::unique_ptr<Domain> make_page_navigation(Session& session);
std::unique_ptr<Domain> make_page_screenshots(Session& session);
std::unique_ptr<Domain> make_performance_domain(Session& session);
std::unique_ptr<Domain> make_runtime_domain(Session& session);

}  // namespace bulkhead::devtools
