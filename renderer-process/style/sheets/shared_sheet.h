// A sheet's text and its rules, of which a process has one copy however many of its documents use the sheet.
// For the main thread.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer-process/style/sheets/rule.h"

namespace bulkhead::style {

class SharedSheet : public MainThreadRefCounted<SharedSheet> {
 public:
  // The existing sheet with this text and context, or else a new one. It goes with its last reference.
  static Ref<const SharedSheet> get(std::string css, SheetContext context);

  SharedSheet(const SharedSheet&) = delete;
  ~SharedSheet();

  const SheetSource& source() const { return *source_; }

  // They are parsed on first use: a page that is never shown or measured does not need them.
  const Rules& rules() const;

 private:
  SharedSheet(Ref<const SheetSource> source, std::size_t hash) : source_(std::move(source)), hash_(hash) {}

  Ref<const SheetSource> source_;
  std::size_t hash_;
  mutable std::optional<Rules> rules_;
};

}  // namespace bulkhead::style
