// SPDX-License-Identifier: MIT
/// \file
/// A value that is made when a thread first asks for it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace linnet::detail {

/// Copies share the value. Once it is made, asking takes no lock.
template <class T>
class lazy {
public:
    /// Makes it from `arguments`, unless it is there. If that throws, the next call tries again.
    template <class... Argument>
    const T& get(const Argument&... arguments) const {
        if (!state_->made.load(std::memory_order_acquire)) {
            const std::lock_guard lock(state_->making);
            if (!state_->value) state_->value = std::shared_ptr<const T>(new T(arguments...));
            state_->made.store(true, std::memory_order_release);
        }
        return *state_->value;
    }

private:
    struct state {
        std::atomic<bool> made{false};
        std::mutex making;
        std::shared_ptr<const T> value;
    };

    std::shared_ptr<state> state_ = std::make_shared<state>();
};

}  // namespace linnet::detail
