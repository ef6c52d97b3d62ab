// SPDX-License-Identifier: MIT
/// \file
/// Guards, fills and tidies the folder of results. Its `.linnet/results` lists the files that runs wrote.
#include "profile/output_folder.hpp"

#include "common/console.hpp"
#include "common/outputs.hpp"

#include <linnet/detail/text.hpp>

#include <fcntl.h>
#include <sys/file.h>

#include <array>
#include <fstream>

namespace linnet::cli {
namespace {

constexpr auto profile_top_names = std::to_array<std::string_view>(
    {"report.html", "run.json", "summary.tsv", "table.biom", "taxonomy.tsv", "calls", "diversity", "illumina",
     "kraken", "krona", "phyloseq", "tables"});

void remove_result(const std::filesystem::path& folder, const std::filesystem::path& name) {
    std::error_code ignored;
    std::filesystem::remove(folder / name, ignored);
    if (name.has_parent_path()) ::rmdir((folder / name.parent_path()).c_str());
}

}  // namespace

profile_folder::profile_folder(std::filesystem::path path, const std::vector<std::string>& inputs)
    : path_(std::move(path)) {
    namespace fs = std::filesystem;
    if (path_ == "-" || (fs::exists(path_) && !fs::is_directory(path_)))
        throw usage_error("the output " + path_.string() + " is not a folder; give -o a folder");
    std::set<std::string> names = read_list();
    names.insert(profile_top_names.begin(), profile_top_names.end());
    std::vector<std::string> outputs;
    outputs.reserve(names.size());
    for (const std::string& name : names) outputs.push_back(path_ / name);
    claim_outputs(outputs, inputs);

    for (const std::string& output : outputs) {
        if (fs::exists(output) && !fs::is_empty(output) && !fs::exists(state() / "lock"))
            throw error(output,
                        "this is not from an earlier run, and would be replaced; choose another folder");
    }
}

profile_folder::~profile_folder() {
    std::error_code ignored;
    if (!staged_.empty()) std::filesystem::remove_all(state() / "staged", ignored);
}

void profile_folder::open(bool alone) {
    make_folder(state());
    // Some network file systems have no locks; a run there goes on without.
    lock_ = detail::file_descriptor(::open((state() / "lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666));
    if (::flock(lock_.get(), (alone ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw error(path_, "another run is using this folder; wait for it, or choose another");
    if (alone) std::filesystem::remove_all(state() / "staged");
}

std::filesystem::path profile_folder::staged_path(const std::string& name) {
    std::filesystem::path path = state() / "staged" / name;
    staged_.push_back(name);
    make_folder(path.parent_path());
    return path;
}

std::set<std::string> profile_folder::results() const {
    std::set<std::string> names(staged_.begin(), staged_.end());
    names.insert(kept_.begin(), kept_.end());
    return names;
}

void profile_folder::publish() {
    const std::set<std::string> current = results();
    std::set<std::string> all = read_list();
    all.insert(current.begin(), current.end());
    write_list(all);
    // All go first, so that a run killed here leaves files missing rather than files that disagree.
    remove_result(path_, "run.json");
    const std::set<std::string> kept(kept_.begin(), kept_.end());
    for (const std::string& name : all) {
        if (!kept.contains(name)) remove_result(path_, name);
    }
    for (const std::string& name : staged_) {
        make_folder((path_ / name).parent_path());
        std::error_code failure;
        std::filesystem::rename(state() / "staged" / name, path_ / name, failure);
        if (failure)
            throw error(path_ / name, "cannot write: " + failure.message() + "; choose another folder");
    }
    write_list(current);
}

std::set<std::string> profile_folder::read_list() const {
    std::set<std::string> names;
    std::ifstream list(state() / "results");
    for (std::string name; std::getline(list, name);) {
        // What is listed gets removed, so a damaged list must not reach beyond the results.
        const auto parts = detail::split(name, '/');
        if (parts.size() <= 2 && detail::is_one_of(parts[0], profile_top_names) && !name.starts_with(' ') &&
            !parts.back().starts_with('.'))
            names.insert(name);
    }
    return names;
}

void profile_folder::write_list(const std::set<std::string>& names) const {
    io::output_file list(state() / "results");
    for (const std::string& name : names) list.write(name + '\n');
    list.commit();
}

}  // namespace linnet::cli
