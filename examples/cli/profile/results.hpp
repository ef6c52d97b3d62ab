// SPDX-License-Identifier: MIT
/// \file
/// What a run of `linnet profile` found, and the steps that work it out and write it.
#pragma once

#include "common/engine.hpp"
#include "profile/inputs.hpp"
#include "profile/output_folder.hpp"

#include <linnet/study/count_table.hpp>
#include <linnet/study/diversity.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace linnet::cli {

/// All that is settled before the first read is classified.
struct profile_plan {
    const profile_settings& settings;
    const profile_inputs& inputs;
    engine classifier;
    std::string model_checksum;
    std::vector<std::string> primers;  ///< None, or those that the reads are cut to.
    std::vector<double> copy_numbers;  ///< None, or one for each taxon.

    const taxonomy& tree() const { return classifier.tree(); }
};

/// Reads of one sample, by what happened to them.
struct read_fates {
    std::uint64_t with_primer = 0;
    std::uint64_t merged = 0;
    std::uint64_t too_short = 0;
    std::uint64_t no_match = 0;
};

struct file_digest {
    std::uint64_t bytes = 0;
    std::string checksum;
};

struct profile_counts {
    study::count_table table;                    ///< Rows are ASVs, or else the deepest rank's.
    std::vector<read_fates> fates;               ///< By sample.
    std::map<std::string, file_digest> digests;  ///< Of the files of reads, by path.
};

inline constexpr std::size_t ordination_axes = 3;

struct ordination {
    std::vector<std::array<double, ordination_axes>> points;
    std::array<double, ordination_axes> explained{};  ///< Each eigenvalue over the sum of all.
};

struct rank_figures {
    std::vector<study::alpha_diversity> alpha;  ///< By sample.
    ordination coordinates;                     ///< Of the compared samples, as are the joins.
    std::vector<study::cluster_join> joins;
};

struct profile_figures {
    unsigned main_rank = 0;  ///< Genus, or else the deepest.
    std::vector<std::vector<std::string_view>> flags;
    std::vector<std::size_t> compared;  ///< The samples with reads; none if they are too few or too many.
    std::vector<rank_figures> ranks;
};

/// Classifies the `wanted` samples that are not finished, and saves each as it ends. If any is broken,
/// names it, does the others, and then throws.
profile_counts count_samples(const profile_plan& plan, const std::vector<std::size_t>& wanted,
                             profile_folder& folder);
/// Classifies each feature of a count table once.
profile_counts count_features(const profile_plan& plan, profile_folder& folder);

/// Classical scaling. On each axis, the point furthest from 0 is positive.
ordination principal_coordinates(const study::distance_matrix& distances);
profile_figures work_out_figures(const study::count_table& table, const taxonomy& tree);

void write_profile_tables(const profile_plan& plan, const profile_counts& counts,
                          const profile_figures& figures, profile_folder& folder);
void write_biom(io::output_file& file, const profile_plan& plan, const study::count_table& table);
void write_report(io::output_file& file, const profile_plan& plan, const profile_counts& counts,
                  const profile_figures& figures);
void write_run_record(io::output_file& file, const profile_plan& plan, const profile_counts& counts,
                      const std::set<std::string>& outputs);

}  // namespace linnet::cli
