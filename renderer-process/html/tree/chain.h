// A list threaded through items that something else owns. With one for each question that the tree builder
// asks, "the last open element that is ..." takes constant time, however deep the nesting.
#pragma once

namespace bulkhead::html {

template <typename Item>
class Chain;

// An item has one for each chain that it may be in. It leaves the chain when it is destroyed.
template <typename Item>
class ChainLink {
 public:
  explicit ChainLink(Item* item) : item_(item) {}
  ChainLink(const ChainLink&) = delete;
  ChainLink& operator=(const ChainLink&) = delete;
  ~ChainLink() { unlink(); }

  // Null at the ends of the chain.
  Item* previous() const { return previous_->item_; }
  Item* next() const { return next_->item_; }

  void move_after(ChainLink& other) {
    unlink();
    previous_ = &other;
    next_ = other.next_;
    previous_->next_ = next_->previous_ = this;
  }

 private:
  friend class Chain<Item>;

  void unlink() {
    previous_->next_ = next_;
    next_->previous_ = previous_;
  }

  Item* const item_;
  ChainLink* previous_ = this;
  ChainLink* next_ = this;
};

template <typename Item>
class Chain {
 public:
  Item* last() const { return ends_.previous(); }
  void append(ChainLink<Item>& link) { link.move_after(*ends_.previous_); }

 private:
  ChainLink<Item> ends_{nullptr};
};

}  // namespace bulkhead::html
