// A renderer's answers about objects, as the protocol's JSON, and clients' names for those objects. Any
// thread.
#pragma once

#include <string>
#include <vector>

#include "browser-process/devtools/protocol/responder.h"
#include "browser-process/devtools/sessions/inspected_page.h"

namespace bulkhead::devtools {

// An object id says which context the object is in.
struct ObjectReference {
  // Throws a ProtocolError.
  static ObjectReference parse(std::string_view id);

  ContextId context = 0;
  msg::RemoteObjectId object;
};

JsonObject to_json(const msg::RemoteObject& object, ContextId context);
JsonObject to_json(const msg::RemoteProperty& property, ContextId context);
JsonObject to_json(const std::vector<msg::StackFrame>& stack);
JsonObject exception_details(const msg::ThrownValue& thrown, ContextId context);

// Answers a call with `result_of` the renderer's answer, if that is an Answer.
template <typename Answer, typename Convert>
InspectedFrame::AnswerHandler expecting(Responder responder, Convert result_of) {
  return [responder = std::move(responder),
          result_of = std::move(result_of)](const msg::InspectorAnswer& answer) {
    if (const auto* expected = std::get_if<Answer>(&answer)) return responder.succeed(result_of(*expected));
    const auto* failure = std::get_if<msg::CallFailed>(&answer);
    responder.fail({failure != nullptr ? failure->cause : "The renderer gave the wrong kind of answer"});
  };
}

}  // namespace bulkhead::devtools
