// SPDX-License-Identifier: MIT
/// \file
/// Where the readers get their bytes: a file, standard input, memory, or a source of the caller's own.
#pragma once

#include <linnet/detail/file_descriptor.hpp>
#include <linnet/error.hpp>

#include <fcntl.h>
#include <sys/stat.h>

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>

namespace linnet::io {

/// Read once, from start to end. Every reader takes one, and a path converts to one.
class input_file {
public:
    /// Fills up to `size` bytes and returns how many; 0 at the end. Throws on failure.
    using source = std::function<std::size_t(char* bytes, std::size_t size)>;

    input_file(std::string name, source read) : name_(std::move(name)), read_(std::move(read)) {}

    /// "-" is standard input. Throws if the file cannot be opened.
    template <std::convertible_to<std::filesystem::path> Path>
    input_file(const Path& path) : name_(std::filesystem::path(path).string()) {
        open();
    }

    static input_file from_text(std::string name, std::string text) {
        return {std::move(name),
                [text = std::move(text), done = std::size_t{0}](char* bytes, std::size_t size) mutable {
                    const std::size_t copied = text.copy(bytes, size, done);
                    done += copied;
                    return copied;
                }};
    }

    /// For messages.
    const std::string& name() const { return name_; }
    std::uint64_t bytes_read() const { return bytes_read_; }

    std::size_t read(char* bytes, std::size_t size) {
        if (ended_) return 0;  // A terminal would wait again.
        const std::size_t count = read_(bytes, size);
        bytes_read_ += count;
        ended_ = count == 0;
        return count;
    }

private:
    void open() {
        if (name_.empty()) throw error("an input path is empty; give a file name");
        const bool standard = name_ == "-";
        if (standard) name_ = "standard input";
        const auto file = std::make_shared<linnet::detail::file_descriptor>(
            standard ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                     : ::open(name_.c_str(), O_RDONLY | O_CLOEXEC));
        struct stat status {};
        if (!*file || ::fstat(file->get(), &status) != 0)
            throw error(name_, "cannot open: " + linnet::detail::system_message() + "; check the path");
        if (S_ISDIR(status.st_mode)) throw error(name_, "this is a folder; name a file in it");

        read_ = [file, name = name_](char* bytes, std::size_t size) {
            for (;;) {
                const auto count = ::read(file->get(), bytes, size);
                if (count >= 0) return static_cast<std::size_t>(count);
                if (errno != EINTR) throw error(name, "cannot read: " + linnet::detail::system_message());
            }
        };
    }

    std::string name_;
    source read_;

    std::uint64_t bytes_read_ = 0;
    bool ended_ = false;
};

}  // namespace linnet::io
