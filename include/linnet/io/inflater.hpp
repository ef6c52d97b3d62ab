// SPDX-License-Identifier: MIT
/// \file
/// Unpacks one gzip member after another. zlib does it, unless a program brings something faster.
#pragma once

#include <zlib.h>

#include <new>
#include <span>

namespace linnet::io {

class inflater {
public:
    enum class outcome { goes_on, member_ended, damaged };

    inflater() = default;
    inflater(const inflater&) = delete;
    inflater& operator=(const inflater&) = delete;
    virtual ~inflater() = default;

    /// Comes before each member.
    virtual void start_member() = 0;
    /// Unpacks until either span is used up, and moves the start of each on. Both are below 2 GB.
    virtual outcome unpack(std::span<char>& packed, std::span<char>& room) = 0;
};

class zlib_inflater : public inflater {
public:
    zlib_inflater() {
        if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
    }
    ~zlib_inflater() override { inflateEnd(&stream_); }

    void start_member() override { inflateReset(&stream_); }

    outcome unpack(std::span<char>& packed, std::span<char>& room) override {
        stream_.next_in = reinterpret_cast<Bytef*>(packed.data());
        stream_.avail_in = static_cast<uInt>(packed.size());
        stream_.next_out = reinterpret_cast<Bytef*>(room.data());
        stream_.avail_out = static_cast<uInt>(room.size());
        const int status = inflate(&stream_, Z_NO_FLUSH);
        packed = packed.last(stream_.avail_in);
        room = room.last(stream_.avail_out);
        if (status == Z_MEM_ERROR) throw std::bad_alloc();
        if (status == Z_STREAM_END) return outcome::member_ended;
        return status == Z_OK || status == Z_BUF_ERROR ? outcome::goes_on : outcome::damaged;
    }

private:
    z_stream stream_{};
};

}  // namespace linnet::io
