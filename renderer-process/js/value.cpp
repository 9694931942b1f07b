#include "renderer-process/js/value.h"

#include <js/Array.h>
#include <js/CallAndConstruct.h>
#include <js/CharacterEncoding.h>
#include <js/Conversions.h>
#include <js/PropertyAndElement.h>
#include <js/String.h>
#include <js/Symbol.h>
#include <js/friend/WindowProxy.h>
#include <jsfriendapi.h>

#include "common/wtf8.h"
#include "renderer-process/js/collector.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/js/realm_data.h"

namespace bulkhead::js {
namespace {

// Each is where a ring of roots starts and ends, and holds no value. A root joins the young ring, and moves
// to the old one once the nursery has been emptied. Otherwise each of those many small collections would walk
// every root.
thread_local Value young_roots;
thread_local Value old_roots;

bool is_ascii(std::string_view text) {
  return JS::StringIsASCII(mozilla::Span(text.data(), text.size()));
}

void append_all(JS::RootedValueVector& target, std::span<const Value> values) {
  checked(target.reserve(values.size()));
  for (const Value& value : values) {
    target.infallibleAppend(Engine::handle(value));
  }
}

}  // namespace

constinit thread_local JSContext* this_thread_context = nullptr;
constinit thread_local const Value* Engine::young_ring = nullptr;

void Engine::open_roots() {
  static_assert(JS::UndefinedValue().asRawBits() == Value::kUndefinedBits);
  young_ring = &young_roots;
  for (const Value* ring : {&young_roots, &old_roots}) {
    ring->next_ = ring->previous_ = ring;
  }
}

void Engine::trace_roots(JSTracer* tracer) {
  const auto trace = [tracer](const Value& root) {
    JS::TraceRoot(tracer, reinterpret_cast<JS::Value*>(&root.bits_), "root");
  };
  // Any other tracer runs just after the nursery has been emptied.
  while (young_roots.next_ != &young_roots) {
    auto& root = *const_cast<Value*>(young_roots.next_);
    trace(root);
    root.unlink();
    root.link_after(old_roots);
  }
  if (tracer->isTenuringTracer()) return;
  for (const Value* root = old_roots.next_; root != &old_roots; root = root->next_) {
    trace(*root);
  }
}

void Engine::clear_roots() {
  for (const Value* ring : {&young_roots, &old_roots}) {
    while (ring->next_ != ring) {
      *const_cast<Value*>(ring->next_) = Value();
    }
  }
}

JSLinearString* to_linear_string(const Value& value) {
  return checked(
      JS::StringToLinearString(context(), checked(JS::ToString(context(), Engine::handle(value)))));
}

std::string to_utf8(JSString* string) {
  JSLinearString* linear = checked(JS::StringToLinearString(context(), string));
  if (JS::LinearStringHasLatin1Chars(linear)) {
    const JS::AutoCheckCannotGC no_collection;
    const std::string_view text(
        reinterpret_cast<const char*>(JS::GetLatin1LinearStringChars(no_collection, linear)),
        JS::GetLinearStringLength(linear));
    if (is_ascii(text)) return std::string(text);
  }
  std::string text(JS::GetDeflatedUTF8StringLength(linear), '\0');
  JS::DeflateStringToUTF8Buffer(linear, mozilla::Span(text.data(), text.size()));
  return text;
}

Value Value::null() {
  return Engine::wrap(JS::NullValue());
}

Value Value::boolean(bool value) {
  return Engine::wrap(JS::BooleanValue(value));
}

Value Value::number(double value) {
  return Engine::wrap(JS::NumberValue(JS::CanonicalizeNaN(value)));
}

Value Value::string(std::string_view wtf8) {
  may_collect();
  if (wtf8.empty()) return Engine::wrap(JS_GetEmptyString(context()));
  if (is_ascii(wtf8)) return Engine::wrap(checked(JS_NewStringCopyN(context(), wtf8.data(), wtf8.size())));
  const std::u16string units = to_utf16(wtf8);
  return Engine::wrap(checked(JS_NewUCStringCopyN(context(), units.data(), units.size())));
}

Value Value::of(const Cell* cell) {
  return Engine::wrap(cell == nullptr ? nullptr : ::js::ToWindowProxyIfWindow(wrapper_for(*cell)));
}

Value Value::wrapper_of(const Cell* cell) {
  return Engine::wrap(cell == nullptr ? nullptr : wrapper_for(*cell));
}

Value Value::object() {
  may_collect();
  return Engine::wrap(checked(JS_NewPlainObject(context())));
}

Value Value::array(std::span<const Value> elements) {
  may_collect();
  JS::RootedValueVector values(context());
  append_all(values, elements);
  return Engine::wrap(checked(JS::NewArrayObject(context(), values)));
}

bool Value::is_null() const {
  return Engine::handle(*this).isNull();
}

bool Value::is_boolean() const {
  return Engine::handle(*this).isBoolean();
}

bool Value::is_number() const {
  return Engine::handle(*this).isNumber();
}

bool Value::is_bigint() const {
  return Engine::handle(*this).isBigInt();
}

bool Value::is_string() const {
  return Engine::handle(*this).isString();
}

bool Value::is_symbol() const {
  return Engine::handle(*this).isSymbol();
}

bool Value::is_object() const {
  return Engine::handle(*this).isObject();
}

bool Value::is_callable() const {
  return is_object() && JS::IsCallable(&Engine::handle(*this).toObject());
}

bool Value::is_iterable() const {
  const Value key =
      Engine::wrap(JS::SymbolValue(JS::GetWellKnownSymbol(context(), JS::SymbolCode::iterator)));
  return is_object() && !get(key).is_nullish();
}

bool Value::to_boolean() const {
  return JS::ToBoolean(Engine::handle(*this));
}

double Value::to_number() const {
  double number = 0;
  checked(JS::ToNumber(context(), Engine::handle(*this), &number));
  return number;
}

std::int32_t Value::to_int32() const {
  std::int32_t number = 0;
  checked(JS::ToInt32(context(), Engine::handle(*this), &number));
  return number;
}

std::string Value::to_string() const {
  return to_utf8(checked(JS::ToString(context(), Engine::handle(*this))));
}

std::string Value::to_wtf8() const {
  JSLinearString* string = to_linear_string(*this);
  if (JS::LinearStringHasLatin1Chars(string)) return to_utf8(JS_FORGET_STRING_LINEARNESS(string));
  const JS::AutoCheckCannotGC no_collection;
  return bulkhead::to_wtf8(
      {JS::GetTwoByteLinearStringChars(no_collection, string), JS::GetLinearStringLength(string)});
}

Cell* Value::cell() const {
  return is_object() ? cell_of(&Engine::handle(*this).toObject()) : nullptr;
}

Value Value::get(const char* name) const {
  if (is_nullish()) return {};
  const JS::RootedObject object(context(), checked(JS::ToObject(context(), Engine::handle(*this))));
  JS::RootedValue result(context());
  checked(JS_GetProperty(context(), object, name, &result));
  return Engine::wrap(result);
}

Value Value::get(const Value& key) const {
  const JS::RootedObject object(context(), checked(JS::ToObject(context(), Engine::handle(*this))));
  JS::RootedId id(context());
  JS::RootedValue result(context());
  checked(JS_ValueToId(context(), Engine::handle(key), &id) &&
          JS_GetPropertyById(context(), object, id, &result));
  return Engine::wrap(result);
}

void Value::set(const char* name, const Value& value) const {
  checked(JS_SetProperty(context(), ObjectOf(*this), name, Engine::handle(value)));
}

void Value::define(const Value& key, const Value& value) const {
  JS::RootedId id(context());
  checked(JS_ValueToId(context(), Engine::handle(key), &id) &&
          JS_DefinePropertyById(context(), ObjectOf(*this), id, Engine::handle(value), JSPROP_ENUMERATE));
}

std::vector<std::string> Value::own_enumerable_keys() const {
  JS::RootedIdVector ids(context());
  checked(::js::GetPropertyKeys(context(), ObjectOf(*this), JSITER_OWNONLY, &ids));
  std::vector<std::string> keys;
  keys.reserve(ids.length());
  for (std::size_t i = 0; i < ids.length(); ++i) {
    keys.push_back(Engine::wrap(::js::IdToValue(ids[i])).to_string());
  }
  return keys;
}

std::vector<Value> Value::iterate() const {
  return from_js<std::vector<Value>>(*this);
}

Value call_function(const Value& function, const Value& receiver, std::span<const Value> arguments) {
  may_collect();
  JS::RootedValueVector values(context());
  append_all(values, arguments);
  JS::RootedValue result(context());
  checked(JS::Call(context(), Engine::handle(receiver), Engine::handle(function), values, &result));
  return Engine::wrap(result);
}

Value Value::call(const Value& receiver, std::span<const Value> arguments) const {
  return has_isolated_worlds ? call_in_own_world(*this, receiver, arguments)
                             : call_function(*this, receiver, arguments);
}

Value Value::construct(std::initializer_list<Value> arguments) const {
  JS::RootedValueVector values(context());
  append_all(values, std::span(arguments.begin(), arguments.size()));
  JS::RootedObject result(context());
  checked(JS::Construct(context(), Engine::handle(*this), values, &result));
  return Engine::wrap(result.get());
}

Traced::Traced() : Traced(Value()) {}

Traced::Traced(const Value& value) {
  static_assert(sizeof(storage_) == sizeof(JS::Heap<JS::Value>));
  new (storage_) JS::Heap<JS::Value>(Engine::handle(value));
}

Traced::Traced(const Traced& other) {
  new (storage_) JS::Heap<JS::Value>(Engine::heap(other).unbarrieredGet());
}

Traced& Traced::operator=(const Traced& other) {
  if (this != &other) Engine::heap(*this) = Engine::heap(other).unbarrieredGet();
  return *this;
}

Traced::~Traced() {
  std::destroy_at(&Engine::heap(*this));
}

Value Traced::get() const {
  return Engine::wrap(Engine::heap(*this).get());
}

}  // namespace bulkhead::js
