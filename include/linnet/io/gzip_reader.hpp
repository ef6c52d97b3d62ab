// SPDX-License-Identifier: MIT
/// \file
/// Unpacks gzip, and passes anything else through.
///
/// This drives `inflate` itself because `gzread` ignores whatever follows a member, so it takes a file
/// for whole that is cut or damaged where the next member starts.
#pragma once

#include <linnet/io/input_file.hpp>

#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <utility>

namespace linnet::io {

class gzip_reader {
public:
    explicit gzip_reader(input_file file) : file_(std::move(file)) {}

    const input_file& file() const { return file_; }

    /// Fills up to `size` bytes and returns how many; 0 at the end. Throws if a gzip file is cut or
    /// damaged. Members may be concatenated, and padded with zeros.
    std::size_t read(char* bytes, std::size_t size) {
        if (packed_.empty()) start();
        if (inflater_) return unpack(bytes, size);
        if (next_ == end_) return file_.read(bytes, size);
        const std::size_t count = std::min(size, end_ - next_);
        std::memcpy(bytes, packed_.data() + next_, count);
        next_ += count;
        return count;
    }

private:
    struct end_inflate {
        void operator()(z_stream* stream) const {
            inflateEnd(stream);
            delete stream;
        }
    };

    void start() {
        packed_.resize(std::size_t{1} << 16);
        while (end_ < 2) {
            const std::size_t count = file_.read(packed_.data() + end_, packed_.size() - end_);
            if (count == 0) break;
            end_ += count;
        }
        const std::string_view magic(packed_.data(), std::min<std::size_t>(end_, 2));
        if (magic.empty() || !std::string_view("\x1f\x8b").starts_with(magic)) return;
        inflater_.reset(new z_stream{});
        if (inflateInit2(inflater_.get(), MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
    }

    std::size_t unpack(char* bytes, std::size_t size) {
        z_stream& stream = *inflater_;
        const auto room = static_cast<uInt>(std::min<std::size_t>(size, 1U << 30));
        stream.next_out = reinterpret_cast<Bytef*>(bytes);
        stream.avail_out = room;
        while (stream.avail_out == room) {
            if (next_ == end_) {
                next_ = 0;
                end_ = file_.read(packed_.data(), packed_.size());
            }
            if (!in_member_) {
                if (end_ == 0) return 0;
                while (next_ < end_ && packed_[next_] == '\0') ++next_;
                if (next_ == end_) continue;
                inflateReset(&stream);
            }
            stream.next_in = reinterpret_cast<Bytef*>(packed_.data() + next_);
            stream.avail_in = static_cast<uInt>(end_ - next_);
            const int status = inflate(&stream, Z_NO_FLUSH);
            next_ = end_ - stream.avail_in;
            in_member_ = status != Z_STREAM_END;
            if (status == Z_MEM_ERROR) throw std::bad_alloc();
            if (status != Z_OK && status != Z_STREAM_END) {
                const std::string fault = status == Z_BUF_ERROR ? "cut short" : "damaged";
                throw error(file_.name(), "the gzip data is " + fault + "; copy or download the file again");
            }
        }
        return room - stream.avail_out;
    }

    input_file file_;
    std::unique_ptr<z_stream, end_inflate> inflater_;
    std::string packed_;
    std::size_t next_ = 0;
    std::size_t end_ = 0;
    bool in_member_ = false;
};

}  // namespace linnet::io
