// SPDX-License-Identifier: MIT
/// \file
/// Finds the samples among files as an instrument or archive names them.
#pragma once

#include "samples/read_file_name.hpp"
#include "samples/sample.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace linnet::io {
namespace detail {

struct found_file {
    std::filesystem::path path;
    read_file_name name;
};

inline bool is_undetermined(const read_file_name& name) {
    return name.sample == "Undetermined" || name.sample.starts_with("Undetermined_S0");
}

/// Whether two files begin with the mates of one pair. An empty or broken file tells nothing.
inline std::optional<bool> begin_with_mates(const found_file& first, const found_file& second) try {
    sequence_record one, two;
    if (!sequence_reader(first.path).next(one) || !sequence_reader(second.path).next(two))
        return std::nullopt;
    return are_mates(one.id(), two.id());
} catch (const error&) {
    return std::nullopt;
}

/// `x_1` and `x_2` are mates in a download from SRA, and two mice elsewhere: the reads' names decide.
inline void recognise_numbered_mates(std::vector<found_file>& files) {
    std::map<std::string, std::map<char, found_file*>> families;
    for (found_file& file : files) {
        const std::string& stem = file.name.stem;
        if (file.name.sample != stem || stem.size() < 3 || !linnet::detail::is_digit(stem.back())) continue;
        if (linnet::detail::contains("_.", stem.substr(stem.size() - 2, 1)))
            families[file.path.parent_path() / stem.substr(0, stem.size() - 2)][stem.back()] = &file;
    }
    std::erase_if(families, [](const auto& family) {
        return family.second.size() != 2 || !family.second.contains('1') || !family.second.contains('2');
    });
    std::set<bool> verdicts;
    for (auto& [prefix, members] : families) {
        if (const auto verdict = begin_with_mates(*members['1'], *members['2'])) verdicts.insert(*verdict);
        if (verdicts.contains(true)) break;
    }
    if (verdicts == std::set{false}) return;
    for (const auto& [prefix, members] : families) {
        for (const auto& [digit, file] : members) {
            file->name.sample = std::filesystem::path(prefix).filename().string();
            file->name.read = {'R', digit};
        }
    }
}

/// Nanopore runs have a folder of files for each barcode. Its files are numbered as lanes, so that two
/// folders of one barcode clash: another run uses it for another sample.
inline void recognise_barcode_folders(std::vector<found_file>& files) {
    constexpr std::size_t first_lane = 1'000'000'000;  // Labels of one length sort in the files' order.
    std::map<std::filesystem::path, std::size_t> lanes;
    for (found_file& file : files) {
        const std::string folder = file.path.parent_path().filename().string();
        if (!folder.starts_with("barcode") || !linnet::detail::all_digits(folder.substr(7)) ||
            !file.name.read.empty())
            continue;
        const std::size_t lane = first_lane + lanes[file.path.parent_path()]++;
        file.name = {file.name.stem, folder, {}, std::to_string(lane), {}, file.name.is_fasta};
    }
}

inline std::vector<read_files> lanes_of(const std::string& name, const std::vector<found_file>& files) {
    const std::string fix = "; move one away, or list the samples in a sheet";
    std::map<std::string, read_files> by_lane;
    for (const auto& [path, parts] : files) {
        if (parts.read == "R3" || parts.read == "R4")
            throw error(path, "a sample has two mates at most; list the files to use in a sheet");
        std::string& slot = parts.read == "R2" ? by_lane[parts.lane].mates : by_lane[parts.lane].reads;
        const bool is_named_otherwise = parts.lane.size() != files[0].name.lane.size();
        if (!slot.empty() || is_named_otherwise) {
            throw error(path, "this and " + (slot.empty() ? files[0].path.string() : slot) +
                                  " may hold the same reads of sample " + linnet::detail::in_quotes(name) +
                                  fix);
        }
        slot = path;
    }
    const bool paired = std::any_of(by_lane.begin(), by_lane.end(),
                                    [](const auto& lane) { return !lane.second.mates.empty(); });
    std::vector<read_files> lanes;
    for (const auto& [label, lane] : by_lane) {
        if (lane.reads.empty() || (paired && lane.mates.empty()))
            throw error(lane.reads + lane.mates, "the file of its mates is missing; add it, or use a sheet");
        lanes.push_back(lane);
    }
    return lanes;
}

inline sample_set group_files(std::vector<found_file> files) {
    std::sort(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.path < b.path; });
    recognise_barcode_folders(files);
    recognise_numbered_mates(files);

