// Tells the network and storage threads which documents exist, so that they can judge a request by its
// document's token, and never by what a renderer claims. It belongs to the ui thread.
#pragma once

#include <functional>

#include "browser-process/network/network_service.h"
#include "browser-process/storage/storage_service.h"

namespace bulkhead {

class DocumentTokens {
 public:
  DocumentTokens(NetworkService& network, StorageService& storage) : network_(network), storage_(storage) {}

  DocumentId new_document_id() { return ids_.next(); }

  // The document must not be committed before `on_issued`, or its first request could overtake its token.
  void issue(const DocumentToken& token, std::function<void()> on_issued) {
    storage_.register_document(token);
    network_.register_document(token, std::move(on_issued));
  }

  void revoke(DocumentId document) {
    network_.revoke_document(document);
    storage_.revoke_document(document);
  }

 private:
  NetworkService& network_;
  StorageService& storage_;
  IdMinter<DocumentId> ids_{RendererId{}};
};

}  // namespace bulkhead
