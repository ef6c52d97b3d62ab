// SPDX-License-Identifier: MIT
/// \file
/// Unpacks gzip, and passes anything else through.
///
/// This finds the members itself because `gzread` ignores whatever follows a member, so it takes a file
/// for whole that is cut or damaged where the next member starts.
#pragma once

#include <linnet/io/background_input.hpp>
#include <linnet/io/inflater.hpp>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace linnet::io {

class gzip_reader {
public:
    explicit gzip_reader(input_file file) : file_(std::move(file)) {}

    std::uint64_t bytes_read() const { return file_.bytes_read(); }

    /// Fills up to `size` bytes and returns how many; 0 at the end. Throws if a gzip file is cut or
    /// damaged. Members may be concatenated, and padded with zeros.
    std::size_t read(char* bytes, std::size_t size) {
        if (buffer_.empty()) start();
        if (inflater_) return unpack({bytes, std::min<std::size_t>(size, 1U << 30)});
        if (packed_.empty()) return file_.read(bytes, size);
        const std::size_t count = std::string_view(packed_.data(), packed_.size()).copy(bytes, size);
        packed_ = packed_.subspan(count);
        return count;
    }

private:
    void start() {
        buffer_.resize(std::size_t{1} << 16);
        std::size_t end = 0;
        while (end < 2) {
            const std::size_t count = file_.read(buffer_.data() + end, buffer_.size() - end);
            if (count == 0) break;
            end += count;
        }
        packed_ = {buffer_.data(), end};
        const std::string_view magic(buffer_.data(), std::min<std::size_t>(end, 2));
        if (magic.empty() || !std::string_view("\x1f\x8b").starts_with(magic)) return;
        inflater_ =
            file_.make_inflater != nullptr ? file_.make_inflater() : std::make_unique<zlib_inflater>();
    }

    /// Waits for more of the file only when there is nothing to give.
    std::size_t unpack(const std::span<char> whole) {
        for (std::span<char> room = whole;;) {
            while (!in_member_ && !packed_.empty() && packed_[0] == '\0') packed_ = packed_.subspan(1);
            if (!in_member_ && !packed_.empty()) inflater_->start_member();
            if (in_member_ || !packed_.empty()) {
                const inflater::outcome outcome = inflater_->unpack(packed_, room);
                if (outcome == inflater::outcome::damaged) fail("damaged");
                in_member_ = outcome == inflater::outcome::goes_on;
                if (room.size() != whole.size()) return whole.size() - room.size();
            }
            if (!packed_.empty()) continue;
            packed_ = {buffer_.data(), file_.read(buffer_.data(), buffer_.size())};
            if (packed_.empty() && in_member_) fail("cut short");
            if (packed_.empty()) return 0;
        }
    }

    [[noreturn]] void fail(const std::string& fault) const {
        throw error(file_.name(), "the gzip data is " + fault + "; copy or download the file again");
    }

    input_file file_;
    std::unique_ptr<inflater> inflater_;
    std::string buffer_;
    std::span<char> packed_;  ///< What is left of that.
    bool in_member_ = false;
};

/// The same file, with any gzip unpacked.
inline input_file gunzipped(input_file file) {
    const auto through = [name = file.name()](auto reader) {
        return input_file(
            name, [reader](char* bytes, std::size_t size) { return reader->read(bytes, size); },
            [reader] { return reader->bytes_read(); });
    };
    const bool in_background = file.in_background;
    input_file plain = through(std::make_shared<gzip_reader>(std::move(file)));
    return in_background ? through(std::make_shared<background_input>(std::move(plain))) : std::move(plain);
}

}  // namespace linnet::io
