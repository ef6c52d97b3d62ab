// SPDX-License-Identifier: MIT
/// \file
/// Words the report's Methods from what was done.
#include "profile/report_text.hpp"

#include "common/console.hpp"
#include "common/training.hpp"

#include <linnet/model/model.hpp>
#include <linnet/version.hpp>

#include <filesystem>
#include <set>

namespace linnet::cli {
namespace {

std::string name_without_folder(const std::string& path) {
    return std::filesystem::path(path).filename();
}

/// Empty if the model does not record it.
std::string reference_file_name(const profile_plan& plan) {
    for (const auto& [key, value] : plan.classifier.model().notes()) {
        if (key == "reference") return name_without_folder(value);
    }
    return name_without_folder(plan.settings.source.reference.path);
}

std::string about_reads(const profile_plan& plan, const profile_counts& counts) {
    std::uint64_t reads = 0, with_primer = 0, merged = 0, in_variants = 0, chimeric = 0;
    for (std::size_t s = 0; s < counts.fates.size(); ++s) {
        reads += counts.table.columns[s].total();
        with_primer += counts.fates[s].with_primer;
        merged += counts.fates[s].merged;
        in_variants += counts.fates[s].in_variants;
        chimeric += counts.fates[s].chimeric;
    }
    const auto share = [&](std::uint64_t part) {
        if (part != 0 && part < reads / 1000) return std::string("under 0.1%");
        return percent(static_cast<double>(part), static_cast<double>(reads));
    };
    std::string text =
        "We analysed " + counted(reads, "read") + " from " + counted(counts.fates.size(), "sample");
    if (plan.inputs.has_counts)
        text += ", given as " + counted(plan.inputs.feature_bases.size(), "sequence") + " with counts,";
    text += " with linnet " + std::string(version) + ". ";
    if (plan.settings.no_trim) {
        text += "Nothing was trimmed. ";
    } else {
        if (!plan.inputs.has_counts) text += "Adapters and poor tails were cut. ";
        const std::string which = plan.primers.empty() ? "" : " (" + joined(plan.primers) + ")";
        text += with_primer == 0 ? "No primers" + which + " were found. "
                                 : "Primers" + which + " were cut from " + share(with_primer) + " of reads. ";
    }
    if (merged > 0)
        text += "A pair counts as one read, and " + share(merged) + " were merged where the mates overlap. ";
    if (plan.inputs.has_counts) return text + "Each sequence was classified once. ";
    if (!counts.by_variant) return text + "Each read was classified alone. ";
    return text + "Reads were corrected, sample by sample, into " +
           counted(counts.variants.size(), "sequence variant") + " that hold " + share(in_variants) +
           " of them, and each variant was classified once. Chimeras (" + share(chimeric) +
           ") were counted at their parents' common ancestor, and other reads were classified alone. ";
}

std::string about_method(const profile_plan& plan) {
    const method_settings& method = plan.settings.method;
    std::vector<std::string> options;
    for (const auto& [name, value] : settled_options(method)) {
        if (name != "method") options.push_back(joined(std::vector{name, value}, " "));
    }
    if (!method.prior_file().empty()) {
        options.push_back("with the prior in " + name_without_folder(method.prior_file()));
    } else if (plan.classifier.prior()) {
        options.emplace_back(method.prior == "reference" ? "with the reference's fixed prior"
                                                         : "with its prior estimated from the run");
    }
    const std::string source = method.name == "wang" ? "the naive Bayesian method of Wang et al. (2007)"
                                                     : "linnet's " + method.name + " method";
    return source + " (" + joined(options) + ")";
}

std::string about_excluded(const profile_plan& plan) {
    std::set<std::string> names;
    for (const taxon_id clade : plan.excluded) names.emplace(plan.tree().bare_name(clade));
    if (names.empty()) return "";
    return "Reads of " + joined(std::vector(names.begin(), names.end()), " and ") +
           " were left out of shares and diversity. ";
}

}  // namespace

report_text describe_run(const profile_plan& plan, const profile_counts& counts,
                         const profile_figures& figures) {
    const std::string reference = reference_file_name(plan);
    const std::string model_file = name_without_folder(plan.settings.source.model);
    const std::string extent = model_extent(plan.classifier.model());
    const std::string& rank = plan.tree().ranks()[figures.main_rank];

    report_text text;
    text.subtitle = "Classified by linnet " + std::string(version) + " with " +
                    (reference.empty() ? model_file : reference);
    text.paragraph = about_reads(plan, counts) + "Names were assigned by " + about_method(plan) +
                     " against the reference " + (reference.empty() ? "[its name and release]" : reference) +
                     " (" + extent + "). " + about_excluded(plan) +
                     "The Shannon index (natural logarithm), richness and Bray-Curtis distances between "
                     "shares were computed " +
                     (counts.by_variant ? "on variants" : "at " + rank + " rank") + ", without rarefying.";
    text.facts = {
        {"Reference",
         (reference.empty() ? "The model does not record its name" : reference) + ": " + extent + "."},
        {"Model", (model_file.empty() ? "Trained for this run" : model_file) + ", checksum " +
                      plan.model_checksum + "."},
        {"Names",
         "A read is named as deep as the method is sure. Those that stop above the chosen rank are shown "
         "as \"unclassified\" under their last name, and those with no name as \"Unassigned\". Shares are "
         "not corrected for gene copy number."},
        {"Flags",
         "Few reads: under 100, or under a tenth of the median sample's. Mostly organelles: over half are "
         "chloroplasts or mitochondria. Many unassigned: over 20%. "
         "Few named: under half the median sample's share is named to " +
             rank + ", and that is over four median deviations below it."},
        {"Similarity",
         "Classical scaling, with each axis as a share of the sum of all eigenvalues; average linkage."},
    };
    if (!counts.prior.empty()) text.facts.emplace_back("Prior", counts.prior);
    return text;
}

}  // namespace linnet::cli
