// Reads policies from headers and attributes into the form in which messages carry them. The browser does so
// for a document, and a renderer for a worker or a <meta> element. Any thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/csp/policy.h"
#include "ipc/messages/policies.h"

namespace bulkhead {

// https://html.spec.whatwg.org/multipage/browsers.html#creating-a-policy-container-from-a-fetch-response
// It fails if there are too many, since a policy that was left out would protect nothing.
Result<msg::PolicyContainer> policies_from_headers(const Url& url, const std::vector<msg::Header>& headers);

csp::SerializedPolicy policy_from_meta(std::string_view text, const Url& document_url, const Origin& origin);

// Fails, and changes nothing, if the container is full.
Status add_content_policy(msg::PolicyContainer& container, csp::SerializedPolicy policy);

// What `policy` asks of each URL that a request is redirected to.
msg::RedirectRule redirect_rule_for(const csp::Policy& policy, csp::Directive directive,
                                    const csp::Credentials& credentials = {});

// One token, such as "no-referrer", in any case.
std::optional<msg::ReferrerPolicy> referrer_policy_named(std::string_view name);

// Every value of one header, joined with commas.
std::string combined_header(const std::vector<msg::Header>& headers, std::string_view name);

}  // namespace bulkhead
