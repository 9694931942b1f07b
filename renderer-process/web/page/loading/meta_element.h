// What a <meta> element asks of its document: a Content Security Policy, a referrer policy or a refresh.
// https://html.spec.whatwg.org/multipage/semantics.html#the-meta-element
#pragma once

#include <optional>
#include <string_view>

#include "ipc/messages/network.h"

namespace bulkhead::web {

void define_meta_element();

// The `content` of <meta name=referrer>, which may also be one of the names of an early draft.
std::optional<msg::ReferrerPolicy> parse_meta_referrer(std::string_view content);

}  // namespace bulkhead::web
