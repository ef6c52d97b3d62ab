// SPDX-License-Identifier: MIT
/// \file
/// What an interpreter hands to the code in this folder, which the Python and R packages share.
#pragma once

#include <linnet/detail/text.hpp>
#include <linnet/io/input_file.hpp>
#include <linnet/io/sequence_letters.hpp>
#include <linnet/progress.hpp>

#include <chrono>
#include <thread>
#include <variant>
#include <vector>

namespace linnet::bindings {

/// Lets an interpreter follow long work, and end it by throwing. It is called a few times a second at most,
/// and only on its own thread. A total of 0 is unknown.
class watcher {
public:
    using listener = std::function<void(const char* stage, std::size_t done, std::size_t total)>;

    explicit watcher(listener listen) : listen_(std::move(listen)) {}

    /// The watcher must outlive it.
    progress_callback stage(const char* name) {
        return [this, name](std::size_t done, std::size_t total) {
            if (std::this_thread::get_id() != thread_ || clock::now() < due_) return;
            listen_(name, done, total);
            due_ = clock::now() + pause;
        };
    }

private:
    using clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds pause{100};

    listener listen_;
    std::thread::id thread_ = std::this_thread::get_id();
    clock::time_point due_{};
};

/// Names, and the bases, lineage or number of each.
using named_rows = std::vector<std::pair<std::string, std::string>>;

/// A file, or its like in memory. Both go through the same readers, and so meet the same rules.
using source = std::variant<std::filesystem::path, named_rows>;

/// `number` counts from 1.
inline void check_bases(std::string_view bases, std::size_t number) {
    if (io::letters::all_bases(bases)) return;
    throw error("sequence number " + std::to_string(number) + ", " + detail::in_quotes(bases) +
                ", holds a letter that is no base; give DNA or RNA alone");
}

inline const std::string& checked_cell(const std::string& text) {
    if (text.find_first_of("\t\r\n") == std::string::npos) return text;
    throw error(detail::in_quotes(text) + " holds a tab or a line break; remove it");
}

/// `name` stands for rows in messages.
inline io::input_file open_table(const source& given, const char* name, std::string heading) {
    if (const auto* path = std::get_if<std::filesystem::path>(&given)) return *path;
    std::string text = std::move(heading) + '\n';
    for (const auto& [key, value] : std::get<named_rows>(given))
        text.append(checked_cell(key)).append("\t").append(checked_cell(value)).append("\n");
    return io::input_file::from_text(name, std::move(text));
}

inline io::input_file open_sequences(const source& given) {
    if (const auto* path = std::get_if<std::filesystem::path>(&given)) return *path;
    std::string text;
    std::size_t number = 0;
    for (const auto& [header, bases] : std::get<named_rows>(given)) {
        check_bases(bases, ++number);
        if (header.find_first_of("\r\n") != std::string::npos)
            throw error(detail::in_quotes(header) + " holds a line break; remove it");
        text.append(">").append(header).append("\n").append(bases).append("\n");
    }
    return io::input_file::from_text("<sequences>", std::move(text));
}

/// The same file, which now reports the bytes that are read.
inline io::input_file watched(io::input_file file, progress_callback progress) {
    const auto inner = std::make_shared<io::input_file>(std::move(file));
    return {inner->name(), [inner, progress = std::move(progress)](char* bytes, std::size_t size) {
                progress(inner->bytes_read(), 0);
                return inner->read(bytes, size);
            }};
}

}  // namespace linnet::bindings
