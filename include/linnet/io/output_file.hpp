// SPDX-License-Identifier: MIT
/// \file
/// Where results go: a file that appears only when it is complete, or standard output.
#pragma once

#include <linnet/detail/atomic_file.hpp>

#include <zlib.h>

#include <deque>
#include <filesystem>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <vector>

namespace linnet::io {

/// Buffered. "-" is standard output; devices and pipes work; a name that ends in `.gz` is compressed.
/// Unless `commit` succeeds, no file is left and an earlier one is untouched.
class output_file {
public:
    explicit output_file(const std::filesystem::path& path) : file_(path) {
        if (path.extension() != ".gz") return;
        deflater_.reset(new z_stream{});
        if (deflateInit2(deflater_.get(), Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY) !=
            Z_OK)
            throw std::bad_alloc();
    }

    const std::string& name() const { return file_.name(); }

    void write(std::string_view text) {
        if (pending_.size() + text.size() > buffer_size) flush();
        if (text.size() < buffer_size) {
            pending_ += text;
            return;
        }
        for (std::size_t start = 0; start < text.size(); start += largest_write)
            pass_on(text.substr(start, largest_write), Z_NO_FLUSH);
    }

    /// Lets the reader of a pipe see what has been written so far.
    void flush() {
        pass_on(pending_, Z_NO_FLUSH);
        pending_.clear();
    }

    /// Writes the last byte, and frees the buffer and the descriptor. The file stays hidden until `commit`.
    void close() {
        flush();
        pass_on({}, Z_FINISH);
        deflater_.reset();
        pending_.shrink_to_fit();
        file_.close();
    }

    void commit() {
        close();
        file_.commit();
    }

private:
    friend class output_set;

    static constexpr std::size_t buffer_size = std::size_t{1} << 16;
    static constexpr std::size_t largest_write = std::size_t{1} << 30;  // zlib counts in 32 bits.

    struct end_deflate {
        void operator()(z_stream* stream) const {
            deflateEnd(stream);
            delete stream;
        }
    };

    void pass_on(std::string_view text, int mode) {
        if (!deflater_) return file_.write(text);
        deflater_->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text.data()));
        deflater_->avail_in = static_cast<uInt>(text.size());
        std::string packed(buffer_size, '\0');
        do {
            deflater_->next_out = reinterpret_cast<Bytef*>(packed.data());
            deflater_->avail_out = buffer_size;
            deflate(deflater_.get(), mode);
            file_.write(packed.data(), buffer_size - deflater_->avail_out);
        } while (deflater_->avail_out == 0);
    }

    linnet::detail::atomic_file file_;
    std::unique_ptr<z_stream, end_deflate> deflater_;
    std::string pending_;
};

/// The files of one run, which appear together or not at all.
class output_set {
public:
    /// The file lasts as long as the set.
    output_file& open(const std::filesystem::path& path) { return files_.emplace_back(path); }

    /// Null for an empty path.
    output_file* open_if_named(const std::string& path) { return path.empty() ? nullptr : &open(path); }

    void commit() {
        std::vector<linnet::detail::atomic_file*> closed;
        for (output_file& file : files_) {
            file.close();
            closed.push_back(&file.file_);
        }
        linnet::detail::atomic_file::commit(closed);
    }

private:
    std::deque<output_file> files_;
};

}  // namespace linnet::io
