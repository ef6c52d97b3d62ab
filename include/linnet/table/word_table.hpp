// SPDX-License-Identifier: MIT
/// \file
/// What a word-prior table must do, and which of the shipped ones suits an encoder.
#pragma once

#include <linnet/table/direct_table.hpp>
#include <linnet/table/hashed_table.hpp>

#include <concepts>
#include <type_traits>

namespace linnet {

/// Says which classes and records hold a word. Its constructor finds its sections in the model, or counts
/// the model's records and adds them. `find` replaces `found` with each word's list, in order; a word
/// that no record holds has the `empty_list`. Threads share one table.
template <class T, class Encoder>
concept word_table = std::constructible_from<T, model&, const Encoder&> &&
    requires(const T& table, std::span<const typename Encoder::word> words, std::vector<list_id>& found) {
    table.find(words, found);
    { table.lists() } -> std::convertible_to<const word_lists&>;
};

template <word_encoder Encoder>
using default_table =
    std::conditional_t<(Encoder::length <= 8), direct_table<Encoder>, hashed_table<Encoder>>;

static_assert(word_table<direct_table<kmer_encoder<8>>, kmer_encoder<8>>);
static_assert(word_table<hashed_table<kmer_encoder<32>>, kmer_encoder<32>>);

}  // namespace linnet
