// SPDX-License-Identifier: MIT
/// \file
/// The records of a run: a checkpoint for each sample, and `run.json`.
#include "profile/checkpoint.hpp"
#include "common/console.hpp"

#include "profile/json.hpp"

#include <linnet/detail/hash.hpp>
#include <linnet/io/prior_file.hpp>
#include <linnet/version.hpp>

#include <ctime>
#include <fstream>

// NOLINTBEGIN(readability-identifier-naming)
namespace linnet::study {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(error_profile, edits, sure_substitutions, sure_indels, stated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(distinct_read, bases, copies, stated_errors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(read_group, sequence, parents)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(sample_variants, errors, variants, loose)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(read_home, group, turned)
}  // namespace linnet::study

namespace linnet::cli {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(read_fates, alone, with_primer, merged, too_short, no_match)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(sample_checkpoint, key, fates, calls_checksum, reads, found, homes)
// NOLINTEND(readability-identifier-naming)

namespace {

std::string checksum_of(std::string_view text) {
    return checksum_text(detail::hash_bytes(text.data(), text.size()));
}

json options_that_settle_calls(const profile_plan& plan) {
    json options = {{"trim", !plan.settings.no_trim}, {"primers", plan.primers}, {"per_read", plan.per_read}};
    for (const auto& [name, value] : settled_options(plan.settings.method)) options[name] = value;
    return options;
}

json about_prior(std::optional<prior> shares, const taxonomy& tree) {
    json about;
    if (!shares) return about;
    for (const auto& [kind, share] : io::prior_rows(*shares, tree)) about[kind] = *share;
    return about;
}

json about_input(const std::string& path, const std::map<std::string, file_digest>& known = {}) {
    json about = {{"path", std::filesystem::absolute(path).lexically_normal().string()}};
    if (!known.contains(path) && !std::filesystem::is_regular_file(path)) return about;
    const file_digest digest = known.contains(path) ? known.at(path) : digest_file(path);
    about["bytes"] = digest.bytes;
    about["xxh3"] = digest.checksum;
    return about;
}

std::string time_now() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", ::gmtime_r(&now, &parts))};
}

}  // namespace

void expect_regular_file(const std::string& path) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        throw error(path, "this is missing, or not a regular file; save the reads as one");
}

file_digest digest_file(const std::string& path) {
    expect_regular_file(path);
    std::ifstream file(path, std::ios::binary);
    std::vector<char> buffer(std::size_t{1} << 16);
    detail::running_hash hash;
    std::uint64_t bytes = 0;
    while (file.read(buffer.data(), std::ssize(buffer)) || file.gcount() > 0) {
        hash.add(buffer.data(), static_cast<std::size_t>(file.gcount()));
        bytes += static_cast<std::uint64_t>(file.gcount());
    }
    if (!file.eof())
        throw error(path, "cannot read: " + detail::system_message() + "; check its permissions");
    return {bytes, checksum_text(hash.value())};
}

std::string checkpoint_key(const profile_plan& plan, const cli::sample& sample,
                           const std::map<std::string, file_digest>& digests) {
    json parts = {std::string(version), plan.settings.no_trim, plan.primers};
    if (plan.per_read)
        parts.push_back({plan.model_checksum, options_that_settle_calls(plan),
                         about_prior(plan.classifier.prior(), plan.tree())});
    for (const io::read_files& lane : sample.lanes)
        parts.push_back(digests.at(lane.reads).checksum +
                        (lane.mates.empty() ? "" : digests.at(lane.mates).checksum));
    return checksum_of(json_text(parts));
}

// A checkpoint is two lines: the checksum of the second, and JSON.
std::optional<sample_checkpoint> load_checkpoint(const profile_folder& folder, const std::string& stem) try {
    std::ifstream file(folder.saved_path(stem + ".sample"));
    std::string checksum, content;
    if (!std::getline(file, checksum) || !std::getline(file, content) || checksum != checksum_of(content))
        return std::nullopt;
    return json::parse(content).get<sample_checkpoint>();
} catch (const json::exception&) {
    return std::nullopt;
}

void save_checkpoint(const profile_folder& folder, const std::string& stem, const sample_checkpoint& sample) {
    const std::string content = json_text(sample);
    folder.save(stem + ".sample", [&](io::output_file& file) {
        file.write(checksum_of(content) + '\n');
        file.write(content);
    });
}

void write_run_record(io::output_file& file, const profile_plan& plan, const profile_counts& counts,
                      const std::set<std::string>& outputs) {
    const source_settings& source = plan.settings.source;
    json record = {{"program", "linnet"},
                   {"version", std::string(version)},
                   {"finished", time_now()},
                   {"options", options_that_settle_calls(plan)},
                   {"model", {{"checksum", plan.model_checksum}, {"ranks", plan.tree().ranks()}}},
                   {"prior", about_prior(counts.used_prior, plan.tree())},
                   {"inputs", json::array()},
                   {"outputs", outputs}};
    record["options"]["calls"] = plan.settings.write_calls;
    record["options"]["exclude"] = plan.settings.exclude;
    record["options"]["copy_numbers"] = !plan.copy_numbers.empty();
    if (!source.model.empty()) record["model"]["path"] = std::filesystem::absolute(source.model).string();
    for (const std::string& path :
         {source.reference.path, source.reference.taxonomy, source.training.weights}) {
        if (!path.empty()) record["model"]["trained_on"].push_back(about_input(path));
    }
    for (const std::string& path : plan.inputs.other_files) record["inputs"].push_back(about_input(path));
    for (std::size_t s = 0; s < plan.inputs.samples.size(); ++s) {
        json files = json::array();
        for (const std::string& path : files_of(plan.inputs.samples[s]))
            files.push_back(about_input(path, counts.digests));
        record["samples"].push_back({{"name", plan.inputs.samples[s].name},
                                     {"stem", plan.inputs.stems[s]},
                                     {"reads", counts.table.columns[s].total()},
                                     {"files", std::move(files)}});
    }
    file.write(json_text(record, 2) + '\n');
}

}  // namespace linnet::cli
