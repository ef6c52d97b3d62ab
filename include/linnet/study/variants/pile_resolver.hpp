// SPDX-License-Identifier: MIT
/// \file
/// Turns a pile of similar reads into the sequences that they came from.
#pragma once

#include <linnet/study/read_trimmer.hpp>
#include <linnet/study/variants/centre_index.hpp>
#include <linnet/study/variants/linkage.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace linnet::study::detail {

/// Holds scratch space: one per thread.
class pile_resolver {
public:
    /// A primer that errors hid in the reads shows in their consensus, and `trimmer` cuts it from that.
    explicit pile_resolver(std::optional<read_trimmer> trimmer) : trimmer_(std::move(trimmer)) {}

    /// Splits `whole` until errors explain each part, and makes each part's centre its consensus. Parts
    /// with too few reads for a variant are left out.
    std::vector<pile> resolve(pile whole, const error_profile& errors) {
        std::vector<pile> done, pending;
        pending.push_back(std::move(whole));
        while (!pending.empty()) {
            pile next = std::move(pending.back());
            pending.pop_back();
            if (copies_of(next.members) < errors.least_reads()) continue;
            if (!std::exchange(next.is_drafted, true)) draft_centre(next, errors);
            while (settle_centre(next, errors)) {
                const member_group group = linkage(next, errors).find_group();
                if (group.empty()) {
                    done.push_back(std::move(next));
                    break;
                }
                pending.push_back(split_off(next, group));
            }
        }
        return done;
    }

    /// The members, aligned to another centre. Those that do not align are left out.
    std::vector<pile_member> realigned(std::span<const pile_member> members, const std::string& centre,
                                       bool turn = false) {
        std::vector<pile_member> moved;
        moved.reserve(members.size());
        for (const pile_member& member : members) {
            const std::string& bases = member.read->bases;
            if (auto aligned = search_.align(centre, bases, member.turned != turn, bases.size() * 2 / 5))
                moved.push_back({member.read, member.turned != turn, std::move(*aligned)});
        }
        return moved;
    }

private:
    static pile split_off(pile& whole, const member_group& group) {
        pile part{whole.centre, {}};
        for (const std::uint32_t m : group) {
            part.members.push_back(std::move(whole.members[m]));
            whole.members[m].read = nullptr;
        }
        std::erase_if(whole.members, [](const pile_member& member) { return member.read == nullptr; });
        return part;
    }

    /// Returns whether the centre changed. It stays if it is within `tolerance` edits of the new one.
    bool move_centre(pile& reads, std::string centre, std::size_t tolerance = 0) {
        centre = trusted(std::move(centre));
        if (centre == reads.centre || centre.size() < min_variant_length ||
            centre.size() > max_variant_length)
            return false;
        if (const auto near =
                tolerance == 0 ? std::nullopt : search_.align(reads.centre, centre, false, tolerance);
            near && near->length() == reads.centre.size() && near->read_length() == centre.size())
            return false;
        reads.centre = std::move(centre);
        reads.members = realigned(reads.members, reads.centre);
        return true;
    }

    bool move_to_consensus(pile& reads, const error_profile& errors, double keeping_share = 0.5) {
        return move_centre(reads, consensus(reads.centre, reads.members).bases(keeping_share),
                           errors.lasting_edits(reads.centre.size()));
    }

    /// Two reads that span the gap between the others' mates fill it.
    void close_gap(pile& reads) {
        if (mates_of(reads.centre)[1].empty()) return;
        const pile_member* best = nullptr;
        std::uint64_t spanning = 0;
        for (const pile_member& member : reads.members) {
            const auto& [first, second] = member.aligned.overlaps;
            if (!mates_of(member.read->bases)[1].empty() || first.end == 0 || second.end == 0) continue;
            spanning += member.read->copies;
            if (best == nullptr) best = &member;
        }
        if (spanning >= 2) move_centre(reads, best->bases());
    }

    /// Gets near the consensus with the best few reads alone.
    void draft_centre(pile& reads, const error_profile& errors) {
        constexpr std::ptrdiff_t most_reads = 40;
        constexpr int most_rounds = 5;
        close_gap(reads);
        pile draft{
            reads.centre,
            {reads.members.begin(), reads.members.begin() + std::min(most_reads, std::ssize(reads.members))}};
        if (!draft.members.empty()) move_centre(draft, consensus(draft.centre, draft.members).extended());
        for (int round = 0; round < most_rounds && !draft.members.empty(); ++round) {
            if (!move_to_consensus(draft, errors, round < 2 ? errors.draft_share() : 0.5)) break;
        }
        if (trimmer_ && mates_of(draft.centre)[1].empty())
            draft.centre = trimmer_->trim({draft.centre}).bases;
        move_centre(reads, draft.centre, errors.lasting_edits(draft.centre.size()));
    }

    /// Returns whether enough reads are left for a variant.
    bool settle_centre(pile& reads, const error_profile& errors) {
        for (int round = 0; copies_of(reads.members) >= errors.least_reads(); ++round) {
            if (round == 2 || !move_to_consensus(reads, errors)) return true;
        }
        return false;
    }

    std::optional<read_trimmer> trimmer_;
    centre_search search_;
};

}  // namespace linnet::study::detail
