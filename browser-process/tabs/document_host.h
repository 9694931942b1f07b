// The browser's record of one document in a renderer, from the choice of its process until it is replaced.
// It judges what the renderer says about that document. It belongs to the ui thread.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "browser-process/tabs/site_instance.h"
#include "browser-process/tabs/tab_event.h"

namespace bulkhead {

class Frame;
class Tab;

class DocumentHost final : private DocumentListener {
 public:
  DocumentHost(Frame& frame, std::shared_ptr<SiteInstance> site_instance, Url url, Origin origin);
  ~DocumentHost() override;

  DocumentId id() const { return id_; }
  Frame& frame() const { return frame_; }
  const SiteInstance& site_instance() const { return *site_instance_; }
  RendererHost& renderer() const { return site_instance_->renderer(); }
  const Url& url() const { return url_; }
  const Origin& origin() const { return origin_; }
  const std::string& title() const { return title_; }

  bool has_loaded() const { return has_loaded_; }
  bool is_error_page() const { return is_error_page_; }
  // Why this is an error page, or why its body broke off.
  const std::optional<Error>& load_error() const { return load_error_; }

  // Has the renderer create the document.
  void commit(msg::DocumentContent content);
  // Moves to another fragment or history entry of this document.
  void commit_same_document(const Url& url);

  [[nodiscard]] Subscription ask(msg::Question question, RendererHost::AnswerHandler on_answer) const {
    return renderer().ask(id_, std::move(question), std::move(on_answer));
  }

  const std::optional<event::Dialog>& dialog() const { return dialog_; }
  // Does nothing if no dialog is open. The default answer dismisses it.
  void close_dialog(msg::DialogClosed answer = {});

 private:
  Tab& tab() const;
  bool is_narrated() const;
  std::uint32_t history_length() const;

  bool is_committed() const override;
  void on_message(msg::DocumentLoaded message) override;
  void on_message(msg::TitleChanged message) override;
  void on_message(msg::ConsoleMessage message) override;
  void on_message(msg::PageProblem message) override;
  void on_message(msg::Explanation message) override;
  void on_message(msg::RequestNavigation message) override;
  void on_message(msg::RequestTraversal message) override;
  void on_message(msg::NavigatedWithinDocument message) override;
  void on_message(msg::OpenDialog message) override;
  void on_renderer_gone() override;

  Frame& frame_;
  const std::shared_ptr<SiteInstance> site_instance_;
  const DocumentId id_;
  Url url_;
  const Origin origin_;
  std::string title_;
  bool has_loaded_ = false;
  bool is_error_page_ = false;
  std::optional<Error> load_error_;
  std::optional<event::Dialog> dialog_;
};

}  // namespace bulkhead
