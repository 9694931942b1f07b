// What the browser and a renderer say about a document that a DevTools client is attached to.
//
// These travel encoded, in an InspectorMessage of the page conversation (page.h), and so keep their place in
// its order. The browser trusts nothing in a report: it parses `json`, and names frames and objects itself.
#pragma once

#include <boost/describe/enum.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/geometry.h"
#include "common/ids.h"

namespace bulkhead::msg {

using InspectorCallId = Id<struct InspectorCallTag>;
using RemoteObjectId = Id<struct RemoteObjectTag>;  // Unique within a document, as are these.
using RemoteNodeId = Id<struct RemoteNodeTag>;

// Well below what a channel takes. A larger answer becomes an error, and a larger event is dropped.
inline constexpr std::size_t kLargestInspectorMessage = std::size_t{48} << 20;

// How deeply a value may nest that is passed as JSON.
inline constexpr std::size_t kDeepestJsonValue = 300;

// A world is named by its client. The page's own has the empty name.
using WorldName = std::string;

// Browser to renderer.

struct StartupScript {
  WorldName world;
  std::string source;
};

// A global function that reports its one argument.
struct Binding {
  bool operator==(const Binding&) const = default;

  std::string name;
  std::optional<WorldName> world;  // None for all.
};

// Starts inspecting the document, or changes how. For a new document it comes just before the commit.
struct Inspect {
  bool has_started = false;            // Then the renderer says how far its loading has come.
  std::vector<StartupScript> scripts;  // To run at once.
  std::vector<Binding> bindings;
  std::optional<std::string> user_agent;
};

struct StopInspecting {};

// With none of these, it is undefined.
struct CallArgument {
  std::optional<std::string> json;
  std::optional<std::string> unserializable;  // NaN, Infinity, -Infinity, -0, or a BigInt such as 12n.
  RemoteObjectId object;
};

struct ResultOptions {
  bool awaits_promise = false;
  bool by_value = false;
  bool is_user_gesture = false;
  std::string group;  // For ReleaseObjects.
};

// These two are answered with Evaluated.

struct EvaluateExpression {
  std::string expression;
  ResultOptions options;
};

struct CallFunction {
  std::string declaration;
  RemoteObjectId receiver;
  std::vector<CallArgument> arguments;
  ResultOptions options;
};

struct GetProperties {
  RemoteObjectId object;
  bool own_only = false;
};

// One object, or else a group.
struct ReleaseObjects {
  RemoteObjectId object;
  std::string group;
};

struct InstallBinding {
  std::string name;
};

struct DescribeNode {
  RemoteObjectId object;
};

// Answered with the NodeDescription of a child's <iframe>.
struct DescribeFrameOwner {
  FrameId child;
};

// Answered with a RemoteObject.
struct ResolveNode {
  RemoteNodeId node;
  std::string group;
};

// Answered with PageMetrics.
struct MeasurePage {
  std::optional<Point> scroll_to;  // First.
};

using InspectorQuestion =
    std::variant<EvaluateExpression, CallFunction, GetProperties, ReleaseObjects, InstallBinding,
                 DescribeNode, DescribeFrameOwner, ResolveNode, MeasurePage>;

struct InspectorCall {
  InspectorCallId id;
  WorldName world;
  InspectorQuestion question;
};

using InspectorOrder = std::variant<Inspect, StopInspecting, InspectorCall>;

// Renderer to browser.

// https://chromedevtools.github.io/devtools-protocol/tot/Runtime/#type-RemoteObject
struct RemoteObject {
  std::string type;
  std::string subtype;
  std::string class_name;
  std::optional<std::string> description;
  std::optional<std::string> json;
  std::optional<std::string> unserializable;
  RemoteObjectId id;
};

// Lines and columns count from zero.
struct StackFrame {
  std::string function;
  std::string url;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

struct ThrownValue {
  bool is_rejection = false;
  RemoteObject value;
  std::vector<StackFrame> stack;
};

struct Acknowledged {};

struct CallFailed {
  std::string cause;
};

struct Evaluated {
  std::variant<RemoteObject, ThrownValue> result;
};

struct RemoteProperty {
  std::string name;
  std::optional<RemoteObject> value;
  std::optional<RemoteObject> getter;
  std::optional<RemoteObject> setter;
  bool is_writable = false;
  bool is_enumerable = false;
  bool is_configurable = false;
  bool is_own = false;
};

struct PropertyList {
  std::vector<RemoteProperty> properties;
};

struct NodeDescription {
  RemoteNodeId id;
  std::uint32_t type = 0;
  std::string name;
  std::string local_name;
  std::string value;
  std::uint32_t child_count = 0;
  FrameId content_frame;  // Of an <iframe>.
};

struct PageMetrics {
  Point scroll_offset;
  Size content;
};

using InspectorAnswer = std::variant<Acknowledged, CallFailed, Evaluated, RemoteObject, PropertyList,
                                     NodeDescription, PageMetrics>;

struct CallAnswered {
  InspectorCallId id;
  InspectorAnswer answer;
};

struct ConsoleCalled {
  WorldName world;
  std::string type;  // As the protocol names it: "log", "warning", "startGroup".
  std::vector<RemoteObject> arguments;
  std::vector<StackFrame> stack;
};

struct BindingCalled {
  WorldName world;
  std::string name;
  std::string payload;
};

// document.open() takes a document back to `started`.
BOOST_DEFINE_ENUM_CLASS(LoadStage, started, content_loaded, loaded)

struct StageReached {
  LoadStage stage = LoadStage::started;
};

// A ThrownValue is one that the page did not handle.
using InspectorReport = std::variant<CallAnswered, ConsoleCalled, ThrownValue, BindingCalled, StageReached>;

}  // namespace bulkhead::msg
