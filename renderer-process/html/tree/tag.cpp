#include "renderer-process/html/tree/tag.h"

#include <array>
#include <cstdint>
#include <string>

namespace bulkhead::html {
namespace {

struct TagEntry {
  char name[12];
  TagSets sets;
  std::uint8_t name_length = std::char_traits<char>::length(name);
};

// In the order of Tag, which is alphabetical.
constexpr TagEntry kTags[] = {{"a", kFormatting},
                              {"address", kSpecial | kBlock},
                              {"applet", kSpecial | kEndsScope},
                              {"area", kSpecial},
                              {"article", kSpecial | kBlock},
                              {"aside", kSpecial | kBlock},
                              {"b", kFormatting | kLeavesForeign},
                              {"base", kSpecial | kHeadContent},
                              {"basefont", kSpecial | kHeadContent},
                              {"bgsound", kSpecial | kHeadContent},
                              {"big", kFormatting | kLeavesForeign},
                              {"blockquote", kSpecial | kBlock | kLeavesForeign},
                              {"body", kSpecial | kLeavesForeign},
                              {"br", kSpecial | kLeavesForeign},
                              {"button", kSpecial},
                              {"caption", kSpecial | kEndsScope | kTablePart},
                              {"center", kSpecial | kBlock | kLeavesForeign},
                              {"code", kFormatting | kLeavesForeign},
                              {"col", kSpecial | kTablePart},
                              {"colgroup", kSpecial | kTablePart},
                              {"dd", kSpecial | kImpliedEnd | kLeavesForeign},
                              {"details", kSpecial | kBlock},
                              {"dialog", kBlock},
                              {"dir", kSpecial | kBlock},
                              {"div", kSpecial | kBlock | kLeavesForeign},
                              {"dl", kSpecial | kBlock | kLeavesForeign},
                              {"dt", kSpecial | kImpliedEnd | kLeavesForeign},
                              {"em", kFormatting | kLeavesForeign},
                              {"embed", kSpecial | kLeavesForeign},
                              {"fieldset", kSpecial | kBlock},
                              {"figcaption", kSpecial | kBlock},
                              {"figure", kSpecial | kBlock},
                              {"font", kFormatting},
                              {"footer", kSpecial | kBlock},
                              {"form", kSpecial},
                              {"frame", kSpecial},
                              {"frameset", kSpecial},
                              {"h1", kSpecial | kHeading | kLeavesForeign},
                              {"h2", kSpecial | kHeading | kLeavesForeign},
                              {"h3", kSpecial | kHeading | kLeavesForeign},
                              {"h4", kSpecial | kHeading | kLeavesForeign},
                              {"h5", kSpecial | kHeading | kLeavesForeign},
                              {"h6", kSpecial | kHeading | kLeavesForeign},
                              {"head", kSpecial | kLeavesForeign},
                              {"header", kSpecial | kBlock},
                              {"hgroup", kSpecial | kBlock},
                              {"hr", kSpecial | kLeavesForeign},
                              {"html", kSpecial | kEndsScope},
                              {"i", kFormatting | kLeavesForeign},
                              {"iframe", kSpecial},
                              {"image", 0},
                              {"img", kSpecial | kLeavesForeign},
                              {"input", kSpecial},
                              {"keygen", kSpecial},
                              {"li", kSpecial | kImpliedEnd | kLeavesForeign},
                              {"link", kSpecial | kHeadContent},
                              {"listing", kSpecial | kLeavesForeign},
                              {"main", kSpecial | kBlock},
                              {"malignmark", 0},
                              {"marquee", kSpecial | kEndsScope},
                              {"math", 0},
                              {"menu", kSpecial | kBlock | kLeavesForeign},
                              {"meta", kSpecial | kHeadContent | kLeavesForeign},
                              {"mglyph", 0},
                              {"nav", kSpecial | kBlock},
                              {"nobr", kFormatting | kLeavesForeign},
                              {"noembed", kSpecial},
                              {"noframes", kSpecial | kHeadContent},
                              {"noscript", kSpecial},
                              {"object", kSpecial | kEndsScope},
                              {"ol", kSpecial | kBlock | kLeavesForeign},
                              {"optgroup", kImpliedEnd},
                              {"option", kImpliedEnd},
                              {"p", kSpecial | kImpliedEnd | kLeavesForeign},
                              {"param", kSpecial},
                              {"plaintext", kSpecial},
                              {"pre", kSpecial | kLeavesForeign},
                              {"rb", kImpliedEnd},
                              {"rp", kImpliedEnd},
                              {"rt", kImpliedEnd},
                              {"rtc", kImpliedEnd},
                              {"ruby", kLeavesForeign},
                              {"s", kFormatting | kLeavesForeign},
                              {"script", kSpecial | kHeadContent},
                              {"search", kSpecial | kBlock},
                              {"section", kSpecial | kBlock},
                              {"select", kSpecial | kEndsScope},
                              {"small", kFormatting | kLeavesForeign},
                              {"source", kSpecial},
                              {"span", kLeavesForeign},
                              {"strike", kFormatting | kLeavesForeign},
                              {"strong", kFormatting | kLeavesForeign},
                              {"style", kSpecial | kHeadContent},
                              {"sub", kLeavesForeign},
                              {"summary", kSpecial | kBlock},
                              {"sup", kLeavesForeign},
                              {"svg", 0},
                              {"table", kSpecial | kEndsScope | kLeavesForeign},
                              {"tbody", kSpecial | kTablePart},
                              {"td", kSpecial | kEndsScope | kTablePart},
                              {"template", kSpecial | kEndsScope | kHeadContent},
                              {"textarea", kSpecial},
                              {"tfoot", kSpecial | kTablePart},
                              {"th", kSpecial | kEndsScope | kTablePart},
                              {"thead", kSpecial | kTablePart},
                              {"title", kSpecial | kHeadContent},
                              {"tr", kSpecial | kTablePart},
                              {"track", kSpecial},
                              {"tt", kFormatting | kLeavesForeign},
                              {"u", kFormatting | kLeavesForeign},
                              {"ul", kSpecial | kBlock | kLeavesForeign},
                              {"var", kLeavesForeign},
                              {"wbr", kSpecial},
                              {"xmp", kSpecial},
                              {"", 0}};
static_assert(std::size(kTags) == kTagCount + 1);

// A hash table with linear probing, sparse enough that most look-ups compare one name or none.
constexpr std::size_t kTagSlotCount = 512;

constexpr std::size_t first_slot_of(std::string_view name) {
  std::size_t hash = 0;
  for (const char c : name) {
    hash = hash * 37 + static_cast<unsigned char>(c);
  }
  return hash % kTagSlotCount;
}

constexpr auto kTagSlots = [] {
  std::array<Tag, kTagSlotCount> slots{};
  slots.fill(Tag::other);
  for (std::size_t i = 0; i < kTagCount; ++i) {
    std::size_t slot = first_slot_of(kTags[i].name);
    while (slots[slot] != Tag::other) {
      slot = (slot + 1) % kTagSlotCount;
    }
    slots[slot] = static_cast<Tag>(i);
  }
  return slots;
}();

}  // namespace

Tag tag_named(std::string_view name) {
  for (std::size_t slot = first_slot_of(name);; slot = (slot + 1) % kTagSlotCount) {
    const Tag tag = kTagSlots[slot];
    if (tag == Tag::other || name_of(tag) == name) return tag;
  }
}

std::string_view name_of(Tag tag) {
  const TagEntry& entry = kTags[static_cast<std::size_t>(tag)];
  return {entry.name, entry.name_length};
}

TagSets sets_of(Tag tag) {
  return kTags[static_cast<std::size_t>(tag)].sets;
}

}  // namespace bulkhead::html
