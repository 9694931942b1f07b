// &amp; and &#38;: https://html.spec.whatwg.org/multipage/parsing.html#character-reference-state
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace bulkhead::html {

struct ReferenceContext {
  bool is_in_attribute = false;
  bool is_input_complete = true;
};

// `input` starts with "&". Appends what the reference stands for, or just the "&" if it starts none, and
// gives the number of bytes used. Gives nothing, and appends nothing, if input that has yet to come could
// matter.
std::optional<std::size_t> decode_character_reference(std::string_view input, ReferenceContext context,
                                                      std::string& output);

// Calls `visit` with each name, such as "amp;", and its characters.
void for_each_named_reference(const std::function<void(std::string_view, std::string_view)>& visit);

}  // namespace bulkhead::html
