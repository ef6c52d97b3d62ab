// SPDX-License-Identifier: MIT
/// \file
/// What the name of a file of reads says about it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace linnet::cli {

enum class read_format { fastq, bam, fasta };

/// The parts of `F3D7_S195_L001_R1_001.fastq.gz`, `gut.R2.trimmed.fq` or `gut.fasta`.
struct read_file_name {
    std::string stem;  ///< Less `.fastq.gz` and the like.
    read_format format = read_format::fastq;
    std::string sample = stem;  ///< The stem, if there is no `read`.
    std::string number = {};    ///< `S195`, or empty.
    std::string lane = {};      ///< `L001` and the final `001`, where given.
    std::string read = {};      ///< `R1` to `R4`, `I1`, `I2`, or empty.

    /// Takes the sample, number and lane from around the word of the stem that tells the mates apart.
    void split_around(std::size_t start, std::size_t size);
};

/// Parses from the right, as a sample's own name may hold `_R1`. None unless it is named as reads are.
std::optional<read_file_name> parse_read_file_name(std::filesystem::path file);

/// The same for a file that holds reads whatever its ending is.
read_file_name name_of_any_file(const std::filesystem::path& file);

/// Whether a letter parts the words of a name.
constexpr bool parts_words(char letter) {
    return letter == '_' || letter == '.' || letter == '-' || letter == ' ' || letter == '/';
}

/// Orders `s2` before `s10`.
bool natural_less(std::string_view a, std::string_view b);

}  // namespace linnet::cli