    std::set<std::string> with_reads;
    for (const found_file& file : files) {
        if (file.name.read == "R1") with_reads.insert(file.name.sample);
    }
    std::vector<std::string> left_out;
    std::map<std::string, std::map<std::string, std::vector<found_file>>> by_name_and_number;
    for (found_file& file : files) {
        read_file_name& name = file.name;
        const bool looks_like_index = name.read.starts_with('I');
        if (is_undetermined(name) ||
            (looks_like_index && (!name.lane.empty() || with_reads.contains(name.sample)))) {
            left_out.push_back(file.path.filename());
            continue;
        }
        if (looks_like_index) name = {name.stem, name.stem, {}, {}, {}, name.is_fasta};
        by_name_and_number[name.sample][name.number].push_back(file);
    }

    sample_set found;
    std::set<std::string> names;
    for (const auto& [shared_name, by_number] : by_name_and_number) {
        for (const auto& [number, members] : by_number) {
            const std::string name = by_number.size() > 1 && !number.empty()
                                         ? shared_name + std::string("_").append(number)
                                         : shared_name;
            if (!names.insert(name).second || !linnet::detail::is_utf8(name) ||
                std::any_of(name.begin(), name.end(), linnet::detail::is_control))
                throw error(members[0].path,
                            "its name does not make a sample's name; list the samples in a sheet");
            found.samples.push_back({name, lanes_of(name, members)});
        }
    }
    std::sort(found.samples.begin(), found.samples.end(),
              [](const sample& a, const sample& b) { return natural_less(a.name, b.name); });
    if (!left_out.empty())
        found.notes.push_back("left out index and Undetermined files: " + linnet::detail::some_of(left_out));

    std::vector<std::string> unpaired;
    for (const sample& next : found.samples) {
        if (next.lanes[0].mates.empty()) unpaired.push_back(next.name);
    }
    if (!unpaired.empty() && unpaired.size() < found.samples.size())
        found.notes.push_back("no mates, unlike the other samples: " + linnet::detail::some_of(unpaired));
    return found;
}

/// Adds the files of reads in `folder` or, if it has no sample's FASTQ itself, in the folders below.
inline void collect_read_files(const std::filesystem::path& folder, unsigned levels_left,
                               std::vector<found_file>& files, std::vector<std::string>& passed_over) {
    std::error_code failure;
    std::vector<std::filesystem::path> below;
    bool has_samples = false;
    bool has_barcodes = false;
    for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
        const std::string file_name = entry.path().filename();
        if (file_name.starts_with('.')) continue;
        if (std::error_code ignored; entry.is_directory(ignored)) {
            below.push_back(entry.path());
            has_barcodes = has_barcodes || file_name.starts_with("barcode");
        } else if (const auto name = parse_read_file_name(file_name)) {
            files.push_back({entry.path(), *name});
            has_samples = has_samples || (!name->is_fasta && !is_undetermined(*name));
        }
    }
    if (failure) throw error(folder, "cannot list this folder: " + failure.message());
    if (levels_left == 0) return;

    std::sort(below.begin(), below.end());
    for (const auto& next : below) {
        const std::string name = next.filename();
        if (!has_samples && name != "fastq_fail" && !(has_barcodes && name == "unclassified")) {
            collect_read_files(next, levels_left - 1, files, passed_over);
            continue;
        }
        const auto holds_reads = [](const auto& entry) {
            return parse_read_file_name(entry.path()).has_value();
        };
        if (std::ranges::any_of(std::filesystem::directory_iterator(next, failure), holds_reads))
            passed_over.push_back(name + '/');
    }
}

}  // namespace detail

/// Pairs mates and joins lanes, by the files' names. Samples are in the natural order of their names.
inline sample_set samples_in_files(const std::vector<std::string>& paths) {
    std::vector<detail::found_file> files;
    for (const std::string& path : paths) {
        const auto name = parse_read_file_name(path);
        if (!name)
            throw error(path, "this is not named like FASTQ or FASTA; give one folder, one sheet, or reads");
        files.push_back({path, *name});
    }
    return detail::group_files(std::move(files));
}

/// The same for a folder. Subfolders count only where a folder has no samples of its own, and FASTA only
/// where there is no FASTQ. May find no sample.
inline sample_set samples_in_folder(const std::filesystem::path& folder) {
    constexpr unsigned deepest = 5;
    std::vector<detail::found_file> files;
    std::vector<std::string> passed_over;
    detail::collect_read_files(folder, deepest, files, passed_over);
    const auto fasta =
        std::partition(files.begin(), files.end(), [](const auto& f) { return !f.name.is_fasta; });
    if (fasta != files.begin()) {
        for (auto file = fasta; file != files.end(); ++file) passed_over.push_back(file->path.filename());
        files.erase(fasta, files.end());
    }
    sample_set found = detail::group_files(std::move(files));
    std::sort(passed_over.begin(), passed_over.end());
    if (!passed_over.empty()) found.notes.push_back("left out " + linnet::detail::some_of(passed_over));
    return found;
}

}  // namespace linnet::io
