// What a history entry keeps of a document, so that coming back to it loses nothing:
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#persisted-history-entry-state
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/geometry.h"
#include "common/ids.h"

namespace bulkhead::msg {

// For the keys and values of one document. A renderer leaves out the fields that do not fit.
inline constexpr std::size_t kLargestFormState = std::size_t{1} << 20;
inline constexpr std::size_t kMostSavedFields = 4096;

// A form control that differs from its markup. Passwords are never among them.
struct SavedField {
  bool operator==(const SavedField&) const = default;

  std::string key;
  std::string value;
};

struct PageState {
  bool operator==(const PageState&) const = default;

  Point scroll;
  bool restores_scroll = true;  // `history.scrollRestoration` is "auto".
  std::vector<SavedField> fields;
};

// Renderer to browser, at each change, since the renderer may be ended without warning.
struct SavePageState {
  DocumentId document;
  PageState state;
};

// Browser to renderer, just after the commit of a navigation that returns to an entry.
struct RestorePageState {
  DocumentId document;
  PageState state;
  bool was_discarded = false;
};

}  // namespace bulkhead::msg
