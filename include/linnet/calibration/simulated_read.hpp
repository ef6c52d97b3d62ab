// SPDX-License-Identifier: MIT
/// \file
/// The reads that the calibration learns from, simulated from the reference's own records. Their mix is
/// what the stated probabilities assume about real reads; docs/methods.md spells it out.
#pragma once

#include <linnet/calibration/seeded_random.hpp>
#include <linnet/model/model.hpp>
#include <linnet/neighbours/neighbour_finder.hpp>

namespace linnet::detail {

struct simulated_read {
    std::string bases;
    taxon_id truth = root_taxon;  ///< The root for DNA that is off target.
    record_range left_out;

    /// Depends on `number` and on the records in the model's order.
    simulated_read(const model& source, std::size_t number) {
        seeded_random random(number);
        const record_store& records = source.records();
        const auto record = static_cast<record_id>(number * std::uint64_t{2654435761} % records.size());
        const std::string whole = records.bases(record);
        if (random.chance(0.03)) {
            // Other genes can share a conserved stretch with this one.
            const std::string stub = window(whole, 20 + random.below(60), random);
            bases = random_bases(static_cast<std::size_t>(random.between(100, 600)), random);
            bases.insert(random.chance(0.6) ? 0 : random.below(bases.size()),
                         with_errors(stub, 0.2 * random.uniform(), random));
            return;
        }
        truth = records.taxon(record);
        const double kind = random.uniform();
        if (kind < 0.12) {
            left_out = {};
        } else if (kind < 1 - 0.04) {
            left_out = {record, record + 1};
        } else {
            taxon_id clade = truth;
            while (source.tree().depth(clade) > 2 && random.chance(0.3)) clade = source.tree().parent(clade);
            left_out = source.records_of(clade);
        }
        bases =
            with_errors(window(whole, read_length(whole.size(), random), random), error_rate(random), random);
        if (random.chance(0.05)) {
            // Adapters, or a read that runs past the region that the reference covers.
            const std::string flank = random_bases(
                static_cast<std::size_t>(random.between(10, 2.0 * static_cast<double>(bases.size()) + 10)),
                random);
            bases.insert(random.chance(0.5) ? 0 : bases.size(), flank, 0,
                         bases.size() >= whole.size() * 9 / 10 ? flank.size() : 40);
        }
    }

private:
    static std::size_t read_length(std::size_t record_length, seeded_random& random) {
        if (random.chance(record_length < 600 ? 0.6 : 0.25))
            return std::min<std::size_t>(record_length, 5000);
        return static_cast<std::size_t>(random.chance(0.75) ? random.between(140, 480)
                                                            : random.between(50, 1500));
    }

    static double error_rate(seeded_random& random) {
        const double kind = random.uniform();
        return kind < 0.65 ? 0 : kind < 1 - 0.08 ? random.between(0.001, 0.015) : random.between(0.015, 0.12);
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
};

}  // namespace linnet::detail
