// What style and paint ask about form controls. Each takes any element, and none runs script.
// https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes
#pragma once

#include <cstddef>
#include <string>

#include "renderer-process/dom/element.h"
#include "renderer-process/dom/forms/input_type.h"

namespace bulkhead::dom {

bool is_checked(const Element& element);
bool is_indeterminate(const Element& element);
bool is_default(const Element& element);
bool is_disabled(const Element& element);
bool is_enabled(const Element& element);
bool is_required(const Element& element);
bool is_optional(const Element& element);
bool is_read_write(const Element& element);
bool is_placeholder_shown(const Element& element);
bool is_valid(const Element& element);
bool is_invalid(const Element& element);
bool is_in_range(const Element& element);
bool is_out_of_range(const Element& element);

// It has a caret while it has the focus.
bool is_text_field(const Element& element);

struct ShownText {
  std::string text;
  bool is_placeholder = false;
  std::size_t selection_start = 0;  // These are in bytes of `text`.
  std::size_t selection_end = 0;
  std::size_t caret = 0;
};

// The text in an <input>, a <textarea> or a <select>.
ShownText shown_text(const Element& element);

// For a text field: the offset into its real text for an offset into what it shows.
std::size_t offset_behind_shown(const Element& field, std::size_t shown_offset);

// The numbers of a <progress> or a <meter>, with their defaults and in order.
struct Gauge {
  static Gauge of(const Element& element);

  double minimum;
  double value;
  double maximum;
  double low = 0;
  double high = 0;
  double optimum = 0;
};

// How far along a slider, a <progress> or a <meter> is, from 0 to 1.
double range_fraction(const Element& element);

}  // namespace bulkhead::dom
