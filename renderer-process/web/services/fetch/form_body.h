// Reading a body as a form: https://fetch.spec.whatwg.org/#dom-body-formdata
#pragma once

#include "renderer-process/web/values/data/form_data.h"

namespace bulkhead::web {

// Throws a TypeError unless the body is multipart or URL-encoded, and well formed.
js::Root<FormData> parse_form_body(const BlobData& body);

}  // namespace bulkhead::web
