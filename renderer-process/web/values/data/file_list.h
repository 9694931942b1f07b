// The files of an <input> or a DataTransfer: https://w3c.github.io/FileAPI/#filelist-section
#pragma once

#include <algorithm>
#include <vector>

#include "renderer-process/web/values/data/blob.h"

namespace bulkhead::web {

class FileList final : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("FileList", nullptr)

  void trace(js::Tracer& tracer) const override { std::ranges::for_each(files, tracer); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  std::size_t length() override { return files.size(); }
  js::Value indexed_item(std::size_t index) override {
    return index < files.size() ? js::Value::of(files[index]) : js::Value();
  }

  std::vector<File*> files;
};

}  // namespace bulkhead::web
