// Input: it takes the path that a window's input takes, and is answered once the page has handled it.

#include <limits>

#include "browser-process/devtools/domains/domains.h"
#include "common/enum_names.h"

namespace bulkhead::devtools {
namespace {

constexpr std::size_t kLongestKeyText = 64;
constexpr std::size_t kLongestInsertedText = std::size_t{16} << 20;

// Zero if it is missing.
template <typename Integer>
Integer small_integer(const Params& params, std::string_view name) {
  const std::int64_t value = params.integer(name, 0);
  if (!std::in_range<Integer>(value))
    throw Params::invalid(name, fmt::format("must be from 0 to {}", std::numeric_limits<Integer>::max()));
  return static_cast<Integer>(value);
}

std::string short_text(const Params& params, std::string_view name, std::size_t longest = kLongestKeyText) {
  std::string text = params.text(name, "");
  if (text.size() > longest) throw Params::invalid(name, fmt::format("may be at most {} bytes", longest));
  return text;
}

float pixels(const Params& params, std::string_view name) {
  return static_cast<float>(params.number(name));
}

msg::MouseAction mouse_action_of(const std::string& type) {
  if (type == "mouseMoved") return msg::MouseAction::move;
  if (type == "mousePressed") return msg::MouseAction::down;
  if (type == "mouseReleased") return msg::MouseAction::up;
  throw Params::invalid("type", "must be mouseMoved, mousePressed, mouseReleased or mouseWheel");
}

msg::Input mouse_input_in(const Params& params) {
  const auto modifiers = small_integer<msg::Modifiers>(params, "modifiers");
  const Point at{pixels(params, "x"), pixels(params, "y")};
  if (params.text("type") == "mouseWheel")
    return msg::WheelInput{at.x, at.y, pixels(params, "deltaX"), pixels(params, "deltaY"), modifiers};

  const auto& buttons = enum_values_by_name<msg::MouseButton>();
  const auto button = buttons.find(params.text("button", "none"));
  if (button == buttons.end()) throw Params::invalid("button", "is not a button's name");
  const msg::MouseAction action = mouse_action_of(params.text("type"));
  const msg::MouseButtons implied = action == msg::MouseAction::up ? 0 : msg::bit_of(button->second);
  return msg::MouseInput{
      .action = action,
      .x = at.x,
      .y = at.y,
      .button = action == msg::MouseAction::move ? msg::MouseButton::none : button->second,
      .buttons = params.has("buttons") ? small_integer<msg::MouseButtons>(params, "buttons") : implied,
      .click_count = small_integer<std::uint8_t>(params, "clickCount"),
      .modifiers = modifiers};
}

msg::Input key_input_in(const Params& params) {
  if (params.has("commands") && !params.texts("commands").empty())
    throw Params::invalid("commands", "is not supported");
  const std::string type = params.text("type");
  if (type == "char") return msg::TextInput{short_text(params, "text")};
  if (type != "keyDown" && type != "rawKeyDown" && type != "keyUp")
    throw Params::invalid("type", "must be keyDown, rawKeyDown, keyUp or char");
  return msg::KeyInput{.action = type == "keyUp" ? msg::KeyAction::up : msg::KeyAction::down,
                       .key = short_text(params, "key"),
                       .code = short_text(params, "code"),
                       .key_code = small_integer<std::uint16_t>(params, "windowsVirtualKeyCode"),
                       .text = type == "keyDown" ? short_text(params, "text") : "",
                       .location = small_integer<std::uint8_t>(params, "location"),
                       .is_repeat = params.flag("autoRepeat", false),
                       .modifiers = small_integer<msg::Modifiers>(params, "modifiers")};
}

msg::Input text_input_in(const Params& params) {
  return msg::TextInput{short_text(params, "text", kLongestInsertedText)};
}

class InputDomain final : public PageDomainBase {
 public:
  explicit InputDomain(Session& session) : PageDomainBase(session) {
    add_input("Input.dispatchKeyEvent", key_input_in);
    add_input("Input.dispatchMouseEvent", mouse_input_in);
    add_input("Input.insertText", text_input_in);
  }

 private:
  void add_input(std::string method, msg::Input (*read)(const Params&)) {
    on(std::move(method), [this, read](const Params& params, const Responder& responder) {
      session().run(command::SendInput{.tab = tab_id(), .inputs = {read(params)}, .waits_for_dialogs = true},
                    responder);
    });
  }
};

}  // namespace

std::unique_ptr<Domain> make_input_domain(Session& session) {
  return std::make_unique<InputDomain>(session);
}

}  // namespace bulkhead::devtools
