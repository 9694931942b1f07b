#include "renderer-process/style/properties/style_pool.h"

#include <boost/container_hash/hash.hpp>

#include <unordered_map>

namespace bulkhead::style {
namespace {

// Below this many styles, the unused ones take too little to be worth a sweep.
constexpr std::size_t kFewestStylesToSweep = 256;

}  // namespace

// Equal values must give equal hashes. A part of a value that seldom tells two apart is left out.
class Hasher {
 public:
  template <typename T>
    requires std::is_scalar_v<T>
  void add(T value) {
    seed_ = (seed_ ^ boost::hash<T>()(value)) * kOddConstant;
    seed_ ^= seed_ >> 32;
  }

  template <typename T>
  void add(const List<T>& list) {
    if (!list.empty()) add(std::hash<std::string_view>()(list.text()));
  }

  void add(const std::optional<int>& number) { add(number.value_or(0)); }
  void add(const Length& length) { add_all(length.kind, length.px, length.percent, length.formula.get()); }
  void add(const LengthPair& pair) { add_all(pair.x, pair.y); }
  void add(const Color& color) {
    add_all(color.rgba.red, color.rgba.green, color.rgba.blue, color.rgba.alpha);
  }
  void add(const std::optional<Color>& color) { add(color.value_or(Color())); }
  void add(const Reference& reference) { add(std::hash<std::string>()(reference.url)); }
  void add(const Paint& paint) { add_all(paint.server, paint.kind, paint.color); }
  void add(const FontSize& size) { add(size.px); }
  void add(const LineHeight& height) { add(height.value); }
  void add(const VerticalAlign& align) { add_all(align.keyword, align.raise); }
  void add(const AspectRatio& ratio) { add_all(ratio.terms.width, ratio.terms.height); }
  void add(const ListStyleType& type) { add_all(type.keyword, std::hash<std::string>()(type.text)); }
  void add(const GridLine& line) { add_all(line.number, std::hash<std::string>()(line.name)); }

  std::size_t result() const { return seed_; }

 private:
  static constexpr std::uint64_t kOddConstant = 0x9e3779b97f4a7c15;

  void add_all(const auto&... values) { (add(values), ...); }

  std::uint64_t seed_ = 1;
};

#define BULKHEAD_ADD_FIELD(name, ...) hasher.add(values.name);
#define BULKHEAD_HASH_OF_GROUP(Kind, ROWS, ...)     \
  std::size_t hash_of(const Kind##Values& values) { \
    Hasher hasher;                                  \
    ROWS(BULKHEAD_ADD_FIELD)                        \
    return hasher.result();                         \
  }
BULKHEAD_PROPERTY_GROUPS(BULKHEAD_HASH_OF_GROUP, )
#undef BULKHEAD_HASH_OF_GROUP

// The style's groups and custom properties must already be the pool's.
std::size_t hash_of(const ComputedStyle& values) {
  Hasher hasher;
  BULKHEAD_INLINE_PROPERTIES(BULKHEAD_ADD_FIELD)
#define BULKHEAD_ADD_GROUP(Kind, ...) hasher.add(values.Kind##Group::values.get());
  BULKHEAD_PROPERTY_GROUPS(BULKHEAD_ADD_GROUP, )
#undef BULKHEAD_ADD_GROUP
  hasher.add(values.custom_properties.get());
  return hasher.result();
}
#undef BULKHEAD_ADD_FIELD

std::size_t hash_of(const CustomProperties& properties) {
  return properties.hash();
}

template <typename T>
class InternTable {
 public:
  // Replaces `value` with an equal one from the table, or else adds it.
  void intern(Ref<T>& value) {
    if (!value || value->use_count() > 1) return;  // It is inherited or initial, and so is shared already.
    const std::size_t hash = hash_of(*value);
    for (auto [at, end] = by_hash_.equal_range(hash); at != end; ++at) {
      if (*at->second != *value) continue;
      value = at->second;
      return;
    }
    by_hash_.emplace(hash, value);
  }

  void drop_unused() {
    std::erase_if(by_hash_, [](const auto& entry) { return entry.second->use_count() == 1; });
    by_hash_.rehash(0);
  }

  std::size_t size() const { return by_hash_.size(); }

  std::size_t bytes() const {
    constexpr std::size_t kBytesPerEntry = 4 * sizeof(void*);  // A node and a bucket.
    std::size_t sum = size() * kBytesPerEntry;
    if constexpr (requires(T& value) { value.bytes(); }) {
      for (const auto& [hash, value] : by_hash_) {
        sum += value->bytes();
      }
      return sum;
    }
    return sum + size() * sizeof(T);
  }

 private:
  std::unordered_multimap<std::size_t, Ref<T>> by_hash_;
};

#define BULKHEAD_TABLE(Kind, ...) , InternTable<Kind##Values>

// A style comes before what it refers to, so that one sweep frees both.
struct StylePool::Tables {
  template <typename T>
  void intern(Ref<T>& value) {
    std::get<InternTable<T>>(all).intern(value);
  }

  std::size_t style_count() const { return std::get<0>(all).size(); }

  std::tuple<InternTable<const ComputedStyle>,
             InternTable<const CustomProperties> BULKHEAD_PROPERTY_GROUPS(BULKHEAD_TABLE, )>
      all;
};

#undef BULKHEAD_TABLE

StylePool::StylePool() : tables_(std::make_unique<Tables>()), next_sweep_(kFewestStylesToSweep) {}

StylePool::~StylePool() = default;

StyleRef StylePool::intern(ComputedStyle style) {
  if (tables_->style_count() >= next_sweep_) drop_unused();
#define BULKHEAD_INTERN_GROUP(Kind, ...) tables_->intern(style.Kind##Group::values);
  BULKHEAD_PROPERTY_GROUPS(BULKHEAD_INTERN_GROUP, )
#undef BULKHEAD_INTERN_GROUP
  if (style.custom_properties) tables_->intern(style.custom_properties->inherited_);
  tables_->intern(style.custom_properties);
  StyleRef shared = make_ref<ComputedStyle>(std::move(style));
  tables_->intern(shared);
  return shared;
}

void StylePool::drop_unused() {
  std::apply([](auto&... table) { (table.drop_unused(), ...); }, tables_->all);
  next_sweep_ = std::max(kFewestStylesToSweep, 2 * tables_->style_count());
}

std::size_t StylePool::bytes() const {
  return std::apply([](const auto&... table) { return (table.bytes() + ...); }, tables_->all);
}

}  // namespace bulkhead::style
