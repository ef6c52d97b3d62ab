// SPDX-License-Identifier: MIT
/// \file
/// Puts a run's results in the report's page. report/data.js describes them.
///
/// The report is made to be passed on, so it names no folder of the user's.
#include "common/console.hpp"
#include "profile/json.hpp"
#include "profile/results.hpp"
#include "profile_assets.hpp"

#include <linnet/study/display_names.hpp>
#include <linnet/version.hpp>

#include <cmath>

namespace linnet::cli {
namespace {

/// Without a `<`, no name can end the script element that holds the data.
void write_page_data(io::output_file& file, const json& value) {
    std::string text;
    for (const char letter : json_text(value))
        text += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
    file.write(text);
}

double for_drawing(double value) {
    return std::round(value * 1e6) / 1e6;
}

/// The named taxa that have reads at or below them. Sets the `place` of each in that list.
json report_taxa(const study::count_table& table, const taxonomy& tree, std::vector<std::size_t>& place) {
    std::vector<bool> shown(tree.size());
    for (const study::feature& row : table.rows) {
        for (const taxon_id node : tree.path(row.taxon)) shown[node] = tree.is_named(node);
    }
    const std::vector<std::string> names = study::display_names(tree);
    json taxa = json::array({{{"name", "All reads"}, {"parent", 0}, {"rank", -1}}});
    place.assign(tree.size(), 0);
    for (taxon_id t = 1; t < tree.size(); ++t) {
        place[t] = shown[t] ? taxa.size() : place[tree.parent(t)];
        if (shown[t])
            taxa.push_back(
                {{"name", names[t]}, {"parent", place[tree.parent(t)]}, {"rank", tree.rank_of(t)}});
    }
    return taxa;
}

json report_rank(const std::string& name, const diversity_figures& figures) {
    json rank = {{"name", name},
                 {"explained", figures.coordinates.explained},
                 {"points", json::array()},
                 {"joins", json::array()}};
    for (const study::alpha_diversity& alpha : figures.alpha) {
        rank["named"].push_back(alpha.reads);
        rank["richness"].push_back(alpha.richness);
        rank["shannon"].push_back(for_drawing(alpha.shannon));
    }
    for (auto point : figures.coordinates.points) {
        for (double& value : point) value = for_drawing(value);
        rank["points"].push_back(point);
    }
    for (const study::cluster_join& join : figures.joins)
        rank["joins"].push_back({join.left, join.right, for_drawing(join.height)});
    return rank;
}

std::string source_file_name(const source_settings& source) {
    return std::filesystem::path(source.model.empty() ? source.reference.path : source.model).filename();
}

std::string about_trimming(const profile_plan& plan, const profile_counts& counts) {
    if (plan.settings.no_trim) return "Classified as given, with no trimming.";
    double reads = 0, with_primer = 0, merged = 0;
    for (std::size_t s = 0; s < counts.fates.size(); ++s) {
        reads += static_cast<double>(counts.table.columns[s].total());
        with_primer += static_cast<double>(counts.fates[s].with_primer);
        merged += static_cast<double>(counts.fates[s].merged);
    }
    std::string text = plan.inputs.has_counts
                           ? counted(counts.table.rows.size(), "sequence") + " with their counts. "
                           : "Adapters and poor tails were cut. ";
    text += "Primers were cut from " + percent(with_primer, reads) + " of reads";
    if (!plan.primers.empty()) text += " (" + plan.primers[0] + ", " + plan.primers[1] + ")";
    if (merged > 0) text += ", and " + percent(merged, reads) + " were merged from mates that overlap";
    return text + ". No read was dropped, and a pair counts as one read.";
}

json report_facts(const profile_plan& plan, const profile_counts& counts, const profile_figures& figures) {
    std::string options;
    for (const auto& [name, value] : settled_options(plan.settings.method))
        options.append(", ").append(name).append(" ").append(value);
    const std::string& rank = plan.tree().ranks()[figures.main_rank];
    return std::vector<std::pair<std::string, std::string>>{
        {"Classifier", "linnet " + std::string(version) + options + "."},
        {"Model", source_file_name(plan.settings.source) + ", checksum " + plan.model_checksum + "."},
        {"Reads", about_trimming(plan, counts)},
        {"Names",
         "A read is named as deep as the method is sure. Those that stop above the chosen rank are shown "
         "as \"unclassified\" under their last name, and those with no name as \"Unassigned\". Shares are "
         "of all reads, and are not corrected for gene copy number."},
        {"Flags",
         "Few reads: under 100, or under a tenth of the median sample's. Many unassigned: over 20%. "
         "Few named: under half the median sample's share is named to " +
             rank + ", and that is over four median deviations below it."},
        {"Diversity",
         "The Shannon index (natural logarithm) and richness count the taxa named at the chosen rank."},
        {"Similarity",
         "Bray-Curtis distances between shares, unclassified and unassigned reads included; classical "
         "scaling, with each axis as a share of the sum of all eigenvalues; average linkage."},
    };
}

}  // namespace

void write_report(io::output_file& file, const profile_plan& plan, const profile_counts& counts,
                  const profile_figures& figures) {
    const taxonomy& tree = plan.tree();
    std::vector<std::size_t> place;
    json run = {{"title", plan.settings.title},
                {"subtitle", "Classified by linnet " + std::string(version) + " with " +
                                 source_file_name(plan.settings.source)},
                {"facts", report_facts(plan, counts, figures)},
                {"taxa", report_taxa(counts.table, tree, place)},
                {"metadata", plan.inputs.metadata.columns},
                {"compared", figures.ranks[0].compared},
                {"mainRank", figures.main_rank}};
    for (std::size_t rank = 0; rank < figures.ranks.size(); ++rank)
        run["ranks"].push_back(report_rank(tree.ranks()[rank], figures.ranks[rank]));

    // The samples are the bulk, so they are written one at a time.
    file.write(report_page_halves[0]);
    file.write("{\"run\":");
    write_page_data(file, run);
    file.write(",\"samples\":[");
    for (std::size_t s = 0; s < counts.table.columns.size(); ++s) {
        json calls = json::array();
        for (const auto& [taxon, reads] : reads_by_taxon(counts.table, s))
            calls.push_back({place[taxon], reads});
        file.write(s == 0 ? "\n" : ",\n");
        write_page_data(file, {{"name", counts.table.columns[s].name},
                               {"reads", counts.table.columns[s].total()},
                               {"counts", std::move(calls)},
                               {"flags", figures.flags[s]},
                               {"metadata", plan.inputs.metadata.rows[s]}});
    }
    file.write("]}");
    file.write(report_page_halves[1]);
}

}  // namespace linnet::cli
