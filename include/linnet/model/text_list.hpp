// SPDX-License-Identifier: MIT
/// \file
/// A list of strings as two sections: their characters, and where each ends.
#pragma once

#include <linnet/model/section_store.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace linnet::detail {

class text_list {
public:
    /// `text_at(i)` gives the i-th of `count` strings.
    template <class TextAt>
    static void write(section_store& store, const std::string& name, std::size_t count,
                      const TextAt& text_at) {
        std::vector<char> text;
        std::vector<std::uint64_t> ends;
        for (std::size_t i = 0; i < count; ++i) {
            const std::string_view next = text_at(i);
            text.insert(text.end(), next.begin(), next.end());
            ends.push_back(text.size());
        }
        store.put(name + ".text", std::move(text));
        store.put(name + ".ends", std::move(ends));
    }

    text_list(const section_store& store, const std::string& name)
        : text_(store.get<char>(name + ".text")), ends_(store.get<std::uint64_t>(name + ".ends")) {
        section_store::expect(
            std::is_sorted(ends_.begin(), ends_.end()) && (ends_.empty() || ends_.back() == text_.size()),
            name);
    }

    std::size_t size() const { return ends_.size(); }
    std::string_view operator[](std::size_t i) const {
        const std::size_t start = i == 0 ? 0 : ends_[i - 1];
        return {text_.data() + start, ends_[i] - start};
    }

private:
    std::span<const char> text_;
    std::span<const std::uint64_t> ends_;
};

}  // namespace linnet::detail
