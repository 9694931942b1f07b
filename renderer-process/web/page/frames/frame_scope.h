// The global of a frame: a Window, or the host of a script file. It is what the browser's ui thread talks to.
#pragma once

#include <optional>

#include "renderer-process/web/services/network/network_scope.h"

namespace bulkhead::web {

class FrameScope : public NetworkScope {
 public:
  virtual void start(const msg::DocumentContent& content) = 0;

  // The shell's tasks do not keep the page busy, and still run when a script file's program has ended.
  loop::TaskGroup& shell_tasks() { return shell_tasks_; }

  void shut_down() override {
    shell_tasks_.close();
    NetworkScope::shut_down();
  }

  bool has_loaded() const { return has_loaded_; }

  virtual void announce_load(std::optional<Error> error) {
    mark_as_loaded();
    environment().send(msg::DocumentLoaded{environment().document, std::move(error)});
  }

 protected:
  using NetworkScope::NetworkScope;

  void mark_as_loaded() { has_loaded_ = true; }

 private:
  loop::TaskGroup shell_tasks_{tasks().loop(), tasks().owner(), std::make_shared<loop::Activity>()};
  bool has_loaded_ = false;
};

}  // namespace bulkhead::web
