#include "renderer-process/web/values/streams/stream_support.h"

#include <cmath>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/values/streams/bindings.h"

namespace bulkhead::web {
namespace {

js::Interface count_strategy_interface{"CountQueuingStrategy", nullptr};
js::Interface byte_length_strategy_interface{"ByteLengthQueuingStrategy", nullptr};

class StrategyObject final : public js::Cell {
 public:
  StrategyObject(const js::Interface& kind, double mark) : high_water_mark(mark), kind_(kind) {}

  const js::Interface& interface() const override { return kind_; }

  const double high_water_mark;

 private:
  const js::Interface& kind_;
};

struct StrategyObjectInit {
  static constexpr bool kIsRequired = true;
  double high_water_mark = 0;

  void declare(js::Members& members) { members({js::required("highWaterMark", high_water_mark)}); }
};

// All the strategies of one kind in a global share their `size` function.
class SizeFunctions final : public Supplement<SizeFunctions> {
 public:
  BULKHEAD_INTERFACE("SizeFunctions", nullptr)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override {
    Supplement::trace(tracer);
    tracer(count);
    tracer(byte_length);
  }

  js::Traced count;
  js::Traced byte_length;
};

void bind_strategy(js::Interface& kind, js::Traced SizeFunctions::* slot, js::Native size) {
  size.name = "size";
  js::Binder<StrategyObject>(kind, kWeb)
      .constructor([&kind](const StrategyObjectInit& init) {
        return js::make<StrategyObject>(kind, init.high_water_mark);
      })
      .getter("highWaterMark", [](StrategyObject& self) { return self.high_water_mark; })
      .getter("size", [slot, size](StrategyObject& /*self*/) {
        js::Traced& function = SizeFunctions::of(GlobalScope::current()).*slot;
        if (function.get().is_undefined()) function = js::make_function(size);
        return function.get();
      });
}

}  // namespace

QueuingStrategy QueuingStrategy::from(const StrategyInit& init, double default_high_water_mark) {
  const double mark = init.high_water_mark.value_or(default_high_water_mark);
  if (std::isnan(mark) || mark < 0) throw js::range_error("highWaterMark is negative, or not a number");
  return {mark, init.size};
}

double size_of_chunk(const js::Value& size, const js::Value& chunk) {
  const double answer = size.is_undefined() ? 1 : size.call({}, {chunk}).to_number();
  if (!std::isfinite(answer) || answer < 0)
    throw js::range_error("a chunk's size is negative, or not finite");
  return answer;
}

js::Promise quiet_promise() {
  js::Promise promise = js::Promise::pending();
  promise.mark_as_handled();
  return promise;
}

js::Promise quiet_rejection(const js::Value& error) {
  js::Promise promise = quiet_promise();
  promise.reject(error);
  return promise;
}

js::Value iteration_result(const js::Value& value, bool is_done) {
  js::Value result = js::Value::object();
  result.set("done", js::Value::boolean(is_done));
  result.set("value", value);
  return result;
}

void bind_streams() {
  bind_strategy(count_strategy_interface, &SizeFunctions::count, js::native([] { return 1; }));
  bind_strategy(byte_length_strategy_interface, &SizeFunctions::byte_length,
                js::native([](const js::Any& chunk) {
                  if (chunk.is_nullish()) throw js::type_error("the chunk has no byteLength");
                  return chunk.get("byteLength");
                }));
  bind_readable_stream();
  bind_writable_stream();
  bind_transform_stream();
}

}  // namespace bulkhead::web
