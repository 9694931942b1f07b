// Cuts HTML into tokens: https://html.spec.whatwg.org/multipage/parsing.html#tokenization. Any thread.
//
// It gives the standard's tokens with fewer states. Where the standard walks through a fixed string such as
// "</script" or "-->" with a state for each character, this looks ahead, and waits if the input ends too soon
// to tell. Parse errors are not reported.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "common/text.h"
#include "renderer-process/html/tokenizer/byte_set.h"
#include "renderer-process/html/tokenizer/input_stream.h"
#include "renderer-process/html/tokenizer/token.h"

namespace bulkhead::html {

inline constexpr std::string_view kReplacementCharacter = "\ufffd";

// How the content of an element is read.
enum class TextMode { data, rcdata, raw_text, script_data, plain_text };

// The mode for the content of the HTML element `name`.
TextMode text_mode_of(std::string_view name, bool is_scripting_enabled);

class Tokenizer {
 public:
  explicit Tokenizer(InputStream& input) : input_(input) {}

  InputStream& input() const { return input_; }

  // Null if it needs more input. The token is valid until the next call.
  Token* next_token();

  // Call these between tokens.
  void switch_to(TextMode mode);
  void set_allows_cdata(bool is_allowed) { allows_cdata_ = is_allowed; }

 private:
  enum class State {
    data,
    rcdata,
    raw_text,
    plain_text,
    script_data,
    script_data_escaped,
    script_data_double_escaped,
    cdata_section,
    tag_open,
    tag_name,
    before_attribute_name,
    attribute_name,
    after_attribute_name,
    before_attribute_value,
    attribute_value_double_quoted,
    attribute_value_single_quoted,
    attribute_value_unquoted,
    self_closing_start_tag,
    markup_declaration_open,
    comment_start,
    comment,
    bogus_comment,
    processing_instruction,
    doctype
  };

  // What a state's function has done. `starved` means that it can do no more with the input that there is.
  enum class Step { advanced, emitted, starved };
  enum class Match { no, yes, undecided };

  Step step();
  void finish_at_end_of_file();

  // tokenizer.cpp: reading
  std::optional<char> copy_until(const ByteSet& stops, std::string& output);
  std::optional<char> skip_whitespace();
  Step copy_one(std::string& output);
  Step copy_reference(std::string& output, bool is_in_attribute);
  Step move_to(State state, std::size_t consumed = 0);
  Match looks_at(std::string_view text, std::size_t offset = 0) const;
  Match looks_at_tag(std::string_view opening, std::string_view name) const;
  void start_token(Token::Type type);

  // text_states.cpp
  Step in_data();
  Step in_raw_text(const ByteSet& stops);
  Step in_script_data();
  Step in_script_data_escaped();
  Step in_script_data_double_escaped();
  Step in_cdata_section();
  Step at_possible_end_tag();
  Step end_text(State next);

  // tag_states.cpp
  Step in_tag_open();
  Step in_end_tag_open();
  Step in_tag_name();
  Step before_attribute_name();
  Step in_attribute_name();
  Step after_attribute_name();
  Step before_attribute_value();
  Step in_attribute_value(const ByteSet& stops);
  Step in_self_closing_start_tag();
  bool repeats_earlier_attribute(const std::string& name);
  void drop_attribute_if_duplicate();
  Step emit_tag();

  // comment_states.cpp
  Step in_markup_declaration_open();
  Step in_comment_start();
  Step in_comment();
  std::optional<Step> end_comment_at(std::initializer_list<std::string_view> terminators);
  Step in_declaration();
  void finish_declaration(bool is_closed);

  InputStream& input_;
  State state_ = State::data;
  Token token_;
  bool was_emitted_ = false;  // `token_` is the one last returned, rather than one in the making.
  bool allows_cdata_ = false;
  std::string last_start_tag_;
  bool is_attribute_duplicate_ = false;
  std::unordered_set<std::string> further_attribute_names_;  // Beyond those that are searched one by one.
};

// Every state calls these two, and a call would cost more than their work.

// Gives the byte that stopped it, which it leaves unread, or nothing if the input ran out.
[[gnu::always_inline]] inline std::optional<char> Tokenizer::copy_until(const ByteSet& stops,
                                                                        std::string& output) {
  const std::string_view rest = input_.available();
  const std::string_view run = stops.run_in(rest);
  if (!run.empty()) output += run;
  input_.advance(run.size());
  return run.size() < rest.size() ? std::optional(rest[run.size()]) : std::nullopt;
}

// Gives the next byte, which it leaves unread, or nothing if the input ran out.
[[gnu::always_inline]] inline std::optional<char> Tokenizer::skip_whitespace() {
  for (const char next : input_.available()) {
    if (next > ' ' || !is_ascii_whitespace(next)) return next;
    input_.advance(1);
  }
  return std::nullopt;
}

}  // namespace bulkhead::html
