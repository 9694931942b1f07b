// Where SpiderMonkey 102 (Debian 12) and 128 (Debian 13) differ. Only this folder includes it.
#pragma once

#include <js/ArrayBuffer.h>
#include <js/CompileOptions.h>
#include <js/ErrorReport.h>
#include <js/Exception.h>
#include <js/GCAPI.h>
#include <js/HelperThreadAPI.h>
#include <js/Modules.h>
#include <js/Promise.h>
#include <js/SavedFrameAPI.h>

#include <vector>

#include "renderer-process/js/engine.h"

// Columns here count from 1.
namespace bulkhead::js::version {

#if MOZJS_MAJOR_VERSION >= 128

class JobQueue : public JS::JobQueue {
  bool isDrainingStopped() const override { return false; }
};

using HelperJob = JS::HelperThreadTask*;

inline void run_helper_job(HelperJob job) {
  JS::RunHelperThreadTask(job);
}

template <void (*kCallback)(JS::GCNurseryProgress)>
void watch_minor_collections() {
  JS::AddGCNurseryCollectionCallback(
      context(), [](JSContext*, JS::GCNurseryProgress progress, JS::GCReason, void*) { kCallback(progress); },
      nullptr);
}

inline void enable_language_features(JS::RealmCreationOptions& /*options*/) {}

inline JSObject* buffer_with_contents(std::size_t length, void* contents) {
  return JS::NewArrayBufferWithContents(context(), length,
                                        mozilla::UniquePtr<void, JS::FreePolicy>(contents));
}

inline JS::HandleValue weak_key(const Value& object) {
  return Engine::handle(object);
}

inline void set_column(JS::CompileOptions& options, unsigned column) {
  options.setColumn(JS::ColumnNumberOneOrigin(column));
}

inline unsigned column_of_frame(JS::HandleObject frame) {
  JS::TaggedColumnNumberOneOrigin column;
  JS::GetSavedFrameColumn(context(), nullptr, frame, &column, JS::SavedFrameSelfHosted::Exclude);
  return column.oneOriginValue();
}

inline unsigned column_of_error(const JSErrorReport& report, JS::HandleObject /*error*/) {
  return report.column.oneOriginValue();
}

inline const char* file_of_error(const JSErrorReport& report) {
  return report.filename.c_str();
}

inline std::vector<std::string> requested_specifiers(JS::HandleObject module) {
  std::vector<std::string> specifiers;
  for (std::uint32_t i = 0; i < JS::GetRequestedModulesCount(context(), module); ++i) {
    specifiers.push_back(to_utf8(checked(JS::GetRequestedModuleSpecifier(context(), module, i))));
  }
  return specifiers;
}

inline bool link_module(JS::HandleObject module) {
  return JS::ModuleLink(context(), module);
}

#else

using JobQueue = JS::JobQueue;

// The engine chooses the job when it is run.
using HelperJob = JS::DispatchReason;

inline void run_helper_job(HelperJob /*job*/) {
  JS::RunHelperThreadTask();
}

template <void (*kCallback)(JS::GCNurseryProgress)>
void watch_minor_collections() {
  JS::SetGCNurseryCollectionCallback(
      context(), [](JSContext*, JS::GCNurseryProgress progress, JS::GCReason) { kCallback(progress); });
}

inline void enable_language_features(JS::RealmCreationOptions& options) {
  options.setWeakRefsEnabled(JS::WeakRefSpecifier::EnabledWithoutCleanupSome)
      .setPropertyErrorMessageFixEnabled(true);
}

inline JSObject* buffer_with_contents(std::size_t length, void* contents) {
  JSObject* buffer = JS::NewArrayBufferWithContents(context(), length, contents);
  if (buffer == nullptr) js_free(contents);
  return buffer;
}

inline ObjectOf weak_key(const Value& object) {
  return ObjectOf(object);
}

inline void set_column(JS::CompileOptions& options, unsigned column) {
  options.setColumn(column - 1);
}

inline unsigned column_of_frame(JS::HandleObject frame) {
  std::uint32_t column = 0;
  JS::GetSavedFrameColumn(context(), nullptr, frame, &column, JS::SavedFrameSelfHosted::Exclude);
  return column;
}

// The engine counts a syntax error's columns from 0, and those of a stack from 1.
inline unsigned column_of_error(const JSErrorReport& report, JS::HandleObject error) {
  const bool is_from_parser = report.linebuf() != nullptr || JS::ExceptionStackOrNull(error) == nullptr;
  return report.column + (is_from_parser ? 1 : 0);
}

inline const char* file_of_error(const JSErrorReport& report) {
  return report.filename;
}

inline std::vector<std::string> requested_specifiers(JS::HandleObject module) {
  const Value requests = Engine::wrap(checked(JS::GetRequestedModules(context(), module)));
  std::vector<std::string> specifiers;
  for (int i = 0, count = requests.get("length").to_int32(); i < count; ++i) {
    const Value request = requests.get(Value::number(i));
    specifiers.push_back(
        to_utf8(checked(JS::GetRequestedModuleSpecifier(context(), Engine::handle(request)))));
  }
  return specifiers;
}

inline bool link_module(JS::HandleObject module) {
  return JS::ModuleInstantiate(context(), module);
}

#endif

}  // namespace bulkhead::js::version
