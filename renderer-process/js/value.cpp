#include "renderer-process/js/value.h"

#include <js/Array.h>
#include <js/CallAndConstruct.h>
#include <js/CharacterEncoding.h>
#include <js/Conversions.h>
#include <js/ForOfIterator.h>
#include <js/PropertyAndElement.h>
#include <js/String.h>
#include <js/Symbol.h>
#include <js/friend/WindowProxy.h>
#include <jsfriendapi.h>

#include "renderer-process/js/realm_data.h"

namespace bulkhead::js {
namespace {

// These hold nothing: each is where a ring starts and ends. A root joins the young ring, and moves to the old
// one once the nursery has been emptied. Otherwise each of those many small collections would walk every
// root.
thread_local Value young_roots;
thread_local Value old_roots;

void append_all(JS::RootedValueVector& target, std::span<const Value> values) {
  checked(target.reserve(values.size()));
  for (const Value& value : values) {
    target.infallibleAppend(Engine::handle(value));
  }
}

}  // namespace

constinit thread_local JSContext* this_thread_context = nullptr;

void Engine::open_roots() {
  static_assert(JS::UndefinedValue().asRawBits() == Value::kUndefinedBits);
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

Value Engine::wrap(const JS::Value& value) {
  Value wrapped;
  wrapped.bits_ = value.asRawBits();
  if (value.isGCThing()) wrapped.link_after(young_roots);
  return wrapped;
}

std::string to_utf8(JSString* string) {
  JSLinearString* linear = checked(JS_EnsureLinearString(context(), string));
  std::string text(JS::GetDeflatedUTF8StringLength(linear), '\0');
  JS::DeflateStringToUTF8Buffer(linear, mozilla::Span(text.data(), text.size()));
  return text;
}

Value& Value::operator=(const Value& other) {
  if (this == &other) return *this;
  unlink();
  bits_ = other.bits_;
  link_after(other);
  return *this;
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

Value Value::string(std::string_view utf8) {
  if (utf8.empty()) return Engine::wrap(JS_GetEmptyString(context()));
  return Engine::wrap(checked(JS_NewStringCopyUTF8N(context(), JS::UTF8Chars(utf8.data(), utf8.size()))));
}

Value Value::of(const Cell* cell) {
  return Engine::wrap(cell == nullptr ? nullptr : ::js::ToWindowProxyIfWindow(Engine::wrapper(*cell)));
}

Value Value::wrapper_of(const Cell* cell) {
  return Engine::wrap(cell == nullptr ? nullptr : Engine::wrapper(*cell));
}

Value Value::object() {
  return Engine::wrap(checked(JS_NewPlainObject(context())));
}

Value Value::array(std::span<const Value> elements) {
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

Cell* Value::cell() const {
  return is_object() ? Engine::cell_of(&Engine::handle(*this).toObject()) : nullptr;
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
  if (!is_object()) throw type_error("the value is not a sequence");
  JS::ForOfIterator iterator(context());
  checked(iterator.init(Engine::handle(*this)));
  std::vector<Value> elements;
  JS::RootedValue element(context());
  for (bool done = false; checked(iterator.next(&element, &done)) && !done;) {
    elements.push_back(Engine::wrap(element));
  }
  return elements;
}

Value call_function(const Value& function, const Value& receiver, std::span<const Value> arguments) {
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
