// SPDX-License-Identifier: MIT
/// \file
/// One-byte lower bounds on how far each class falls short of a word's best class.
///
/// A common word has a row of cells, one per class. For a rare word, the cell of a class that lacks it is
/// the word's own part plus the class's own part, so only the classes that hold it are stored.
#pragma once

#include <linnet/scorer/class_sizes.hpp>
#include <linnet/scorer/terms.hpp>
#include <linnet/table/word_lists.hpp>

#include <functional>

namespace linnet::detail {

class trial_table {
public:
    static constexpr std::size_t tile_classes = 128;
    static constexpr std::size_t row_budget_bytes = std::size_t{128} << 20;
    static constexpr std::uint32_t no_row = ~std::uint32_t{0};

    struct word_cells {
        std::uint32_t row = no_row;
        std::uint16_t absent = 0;  ///< Added to the class's part. 0 for a word with a row.
        std::uint16_t slack = 1;   ///< No true shortfall is more than this above its cell.
    };

    template <class Terms>
    trial_table(section_store& store, const word_lists& lists, Terms)
        : stride_(round_up(lists.owners().size(), tile_classes)) {
        const std::string name = std::string(Terms::name) + ".cells";
        if (!store.has(name + ".words")) write<Terms>(store, name, lists);
        words_ = store.get<word_cells>(name + ".words", lists.size());
        class_cells_ = store.get<std::uint8_t>(name + ".classes", stride_);
        entry_cells_ = store.get<std::uint8_t>(name + ".entries", lists.entries());
        rows_ = store.get<std::uint8_t>(name + ".rows");
    }

    std::size_t tiles() const { return stride_ / tile_classes; }
    const word_cells& operator[](list_id list) const { return words_[list]; }
    /// The word's row, or else the classes' parts.
    const std::uint8_t* row(const word_cells& word) const {
        return word.row == no_row ? class_cells_.data() : rows_.data() + word.row * stride_;
    }
    const std::uint8_t* entry_cells(const word_lists::header& list) const {
        return entry_cells_.data() + list.first;
    }

private:
    /// Lists longer than this get a row.
    std::uint32_t row_threshold(const word_lists& lists) const {
        std::vector<std::uint32_t> sizes;
        for (list_id list = 0; list < lists.size(); ++list) {
            if (lists[list].directory != word_lists::no_directory) sizes.push_back(lists[list].size);
        }
        if (sizes.empty()) return no_row;
        std::sort(sizes.begin(), sizes.end(), std::greater<>());
        const std::size_t allowed = row_budget_bytes / stride_;
        return sizes.size() > allowed ? sizes[allowed] : sizes.back() - 1;
    }

    template <class Terms>
    void write(section_store& store, const std::string& name, const word_lists& lists) const {
        const class_sizes sizes(lists.owners());
        const std::uint32_t records = lists.owners().total_records();
        std::vector<typename Terms::part> parts;
        for (const std::uint32_t size : sizes.distinct) parts.push_back(Terms::class_part(size));

        double widest = 0;
        for (const std::uint32_t holders : {0U, records}) {
            const auto word = Terms::word_part(holders, records);
            widest = std::max<double>(widest, Terms::term(word, parts.back(), sizes.distinct.back()) -
                                                  Terms::term(word, parts.back(), 0));
        }
        const double cells_per_nat = 254.5 / widest;
        const auto cell = [&](double shortfall) {
            return static_cast<std::uint8_t>(std::clamp(shortfall * cells_per_nat, 0.0, 255.0));
        };
        const auto size_cost = [&](std::uint32_t size) {
            return std::log((size + 1.0) / (sizes.distinct.front() + 1.0));
        };

        line_vector<std::uint8_t> class_cells(stride_, 255);
        for (class_id c = 0; c < sizes.index_of.size(); ++c)
            class_cells[c] = cell(size_cost(lists.owners().record_count(c)));

        const std::uint32_t threshold = row_threshold(lists);
        std::vector<word_cells> words(lists.size());
        std::uint32_t row_count = 0;
        for (list_id list = 0; list < lists.size(); ++list) {
            if (lists[list].size > threshold) words[list].row = row_count++;
        }
        line_vector<std::uint8_t> rows(row_count * stride_, 255);
        std::vector<std::uint8_t> entry_cells(lists.entries());
        std::vector<double> terms;
        std::vector<std::uint8_t> absent_cells(parts.size());
        for (list_id list = 0; list < lists.size(); ++list) {
            const auto word = Terms::word_part(lists[list].holders, records);
            const auto owners = lists.classes(list);
            const auto counts = lists.counts(list);
            const double best_absent = Terms::term(word, parts.front(), 0);
            const double only_record = Terms::term(word, parts.front(), 1);
            double best = best_absent;
            terms.resize(owners.size());
            for (std::size_t i = 0; i < owners.size(); ++i) {
                const std::uint32_t size = sizes.index_of[owners[i]];
                terms[i] =
                    size == 0 && counts[i] == 1 ? only_record : Terms::term(word, parts[size], counts[i]);
                best = std::max(best, terms[i]);
            }
            std::uint8_t* cells = entry_cells.data() + lists[list].first;
            for (std::size_t i = 0; i < owners.size(); ++i) cells[i] = cell(best - terms[i]);
            if (words[list].row == no_row) {
                const double unsplit =
                    best_absent - Terms::term(word, parts.back(), 0) - size_cost(sizes.distinct.back());
                words[list].absent = cell(best - best_absent);
                words[list].slack = static_cast<std::uint16_t>(std::ceil(1.999 + unsplit * cells_per_nat));
                continue;
            }
            std::uint8_t* out = &rows[words[list].row * stride_];
            for (std::size_t size = 0; size < parts.size(); ++size)
                absent_cells[size] = cell(best - Terms::term(word, parts[size], 0));
            std::transform(sizes.index_of.begin(), sizes.index_of.end(), out,
                           [from = absent_cells.data()](std::uint32_t size) { return from[size]; });
            for (std::size_t i = 0; i < owners.size(); ++i) out[owners[i]] = cells[i];
        }
        store.put(name + ".words", std::move(words));
        store.put(name + ".classes", std::move(class_cells));
        store.put(name + ".entries", std::move(entry_cells));
        store.put(name + ".rows", std::move(rows));
    }

    std::size_t stride_;
    std::span<const word_cells> words_;
    std::span<const std::uint8_t> class_cells_;
    std::span<const std::uint8_t> entry_cells_;
    std::span<const std::uint8_t> rows_;
};

}  // namespace linnet::detail
