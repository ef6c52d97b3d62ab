// SPDX-License-Identifier: MIT
/// \file
/// Reads an input on a thread of its own, a few blocks ahead, so that unpacking overlaps parsing.
#pragma once

#include <linnet/io/input_file.hpp>

#include <array>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <string_view>
#include <thread>

namespace linnet::io {

/// Its destructor waits for the block that is being read, so it is not for a pipe.
class background_input {
public:
    explicit background_input(input_file file) : file_(std::move(file)), thread_([this] { fill(); }) {}
    background_input(const background_input&) = delete;
    background_input& operator=(const background_input&) = delete;

    ~background_input() {
        update([&] { is_closed_ = true; });
        thread_.join();
    }

    /// As `input_file::read`. A failure is thrown after all the bytes before it have been given.
    std::size_t read(char* bytes, std::size_t size) {
        {
            std::unique_lock lock(mutex_);
            changed_.wait(lock, [&] { return emptied_ < filled_; });
        }
        const block& next = blocks_[emptied_ % blocks_.size()];
        if (next.failure) std::rethrow_exception(next.failure);
        position_ = next.position;
        const std::size_t count = std::string_view(next.bytes.data(), next.size).copy(bytes, size, taken_);
        if ((taken_ += count) == next.size && next.size != 0) {
            taken_ = 0;
            update([&] { ++emptied_; });
        }
        return count;
    }

    std::uint64_t bytes_read() const { return position_; }

private:
    struct block {
        std::string bytes = std::string(std::size_t{1} << 17, '\0');
        std::size_t size = 0;  ///< 0 at the end, and for a failure.
        std::uint64_t position = 0;
        std::exception_ptr failure;
    };

    template <class Change>
    void update(const Change& change) {
        const std::lock_guard lock(mutex_);
        change();
        changed_.notify_all();
    }

    void fill() {
        for (bool more = true; more; update([&] { ++filled_; })) {
            {
                std::unique_lock lock(mutex_);
                changed_.wait(lock, [&] { return is_closed_ || filled_ < emptied_ + blocks_.size(); });
                if (is_closed_) return;
            }
            block& next = blocks_[filled_ % blocks_.size()];
            try {
                next.size = file_.read(next.bytes.data(), next.bytes.size());
                next.position = file_.bytes_read();
                more = next.size != 0;
            } catch (...) {
                next.failure = std::current_exception();
                more = false;
            }
        }
    }

    input_file file_;
    std::array<block, 4> blocks_;
    std::size_t taken_ = 0;  ///< Of the oldest block.
    std::uint64_t position_ = 0;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t filled_ = 0;
    std::size_t emptied_ = 0;
    bool is_closed_ = false;
    std::thread thread_;
};

}  // namespace linnet::io
