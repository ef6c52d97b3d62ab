// SPDX-License-Identifier: MIT
/// \file
/// The tab-separated tables that `linnet aligned` writes.
#pragma once

#include <linnet/aligned/aligned.hpp>
#include <linnet/io/delimited.hpp>
#include <linnet/io/output_file.hpp>

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <vector>

namespace linnet::cli {

/// Collects the cells of a row; `end` writes it.
class aligned_row {
public:
    explicit aligned_row(io::output_file& file) : file_(file) {}

    aligned_row& text(std::string_view cell) {
        io::append_cell(line_, cell, '\t');
        line_ += '\t';
        return *this;
    }

    aligned_row& whole(std::size_t value) { return text(std::to_string(value)); }

    aligned_row& number(double value, int decimals = 6) {
        std::array<char, 64> digits{};
        char* const first = digits.data();
        line_.append(
            first,
            std::to_chars(first, first + digits.size(), value, std::chars_format::fixed, decimals).ptr);
        line_ += '\t';
        return *this;
    }

    void end() {
        line_.back() = '\n';
        file_.write(line_);
        line_.clear();
    }

private:
    io::output_file& file_;
    std::string line_;
};

inline void write_aligned_classes(io::output_file& file, const aligned::alignment& queries,
                                  const std::vector<std::string>& names,
                                  const aligned::classification& result) {
    file.write("id\tclass\tprobability\tstatus\tdistance\n");
    aligned_row row(file);
    for (std::size_t item = 0; item < queries.size(); ++item) {
        const aligned::item_status status = result.statuses[item];
        row.text(queries.id(item));
        if (status == aligned::item_status::no_data) {
            row.text("Unassigned").number(0).text(to_string(status)).text("").end();
        } else {
            row.text(names[result.labels[item]]).number(result.probability(item));
            row.text(to_string(status)).number(result.distances[item]).end();
        }
    }
}

inline void write_aligned_probabilities(io::output_file& file, const aligned::alignment& queries,
                                        const std::vector<std::string>& names,
                                        const aligned::classification& result) {
    aligned_row row(file);
    row.text("id");
    for (const std::string& name : names) row.text(name);
    row.end();
    for (std::size_t item = 0; item < queries.size(); ++item) {
        row.text(queries.id(item));
        for (const double probability : result.row(item)) row.number(probability);
        row.end();
    }
}

inline void write_aligned_contributions(io::output_file& file, const std::vector<std::string>& names,
                                        const aligned::classification& result) {
    file.write("class\tcount\tshare\tlow\thigh\n");
    const auto write = [&](std::string_view name, const aligned::contribution& part) {
        aligned_row(file)
            .text(name)
            .number(part.count, 3)
            .number(part.share)
            .number(part.low)
            .number(part.high)
            .end();
    };
    for (aligned::class_id each = 0; each < names.size(); ++each)
        write(names[each], result.contribution_of(each));
    if (result.count(aligned::item_status::far) != 0) write("(far)", result.far_contribution());
}

inline void write_aligned_clusters(io::output_file& file, const aligned::alignment& rows,
                                   const aligned::partition& found) {
    file.write("id\tcluster\tprobability\n");
    aligned_row row(file);
    for (std::size_t item = 0; item < rows.size(); ++item)
        row.text(rows.id(item)).whole(found.labels[item] + 1).number(found.probabilities[item]).end();
}

inline void write_aligned_scores(io::output_file& file, const std::vector<std::string>& methods,
                                 const std::vector<aligned::validation_score>& scores) {
    file.write("method\ttested\tright\taccuracy\tclass_accuracy\tmean_probability\tfar\n");
    aligned_row row(file);
    for (std::size_t at = 0; at < methods.size(); ++at) {
        const aligned::validation_score& score = scores[at];
        row.text(methods[at]).whole(score.tested).whole(score.right).number(score.accuracy(), 4);
        row.number(score.class_accuracy, 4).number(score.mean_probability, 4).whole(score.far).end();
    }
}

}  // namespace linnet::cli
