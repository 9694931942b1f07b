// Immutable bytes with a type: https://w3c.github.io/FileAPI/#blob-section
#pragma once

#include <memory>
#include <string>

#include "renderer-process/js/cell.h"

namespace bulkhead::web {

// Threads may share one, as it never changes.
struct BlobData {
  std::string bytes;
  std::string type;
};

class Blob final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("Blob", nullptr)

  explicit Blob(std::shared_ptr<const BlobData> data) : data_(std::move(data)) {
    report_allocation(data_->bytes.size());
  }

  const std::shared_ptr<const BlobData>& data() const { return data_; }

 private:
  std::shared_ptr<const BlobData> data_;
};

}  // namespace bulkhead::web
