// The members that the CSSOM's lists have in common.
#pragma once

#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {

template <typename List>
void bind_indexed_list() {
  js::Binder<List>(kWindow)
      .kind(js::Interface::Kind::indexed)
      .getter("length", &List::length)
      .method("item", [](List& list, unsigned index) {
        return index < list.length() ? list.indexed_item(index) : js::Value::null();
      });
}

}  // namespace bulkhead::web
