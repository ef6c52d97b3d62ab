// SPDX-License-Identifier: MIT
/// \file
/// The folder of results. Tables appear in it together, and it never mixes those of two runs.
#pragma once

#include <linnet/io/output_file.hpp>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace linnet::cli {

class profile_folder {
public:
    /// Makes no file yet. Refuses a folder where results would replace an input, or a file that no
    /// earlier run wrote.
    profile_folder(std::filesystem::path path, const std::vector<std::string>& inputs);
    profile_folder(const profile_folder&) = delete;
    profile_folder& operator=(const profile_folder&) = delete;
    ~profile_folder();

    /// With `alone`, no other run may use the folder at the same time; otherwise, others that are not alone.
    void open(bool alone);

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path checkpoint_path(const std::string& stem) const {
        return state() / (stem + ".json");
    }
    static std::string calls_name(const std::string& stem) { return "calls/" + stem + ".tsv"; }

    /// Has `write(io::output_file&)` write the result `name`, which stays hidden until `publish`.
    template <class Write>
    void stage(const std::string& name, const Write& write) {
        io::output_file file(staged_path(name));
        write(file);
        file.commit();
    }

    /// Counts a file that is already in place among this run's results.
    void keep(const std::string& name) { kept_.push_back(name); }
    std::set<std::string> results() const;

    /// Moves the staged files into place, in their order, and removes the earlier run's other results.
    void publish();

private:
    std::filesystem::path state() const { return path_ / ".linnet"; }
    std::filesystem::path staged_path(const std::string& name);
    std::set<std::string> read_list() const;
    void write_list(const std::set<std::string>& names) const;

    std::filesystem::path path_;
    detail::file_descriptor lock_;
    std::vector<std::string> staged_, kept_;
};

}  // namespace linnet::cli
