#include "renderer-process/js/exception.h"

#include <js/CallAndConstruct.h>
#include <js/ErrorReport.h>
#include <js/Exception.h>
#include <js/PropertyAndElement.h>
#include <js/SavedFrameAPI.h>
#include <js/Stack.h>

#include <algorithm>
#include <array>

#include "renderer-process/js/engine_version.h"

namespace bulkhead::js {
namespace {

// As many as Chromium keeps.
constexpr std::uint32_t kStackFrames = 10;

// A name's index is its legacy code: https://webidl.spec.whatwg.org/#dfn-error-names-table
constexpr std::array<std::string_view, 26> kNamesByCode{"",
                                                        "IndexSizeError",
                                                        "",
                                                        "HierarchyRequestError",
                                                        "WrongDocumentError",
                                                        "InvalidCharacterError",
                                                        "",
                                                        "NoModificationAllowedError",
                                                        "NotFoundError",
                                                        "NotSupportedError",
                                                        "InUseAttributeError",
                                                        "InvalidStateError",
                                                        "SyntaxError",
                                                        "InvalidModificationError",
                                                        "NamespaceError",
                                                        "InvalidAccessError",
                                                        "",
                                                        "TypeMismatchError",
                                                        "SecurityError",
                                                        "NetworkError",
                                                        "AbortError",
                                                        "URLMismatchError",
                                                        "QuotaExceededError",
                                                        "TimeoutError",
                                                        "InvalidNodeTypeError",
                                                        "DataCloneError"};

Value current_stack() {
  JS::RootedObject stack(context());
  checked(JS::CaptureCurrentStack(context(), &stack, JS::StackCapture(JS::MaxFrames(kStackFrames))));
  return Engine::wrap(stack.get());
}

Exception built_in_error(JSProtoKey type, std::string_view message) {
  JS::RootedObject constructor(context());
  checked(JS_GetClassObject(context(), type, &constructor));
  return {Engine::wrap(constructor.get()).construct({Value::string(message)}), current_stack()};
}

JSObject* stack_of(const Exception& exception) {
  return exception.stack.is_object() ? &Engine::handle(exception.stack).toObject() : nullptr;
}

// The engine says where an Error was made. For any other value, that is where it was thrown.
void locate_throw(const Exception& exception, ErrorReport& report) {
  const JS::RootedObject frame(context(), stack_of(exception));
  JS::RootedString file(context());
  constexpr auto kScriptsOnly = JS::SavedFrameSelfHosted::Exclude;
  if (!frame ||
      JS::GetSavedFrameSource(context(), nullptr, frame, &file, kScriptsOnly) != JS::SavedFrameResult::Ok) {
    return;
  }
  report.file = to_utf8(file);
  JS::GetSavedFrameLine(context(), nullptr, frame, &report.line, kScriptsOnly);
  report.column = version::column_of_frame(frame);
}

}  // namespace

Exception type_error(std::string_view message) {
  return built_in_error(JSProto_TypeError, message);
}

Exception range_error(std::string_view message) {
  return built_in_error(JSProto_RangeError, message);
}

Exception dom_exception(std::string_view name, std::string_view message) {
  return {make<DomException>(std::string(name), std::string(message)).value(), current_stack()};
}

Exception take_pending_exception() {
  JS::ExceptionStack pending(context());
  if (!JS_IsExceptionPending(context()) || !JS::StealPendingExceptionStack(context(), &pending)) {
    return {.is_termination = true};
  }
  return {Engine::wrap(pending.exception()), Engine::wrap(pending.stack().get())};
}

void set_pending_exception(const Exception& exception) {
  if (exception.is_termination) return;
  const JS::RootedObject stack(context(), stack_of(exception));
  JS::SetPendingExceptionStack(context(),
                               JS::ExceptionStack(context(), Engine::handle(exception.value), stack));
}

ErrorReport describe(const Exception& exception) {
  ErrorReport report;
  try {
    locate_throw(exception, report);
    const JSErrorReport* error =
        exception.value.is_object() ? JS_ErrorFromException(context(), ObjectOf(exception.value)) : nullptr;
    const char* file = error != nullptr ? version::file_of_error(*error) : nullptr;
    if (file != nullptr && *file != '\0') {
      report = {{}, file, error->lineno, version::column_of_error(*error, ObjectOf(exception.value))};
    }
    // For when there is no stack or memory left to call anything.
    if (error != nullptr && error->message()) report.message = error->message().c_str();
    if (exception.value.is_string()) report.message = exception.value.to_string();
    report.message = current_global().get("String").call({}, {exception.value}).to_string();
  } catch (const Exception&) {
    if (report.message.empty()) report.message = "an exception that cannot be converted to text";
  }
  return report;
}

int DomException::code() const {
  const auto* found = std::ranges::find(kNamesByCode, name_);
  return found == kNamesByCode.end() ? 0 : static_cast<int>(found - kNamesByCode.begin());
}

}  // namespace bulkhead::js
