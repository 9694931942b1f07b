#include "browser-process/commands/tab_waits.h"

#include <algorithm>

#include "browser-process/commands/tab_wait.h"
#include "common/json/json_reader.h"

namespace bulkhead {
namespace {

// The text is passed on as it is, so it must not be able to break out of the line that it is put in.
bool is_one_line_of_json(std::string_view text) {
  return parse_json(text) && text.find_first_of("\r\n") == std::string_view::npos;
}

class LoadWait final : public TabWait {
 public:
  LoadWait(Browser& browser, TabId tab, ReplyTo to, std::string note)
      : TabWait(browser, tab, std::move(to)), note_(std::move(note)) {}

 private:
  void advance(Tab& tab) override {
    const Frame& frame = tab.main_frame();
    if (frame.navigation() != nullptr) return;
    if (frame.navigation_error()) return fail_to_load(tab, *frame.navigation_error());
    if (!frame.document()->has_loaded()) return;
    if (const std::optional<Error> failure = tab.failure()) return fail_to_load(tab, *failure);
    finish(reply::Page{describe_tab(tab), note_});
  }

  // It names the tab, which stays open.
  void fail_to_load(const Tab& tab, const Error& error) {
    fail_with(fail("tab {}: {}", tab.id().value, error.message));
  }

  std::string_view what_is_awaited() const override { return "the page has not finished loading"; }

  std::string note_;
};

class AnswerWait final : public TabWait {
 public:
  AnswerWait(Browser& browser, TabId tab, msg::Question question, ReplyTo to)
      : TabWait(browser, tab, std::move(to)), question_(std::move(question)) {}

 private:
  template <typename Kind>
  bool asks() const {
    return std::holds_alternative<Kind>(question_);
  }

  void advance(Tab& tab) override {
    const DocumentHost* document = tab.main_frame().document();
    const bool is_navigating = tab.main_frame().navigation() != nullptr;
    if (document == nullptr && !is_navigating) return fail_with(*tab.failure());
    if (document == nullptr || document->id() == asked_) return;

    if (asked_ && !asks<msg::WaitUntilTruthy>())
      return fail_with(fail("the page navigated away before it answered"));
    asked_ = document->id();
    query_ = document->ask(question_, [this](Result<std::string> json) { on_answer(std::move(json)); });
  }

  void on_answer(Result<std::string> json) {
    if (!json) return fail_with(json.error());
    if (!is_one_line_of_json(*json)) return fail_with(fail("the result cannot be given as JSON"));
    finish(reply::Value{std::move(*json)});
  }

  std::string_view what_is_awaited() const override {
    return asks<msg::WaitUntilTruthy>() ? "the script has not become truthy" : "the page has not answered";
  }

  const msg::Question question_;
  DocumentId asked_;
  Subscription query_;
};

// One document can wake another that has answered already, so it asks them all again until a round passes in
// which no message was relayed to them and no frame changed.
class IdleWait final : public TabWait {
 public:
  using TabWait::TabWait;

 private:
  static std::vector<DocumentHost*> live_documents(const Tab& tab) {
    std::vector<DocumentHost*> documents = tab.frames().documents();
    std::erase_if(documents,
                  [](const DocumentHost* document) { return document->renderer().failure().has_value(); });
    return documents;
  }

  void advance(Tab& tab) override {
    if (tab.frames().is_navigating()) return round_.clear();
    if (tab.main_frame().document() == nullptr) return fail_with(*tab.failure());
    const std::vector<DocumentHost*> documents = live_documents(tab);
    const auto is_asked = [this](const DocumentHost* document) { return round_.contains(document->id()); };
    if (documents.size() != round_.size() || !std::ranges::all_of(documents, is_asked)) return ask(documents);
    if (unanswered_ > 0) return;
    const auto is_undisturbed = [this](const DocumentHost* document) {
      return round_.at(document->id()).relayed_before == document->renderer().relayed_count();
    };
    std::ranges::all_of(documents, is_undisturbed) ? finish(reply::Value{"null"}) : ask(documents);
  }

  void ask(const std::vector<DocumentHost*>& documents) {
    round_.clear();
    unanswered_ = documents.size();
    const auto on_answer = [this](const Result<std::string>&) {
      if (--unanswered_ == 0) check();
    };
    for (const DocumentHost* document : documents) {
      round_[document->id()] = {document->ask(msg::WaitUntilIdle{}, on_answer),
                                document->renderer().relayed_count()};
    }
  }

  std::string_view what_is_awaited() const override { return "the page has not become idle"; }

  struct Asked {
    Subscription query;
    std::uint64_t relayed_before = 0;
  };
  std::map<DocumentId, Asked> round_;
  std::size_t unanswered_ = 0;
};

class CloseWait final : public TabWait {
 public:
  using TabWait::TabWait;

 private:
  void advance(Tab& tab) override {
    if (!tab.is_closing()) fail_with(fail("tab {} stays open: the user chose to stay", tab.id().value));
  }
  void on_closed() override { finish(reply::Done{}); }
  std::string_view what_is_awaited() const override { return "the page has not finished with beforeunload"; }
};

}  // namespace

TabInfo describe_tab(const Tab& tab) {
  TabInfo info{.id = tab.id(),
               .url = tab.url(),
               .title = tab.title(),
               .state = tab.state(),
               .is_visible = tab.is_visible(),
               .is_pinned = tab.is_pinned(),
               .failure = tab.failure()};
  if (const PendingNavigation* navigation = tab.main_frame().navigation())
    info.navigating_to = navigation->url();
  if (const DocumentHost* document = tab.main_frame().document()) info.pid = document->renderer().pid();
  info.has_dialog = std::ranges::any_of(
      tab.frames().documents(), [](const DocumentHost* document) { return document->dialog().has_value(); });
  return info;
}

std::unique_ptr<PendingReply> wait_for_load(Browser& browser, TabId tab, ReplyTo to, std::string note) {
  return TabWait::started(std::make_unique<LoadWait>(browser, tab, std::move(to), std::move(note)));
}

std::unique_ptr<PendingReply> wait_until_idle(Browser& browser, TabId tab, ReplyTo to) {
  return TabWait::started(std::make_unique<IdleWait>(browser, tab, std::move(to)));
}

std::unique_ptr<PendingReply> wait_for_close(Browser& browser, TabId tab, ReplyTo to) {
  return TabWait::started(std::make_unique<CloseWait>(browser, tab, std::move(to)));
}

std::unique_ptr<PendingReply> wait_for_answer(Browser& browser, TabId tab, msg::Question question,
                                              ReplyTo to) {
  return TabWait::started(std::make_unique<AnswerWait>(browser, tab, std::move(question), std::move(to)));
}

}  // namespace bulkhead
