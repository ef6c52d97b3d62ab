// SPDX-License-Identifier: MIT
/// \file
/// ISA-L unpacks FASTQ over twice as fast as zlib.
#pragma once

#include <linnet/io/inflater.hpp>

#include <isa-l/igzip_lib.h>

#include <cstdint>

namespace linnet::cli {

class isal_inflater : public io::inflater {
public:
    void start_member() override {
        isal_inflate_init(&state_);
        isal_gzip_header_init(&header_);
        in_header_ = true;
    }

    outcome unpack(std::span<char>& packed, std::span<char>& room) override {
        state_.next_in = reinterpret_cast<std::uint8_t*>(packed.data());
        state_.avail_in = static_cast<std::uint32_t>(packed.size());
        state_.next_out = reinterpret_cast<std::uint8_t*>(room.data());
        state_.avail_out = static_cast<std::uint32_t>(room.size());
        // isal_inflate could read the header too, but forgets its flags if it comes in two parts.
        int status = in_header_ ? isal_read_gzip_header(&state_, &header_) : ISAL_DECOMP_OK;
        in_header_ = status == ISAL_END_INPUT;
        if (status == ISAL_DECOMP_OK) {
            state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
            status = isal_inflate(&state_);
        }
        packed = packed.last(state_.avail_in);
        room = room.last(state_.avail_out);
        if (status < 0) return outcome::damaged;
        return state_.block_state == ISAL_BLOCK_FINISH ? outcome::member_ended : outcome::goes_on;
    }

private:
    inflate_state state_{};
    isal_gzip_header header_{};
    bool in_header_ = true;
};

}  // namespace linnet::cli
