#include "renderer-process/web/values/data/pair_iterator.h"

#include "renderer-process/js/binder.h"
#include "renderer-process/web/values/data/bindings.h"
#include "renderer-process/web/values/streams/stream_support.h"

namespace bulkhead::web {
namespace {

enum class PairPart { name, value, both };

class PairIterator final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("Pair Iterator", nullptr)

  PairIterator(js::Cell& list, PairAt pair_at, PairPart part) : list_(list), pair_at_(pair_at), part_(part) {}

  void trace(js::Tracer& tracer) const override { tracer(&list_); }

  js::Value next() {
    const std::optional<ValuePair> pair = pair_at_(list_, index_);
    if (!pair) return iteration_result({}, true);
    ++index_;
    if (part_ == PairPart::both)
      return iteration_result(js::to_js(std::vector{pair->first, pair->second}), false);
    return iteration_result(part_ == PairPart::name ? pair->first : pair->second, false);
  }

 private:
  js::Cell& list_;
  const PairAt pair_at_;
  const PairPart part_;
  std::size_t index_ = 0;
};

}  // namespace

void bind_pair_iterator() {
  js::Binder<PairIterator>(0).kind(js::Interface::Kind::iterator).method("next", &PairIterator::next);
}

void bind_pair_iteration(js::Interface& interface, PairAt pair_at) {
  const auto iterator = [pair_at](PairPart part) {
    return [pair_at, part](js::Cell& list) { return js::make<PairIterator>(list, pair_at, part); };
  };
  js::Binder<js::Cell>(interface, 0)
      .kind(js::Interface::Kind::iterable_entries)
      .method("entries", iterator(PairPart::both))
      .method("keys", iterator(PairPart::name))
      .method("values", iterator(PairPart::value))
      .method("forEach", [pair_at](js::Cell& list, const js::Callback& callback, const js::Value& receiver) {
        for (std::size_t index = 0; const std::optional<ValuePair> pair = pair_at(list, index); ++index) {
          callback.call(receiver, {pair->second, pair->first, js::Value::of(&list)});
        }
      });
}

}  // namespace bulkhead::web
