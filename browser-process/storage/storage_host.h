// The storage thread's dealings with one renderer, which may have been taken over. It can reach only the
// areas of its own documents' tokens.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "browser-process/storage/area_registry.h"
#include "common/task_scope.h"
#include "ipc/channel.h"

namespace bulkhead {

class StorageHost {
 public:
  // `on_end` is given the violation, if there was one, and is expected to destroy the host.
  StorageHost(boost::asio::io_context& io, RendererId renderer, AreaRegistry& registry,
              ipc::CloseHandler on_end)
      : io_(io), renderer_(renderer), registry_(registry), on_end_(std::move(on_end)), tasks_(io) {}
  ~StorageHost();

  Status connect(ipc::Endpoint endpoint);
  // Of a change that its renderer did not make, to an area that it has open.
  void tell_of(msg::AreaChanged change);

 private:
  using Channel = ipc::Channel<msg::FromStorage, msg::ToStorage>;

  struct OpenedArea {
    SharedArea area;
    std::uint64_t writes_seen = 0;
    bool has_missed_changes = false;
  };

  void on_message(msg::ToStorage message);
  void dispatch(const msg::ToStorage& message);
  void end(std::optional<Error> violation) const;

  // An error from these is a violation.
  Status handle(const msg::OpenArea& message);
  Status handle(const msg::ReadArea& message);
  Status handle(const msg::WriteArea& message);
  Status handle(const msg::CloseArea& message);
  Status handle(const msg::CopySession& message);
  Result<const AreaRegistry::Document*> find_document(DocumentId document, DocumentId blank_popup) const;
  Result<OpenedArea*> find_area(msg::AreaId area);

  Areas& session_of(const AreaRegistry::Document& document, DocumentId blank_popup);

  boost::asio::io_context& io_;
  const RendererId renderer_;
  AreaRegistry& registry_;
  ipc::CloseHandler on_end_;
  std::optional<Channel> channel_;
  std::map<msg::AreaId, OpenedArea> areas_;
  std::deque<AreaRegistry::Session> recent_popups_;  // Keeps their copies until ui has heard of them.
  TaskScope tasks_;
};

}  // namespace bulkhead
