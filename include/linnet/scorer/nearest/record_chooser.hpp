// SPDX-License-Identifier: MIT
/// \file
/// Which records of a shortlist are worth aligning.
#pragma once

#include <linnet/table/record_lists.hpp>

namespace linnet::detail {

class record_chooser {
public:
    /// The best `count`, at most two of a class, and for each clade of the very best, the best outside it.
    /// `shortlist` is by rising id and not empty; so is the result.
    std::span<const scored_record> choose(const model& source, std::span<const scored_record> shortlist,
                                          std::size_t count, std::size_t read_length) {
        rank_two_per_class(source.records(), shortlist);
        const auto top = ranked_.begin() + static_cast<std::ptrdiff_t>(std::min(count, ranked_.size()));
        std::partial_sort(ranked_.begin(), top, ranked_.end(), [](key a, key b) { return a > b; });
        chosen_.clear();
        for (auto next = ranked_.begin(); next != top; ++next) chosen_.push_back(shortlist[place_of(*next)]);

        const taxonomy& tree = source.tree();
        const taxon_path path = tree.path(source.records().taxon(chosen_.front().record));
        std::array<key, max_lineage_depth + 1> best_parting{};  // By the number of ranks that it shares.
        for (const key next : ranked_) {
            const taxon_id taxon = source.records().taxon(shortlist[place_of(next)].record);
            std::size_t shared = 0;
            for (const taxon_id clade : path) shared += tree.contains(clade, taxon);
            best_parting[shared] = std::max(best_parting[shared], next);
        }
        for (key outside = 0; const key next : std::span(best_parting).first(path.size())) {
            if (next > outside && next < top[-1]) chosen_.push_back(shortlist[place_of(next)]);
            outside = std::max(outside, next);
        }
        add_short_records(source.records(), shortlist, read_length);
        std::sort(chosen_.begin(), chosen_.end(),
                  [](scored_record a, scored_record b) { return a.record < b.record; });
        return chosen_;
    }

private:
    /// Higher is better: the score, then how many records of its class have it, then the earlier place.
    using key = std::uint64_t;

    static key make_key(key score, key equals, std::size_t place) {
        return score << 48 | std::min<key>(equals, 0xFFFF) << 32 | (0xFFFFFFFF - place);
    }
    static std::size_t place_of(key ranked) { return 0xFFFFFFFF - (ranked & 0xFFFFFFFF); }

    void rank_two_per_class(const record_store& records, std::span<const scored_record> shortlist) {
        ranked_.clear();
        for (std::size_t first = 0, last = 0; first < shortlist.size(); first = last) {
            const taxon_id taxon = records.taxon(shortlist[first].record);
            key best = 0;
            key second = 0;
            for (; last < shortlist.size() && records.taxon(shortlist[last].record) == taxon; ++last) {
                const key next = make_key(shortlist[last].score, 0, last);
                second = std::max(second, std::min(best, next));
                best = std::max(best, next);
            }
            key equals = 0;
            for (std::size_t i = first; i < last; ++i) equals += shortlist[i].score == best >> 48;
            ranked_.push_back(make_key(best >> 48, equals, place_of(best)));
            if (second != 0) ranked_.push_back(second);
        }
    }

    /// A record that is shorter than the read cannot hold all its words. Adds the few that would lead if they
    /// were judged on their own length.
    void add_short_records(const record_store& records, std::span<const scored_record> shortlist,
                           std::size_t read_length) {
        constexpr std::size_t most_added = 3;
        const key to_beat = chosen_.front().score;
        ranked_.clear();
        for (std::size_t place = 0; place < shortlist.size(); ++place) {
            const auto [record, score] = shortlist[place];
            if (records.length(record) >= read_length) continue;
            const key stretched = score * read_length / records.length(record);
            if (stretched > to_beat && std::none_of(chosen_.begin(), chosen_.end(), [&](scored_record other) {
                    return other.record == shortlist[place].record;
                }))
                ranked_.push_back(stretched << 32 | (0xFFFFFFFF - place));
        }
        std::sort(ranked_.rbegin(), ranked_.rend());
        ranked_.resize(std::min(ranked_.size(), most_added));
        for (const key next : ranked_) chosen_.push_back(shortlist[place_of(next)]);
    }

    std::vector<key> ranked_;
    std::vector<scored_record> chosen_;
};

}  // namespace linnet::detail
