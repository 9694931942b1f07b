#include "renderer-process/web/front/inspector/stack_frames.h"

#include <fmt/core.h>

#include <charconv>

#include "common/text.h"
#include "renderer-process/js/built_ins.h"

namespace bulkhead::web {
namespace {

constexpr std::size_t kMostStackFrames = 10;  // As many as Chromium keeps in an Error.
constexpr std::size_t kLongestFrameUrl = 2048;

// Takes ":12" off the end of `text`, and gives 11.
std::uint32_t take_position(std::string_view& text) {
  const std::size_t colon = text.rfind(':');
  std::uint32_t position = 0;
  if (colon == std::string_view::npos) return position;
  std::from_chars(text.data() + colon + 1, text.data() + text.size(), position);
  text = text.substr(0, colon);
  return position > 0 ? position - 1 : 0;
}

// The engine writes each frame as "function@url:line:column".
std::vector<msg::StackFrame> parse_stack(const std::string& stack) {
  std::vector<msg::StackFrame> frames;
  for (std::string_view line : split(stack, "\n")) {
    const std::size_t at = line.find('@');
    if (at == std::string_view::npos || frames.size() == kMostStackFrames) break;
    msg::StackFrame& frame = frames.emplace_back(msg::StackFrame{std::string(line.substr(0, at))});
    line.remove_prefix(at + 1);
    frame.column = take_position(line);
    frame.line = take_position(line);
    frame.url = shorten(line, kLongestFrameUrl);
  }
  return frames;
}

}  // namespace

std::vector<msg::StackFrame> running_frames() {
  return frames_of_error(js::type_error("").value);
}

std::vector<msg::StackFrame> frames_of_error(const js::Value& error) {
  try {
    const bool is_error = js::built_in_type(error) == js::BuiltInType::error;
    const js::Value stack = is_error ? error.get("stack") : js::Value();
    return stack.is_string() ? parse_stack(stack.to_string()) : std::vector<msg::StackFrame>();
  } catch (const js::Exception& exception) {
    if (exception.is_termination) throw;
    return {};
  }
}

std::vector<msg::StackFrame> frames_of_throw(const js::Value& thrown, const js::ErrorReport& place) {
  std::vector<msg::StackFrame> frames = frames_of_error(thrown);
  if (!frames.empty() || place.line == 0) return frames;
  return {{"", shorten(place.file, kLongestFrameUrl), place.line - 1, std::max(place.column, 1U) - 1}};
}

std::string stack_as_text(const std::vector<msg::StackFrame>& frames) {
  std::string text;
  for (const msg::StackFrame& frame : frames) {
    const std::string place = fmt::format("{}:{}:{}", frame.url, frame.line + 1, frame.column + 1);
    text += "\n    at " + (frame.function.empty() ? place : fmt::format("{} ({})", frame.function, place));
  }
  return text;
}

}  // namespace bulkhead::web
