// Immutable bytes with a type: https://w3c.github.io/FileAPI/#blob-section
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer-process/js/cell.h"

namespace bulkhead::web {

// Threads may share one, as it never changes.
struct BlobData {
  std::string bytes;
  std::string type;
};

class Blob : public js::Cell {
 public:
  BULKHEAD_INTERFACE("Blob", nullptr)

  explicit Blob(std::shared_ptr<const BlobData> data) : data_(std::move(data)) {
    report_allocation(data_->bytes.size());
  }

  const std::shared_ptr<const BlobData>& data() const { return data_; }

 private:
  std::shared_ptr<const BlobData> data_;
};

// https://w3c.github.io/FileAPI/#file-section
class File final : public Blob {
 public:
  BULKHEAD_INTERFACE("File", &Blob::own_interface)

  // `modified` is in milliseconds since 1970. It is now unless given.
  File(std::shared_ptr<const BlobData> data, std::string name, std::optional<double> modified = {});

  const std::string& name() const { return name_; }
  double last_modified() const { return last_modified_; }

 private:
  std::string name_;
  double last_modified_;
};

}  // namespace bulkhead::web
