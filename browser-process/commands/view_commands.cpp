#include "browser-process/commands/view_commands.h"

#include <algorithm>
#include <deque>

#include "browser-process/commands/tab_wait.h"
#include "browser-process/views/views.h"
#include "common/file.h"
#include "common/numbers.h"
#include "common/text.h"

namespace bulkhead {
namespace {

// Starts once the tab has a document.
class ViewWait : public TabWait {
 public:
  using TabWait::TabWait;

 protected:
  virtual void begin(Tab& tab) = 0;

  void advance(Tab& tab) override {
    if (tab.main_frame().document() != nullptr) {
      if (!std::exchange(has_begun_, true)) begin(tab);
    } else if (tab.main_frame().navigation() == nullptr) {
      fail_with(*tab.failure());
    }
  }

 private:
  bool has_begun_ = false;
};

class InputWait : public ViewWait {
 public:
  InputWait(Browser& browser, TabId tab, ReplyTo to, const std::vector<msg::Input>& inputs = {},
            bool waits_for_dialogs = false)
      : ViewWait(browser, tab, std::move(to)),
        inputs_(inputs.begin(), inputs.end()),
        waits_for_dialogs_(waits_for_dialogs) {}

 protected:
  void begin(Tab& tab) override { send_next(tab); }

  void send_at(Tab& tab, Point point, const std::vector<msg::Input>& inputs) {
    const Size size = tab.main_frame().viewport();
    if (!Rect::at({}, size).contains(point)) {
      return fail_with(
          fail("{},{} is outside the viewport, which is {}x{}", point.x, point.y, size.width, size.height));
    }
    inputs_.assign(inputs.begin(), inputs.end());
    send_next(tab);
  }

 private:
  void send_next(Tab& tab) {
    if (is_finished()) return;
    if (inputs_.empty()) return finish(reply::Done{});
    sending_ = browser().views().of(tab).send_input(inputs_.front(), [this, &tab] { send_next(tab); });
    inputs_.pop_front();
  }

  // A dialog in a frame of another process holds the input too.
  void advance(Tab& tab) override {
    ViewWait::advance(tab);
    for (const DocumentHost* document : tab.frames().documents()) {
      if (document->dialog() && fails_at_dialogs()) return fail_for_dialog(*document);
    }
  }

  bool fails_at_dialogs() const override { return !waits_for_dialogs_; }
  void on_closed() override { sending_ ? finish(reply::Done{}) : ViewWait::on_closed(); }
  std::string_view what_is_awaited() const override { return "the page has not handled the input"; }

  std::deque<msg::Input> inputs_;
  const bool waits_for_dialogs_;
  Subscription sending_;
};

class ClickWait final : public InputWait {
 public:
  ClickWait(Browser& browser, const command::Click& click, ReplyTo to)
      : InputWait(browser, click.tab, std::move(to)), target_(click.target) {}

 private:
  void begin(Tab& tab) override {
    if (const auto* point = std::get_if<Point>(&target_)) return click_at(tab, *point);
    const DocumentHost& document = *tab.main_frame().document();
    asked_ = document.id();
    const auto on_answer = [this, &tab](const Result<std::string>& json) {
      asked_ = {};
      if (!json) return fail_with(json.error());
      const std::vector<std::string_view> numbers = split(*json, "[,]");
      const auto number = [&](std::size_t index) { return parse_number<float>(numbers[index]).value_or(-1); };
      click_at(tab, numbers.size() == 2 ? Point{number(0), number(1)} : Point{-1, -1});
    };
    locating_ = document.ask(msg::LocateElement{std::get<std::string>(target_)}, on_answer);
    watching_ = browser().events().add([this, &tab, id = tab.id()](const TabEvent& event) {
      if (event.tab == id && asked_ && std::holds_alternative<event::Committed>(event.what) &&
          tab.main_frame().document()->id() != asked_) {
        fail_with(fail("the page navigated away before it answered"));
      }
    });
  }

  void click_at(Tab& tab, Point point) {
    using enum msg::MouseAction;
    const msg::MouseButton left = msg::MouseButton::left;
    send_at(tab, point,
            {msg::MouseInput{move, point.x, point.y},
             msg::MouseInput{down, point.x, point.y, left, msg::bit_of(left), 1},
             msg::MouseInput{up, point.x, point.y, left, 0, 1}});
  }

  const std::variant<Point, std::string> target_;
  DocumentId asked_;
  Subscription locating_;
  Subscription watching_;
};

class ScrollWait final : public InputWait {
 public:
  ScrollWait(Browser& browser, const command::Scroll& scroll, ReplyTo to)
      : InputWait(browser, scroll.tab, std::move(to)), scroll_(scroll) {}

 private:
  void begin(Tab& tab) override {
    const Point point = scroll_.at.value_or(Rect::at({}, tab.main_frame().viewport()).center());
    send_at(tab, point, {msg::WheelInput{point.x, point.y, 0, scroll_.distance}});
  }

  bool fails_at_dialogs() const override { return false; }

  const command::Scroll scroll_;
};

Status save_png(const Bitmap& bitmap, const std::filesystem::path& file) {
  std::error_code ignored;
  // Opening one would hold the ui thread until it had a reader.
  if (std::filesystem::is_fifo(file, ignored)) return fail("cannot write {}: it is a pipe", file.string());
  const Result<std::string> png = encode_png(bitmap);
  return png ? write_file(file, *png) : png.error();
}

// Replies with the picture, or saves it if there is a file to save it in.
class PictureWait final : public ViewWait {
 public:
  PictureWait(Browser& browser, TabId tab, std::optional<std::filesystem::path> file, ReplyTo to)
      : ViewWait(browser, tab, std::move(to)), file_(std::move(file)) {}

 private:
  void begin(Tab& tab) override {
    capturing_ = browser().views().of(tab).capture([this](const Bitmap& bitmap) {
      if (is_finished()) return;
      if (!file_) return finish(reply::Picture{bitmap});
      const Status saved = save_png(bitmap, *file_);
      saved ? finish(reply::Done{}) : fail_with(saved.error());
    });
  }

  bool fails_at_dialogs() const override { return false; }
  std::string_view what_is_awaited() const override { return "the page has not been drawn"; }

  const std::optional<std::filesystem::path> file_;
  Subscription capturing_;
};

}  // namespace

std::unique_ptr<PendingReply> send_inputs(Browser& browser, const command::SendInput& send, ReplyTo to) {
  return TabWait::started(
      std::make_unique<InputWait>(browser, send.tab, std::move(to), send.inputs, send.waits_for_dialogs));
}

std::unique_ptr<PendingReply> click(Browser& browser, const command::Click& click, ReplyTo to) {
  return TabWait::started(std::make_unique<ClickWait>(browser, click, std::move(to)));
}

std::unique_ptr<PendingReply> scroll(Browser& browser, const command::Scroll& scroll, ReplyTo to) {
  return TabWait::started(std::make_unique<ScrollWait>(browser, scroll, std::move(to)));
}

std::unique_ptr<PendingReply> take_screenshot(Browser& browser, const command::Screenshot& screenshot,
                                              ReplyTo to) {
  return TabWait::started(
      std::make_unique<PictureWait>(browser, screenshot.tab, screenshot.file, std::move(to)));
}

std::unique_ptr<PendingReply> capture_picture(Browser& browser, const command::Capture& capture, ReplyTo to) {
  return TabWait::started(std::make_unique<PictureWait>(browser, capture.tab, std::nullopt, std::move(to)));
}

}  // namespace bulkhead
