// Several lambdas as one visitor for std::visit.
#pragma once

namespace bulkhead {

template <typename... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};

template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace bulkhead
