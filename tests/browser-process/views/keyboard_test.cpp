#include "browser-process/views/keyboard.h"

#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

// Each as "key/code/keyCode/modifiers/text", with a ^ before one that goes up.
std::string spell(const std::vector<msg::Input>& inputs) {
  std::string spelled;
  for (const msg::Input& input : inputs) {
    const auto& key = std::get<msg::KeyInput>(input);
    spelled += fmt::format("{}{}/{}/{}/{}/{} ", key.action == msg::KeyAction::up ? "^" : "", key.key,
                           key.code, key.key_code, key.modifiers, key.text);
  }
  return spelled;
}

}  // namespace

TEST_CASE("A named key goes down and up inside its modifiers") {
  CHECK(spell(must(press_key("enter"))) == "Enter/Enter/13/0/\r ^Enter/Enter/13/0/ ");
  CHECK(spell(must(press_key("Space"))) == " /Space/32/0/  ^ /Space/32/0/ ");
  CHECK(spell(must(press_key("+"))) == "+/Equal/187/8/+ ^+/Equal/187/8/ ");
  CHECK(spell(must(press_key("Ctrl+a"))) ==
        "Control/ControlLeft/17/2/ a/KeyA/65/2/ ^a/KeyA/65/2/ ^Control/ControlLeft/17/0/ ");
}

TEST_CASE("A name that is no key is an error") {
  CHECK_THAT(press_key("Return2").error().message, Catch::Contains("no key \"Return2\""));
  CHECK_FALSE(press_key("a+b"));
  CHECK_FALSE(press_key("Control+"));
}

TEST_CASE("Text is typed a character at a time, whether or not the keyboard has it") {
  CHECK(spell(type_text("Aé")) == "A/KeyA/65/8/A ^A/KeyA/65/8/ é//0/0/é ^é//0/0/ ");
}

}  // namespace bulkhead::test
