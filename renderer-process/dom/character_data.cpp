#include "renderer-process/dom/character_data.h"

#include <utility>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/mutation_observer.h"

namespace bulkhead::dom {

CharacterData::CharacterData(Type type, Document& document, std::string data)
    : Node(type, &document), data_(std::move(data)) {
  report_allocation(data_.size());
}

void CharacterData::set_data(std::string data) {
  if (data.size() > data_.size()) report_allocation(data.size() - data_.size());
  const std::string old_data = std::exchange(data_, std::move(data));
  record_text_mutation(*this, old_data);
  if (DocumentObserver* observer = document().observer()) observer->text_changed(*this, old_data);
}

}  // namespace bulkhead::dom
