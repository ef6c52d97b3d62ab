// SPDX-License-Identifier: MIT
/// \file
/// The reads that the calibration learns from, simulated from the reference's own records. Their mix is
/// what the stated probabilities assume about real reads; docs/methods.md spells it out.
#pragma once

#include <linnet/detail/seeded_random.hpp>
#include <linnet/model/model.hpp>

namespace linnet::detail {

struct simulated_read {
    std::string bases;
    taxon_id truth = root_taxon;  ///< The root for DNA that is off target.
    record_range left_out;
};

class read_simulator {
public:
    /// `source` must outlive this.
    explicit read_simulator(const model& source) : model_(source) {
        const taxonomy& tree = source.tree();
        const unsigned genus =
            tree.find_rank("genus").value_or(static_cast<unsigned>(tree.ranks().size()) - 1);
        double alone_in_class = 0;

        for (class_id c = 0; c < source.classes().size(); ++c) {
            alone_in_class += source.classes().record_count(c) == 1;
            const taxon_id clade = tree.cut_at(source.classes().taxon(c), genus);
            if (clade != root_taxon && (genera_.empty() || genera_.back() != clade)) genera_.push_back(clade);
        }
        // A record that is alone in its class has no right answer once it is left out. Where most are,
        // more reads keep their record, or no name of that rank would ever be learnt.
        const double records = source.records().size();
        kept_share_ = std::max(0.15, 1 - 0.6 * records / std::max(alone_in_class, 1.0));
    }

    /// The record that the read is cut from, unless it is one of the few of a left-out clade.
    record_id usual_source(std::size_t number) const {
        return static_cast<record_id>(number * std::uint64_t{2654435761} % model_.records().size());
    }

    /// Depends on `number` and on the records in the model's order.
    simulated_read operator()(std::size_t number) const {
        seeded_random random(number);
        const record_store& records = model_.records();
        record_id record = usual_source(number);
        if (random.chance(0.03)) return {off_target(records.bases(record), random), root_taxon, {}};

        record_range left_out{record, record + 1};
        if (!genera_.empty() && random.chance(0.02)) {
            taxon_id clade = genera_[random.below(genera_.size())];
            record = model_.records_of(clade).first +
                     static_cast<record_id>(random.below(model_.records_of(clade).size()));
            while (model_.tree().depth(clade) > 2 && random.chance(0.2)) clade = model_.tree().parent(clade);
            left_out = model_.records_of(clade);
        } else if (random.chance(kept_share_)) {
            left_out = {};
        }
        const std::string clean = amplicon(records.bases(record), random);
        const double rate = error_rate(random);
        if (clean.size() < 900 && random.chance(0.15))
            return {mates(clean, rate, random), records.taxon(record), left_out};
        std::string bases = with_errors(clean, rate, random);
        if (random.chance(0.05)) {
            // An adapter, or a read that runs past the region that the reference covers.
            const double longest =
                clean.size() == records.length(record) ? 2.0 * records.length(record) + 10 : 40;
            const std::string flank =
                random_bases(static_cast<std::size_t>(random.between(10, longest)), random);
            bases.insert(random.chance(0.5) ? 0 : bases.size(), flank);
        }
        return {std::move(bases), records.taxon(record), left_out};
    }

private:
    /// Random DNA with a conserved stretch, as another gene may have.
    static std::string off_target(const std::string& whole, seeded_random& random) {
        const std::string stub = window(whole, 20 + random.below(60), random);
        const std::string altered = with_errors(stub, 0.2 * random.uniform(), random);
        std::string bases = random_bases(static_cast<std::size_t>(random.between(100, 600)), random);
        return bases.insert(random.chance(0.6) ? 0 : random.below(bases.size()), altered);
    }

    static std::string amplicon(const std::string& whole, seeded_random& random) {
        if (random.chance(whole.size() < 600 ? 0.6 : 0.25)) return window(whole, 5000, random);
        return window(whole,
                      static_cast<std::size_t>(random.chance(0.75) ? random.between(140, 480)
                                                                   : random.between(50, 1500)),
                      random);
    }

    /// Both ends of an amplicon, joined by N. They may overlap wholly, or not at all.
    static std::string mates(const std::string& clean, double rate, seeded_random& random) {
        const std::size_t length = std::min(clean.size(), 150 + random.below(151));
        const std::string first = with_errors(clean.substr(0, length), rate, random);
        return first + 'N' + with_errors(clean.substr(clean.size() - length), rate, random);
    }

    static double error_rate(seeded_random& random) {
        const double kind = random.uniform();
        return kind < 0.75 ? 0 : kind < 0.93 ? random.between(0.001, 0.015) : random.between(0.015, 0.12);
    }

    static std::string window(const std::string& whole, std::size_t length, seeded_random& random) {
        return length >= whole.size() ? whole : whole.substr(random.below(whole.size() - length + 1), length);
    }

    static std::string random_bases(std::size_t length, seeded_random& random) {
        const double gc_share = 0.3 + 0.4 * random.uniform();
        std::string letters(length, 'A');
        for (char& letter : letters) {
            const char* pair = random.chance(gc_share) ? "GC" : "AT";
            letter = pair[random.below(2)];
        }
        return letters;
    }

    /// Half of the reads have only substitutions; in the others, half of the errors are gaps.
    static std::string with_errors(const std::string& clean, double rate, seeded_random& random) {
        if (rate == 0) return clean;
        const double gap_share = random.chance(0.5) ? 0 : 0.5;
        std::string noisy;
        for (const char letter : clean) {
            if (!random.chance(rate)) {
                noisy += letter;
            } else if (!random.chance(gap_share)) {
                noisy += "ACGT"[(base_code(letter) + 1 + random.below(3)) % 4];
            } else if (random.chance(0.5)) {
                noisy.append(1, letter).append(1, "ACGT"[random.below(4)]);
            }
        }
        return noisy;
    }

    const model& model_;
    std::vector<taxon_id> genera_;
    double kept_share_ = 0;
};

}  // namespace linnet::detail
