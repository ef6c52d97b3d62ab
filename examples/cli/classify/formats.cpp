// SPDX-License-Identifier: MIT
/// \file
/// The list of output formats. To add one, add a line.
#include "classify/formats.hpp"

#include "common/console.hpp"
#include "rdp/files/assignments.hpp"

#include <linnet/io/calls/dada2.hpp>
#include <linnet/io/calls/json_lines.hpp>
#include <linnet/io/calls/kraken.hpp>
#include <linnet/io/calls/mothur.hpp>
#include <linnet/io/calls/sintax.hpp>
#include <linnet/io/calls/table.hpp>

namespace linnet::cli {
namespace {

struct format_inputs {
    const taxonomy& tree;
    io::rdp_labels labels;
    io::table_columns columns;
};

struct named_format {
    std::string_view name;
    row_writer (*make)(const format_inputs&);
};

using in = const format_inputs&;

const std::array<named_format, 11> named_formats{{
    {"tsv", [](in x) -> row_writer { return io::table_writer(x.tree, x.columns); }},
    {"jsonl", [](in x) -> row_writer { return io::json_lines_writer(x.tree, x.columns.hits != 0); }},
    {"mothur", [](in x) -> row_writer { return io::mothur_writer(x.tree); }},
    {summary_format, [](in) -> row_writer { return {}; }},
    {"sintax", [](in x) -> row_writer { return io::sintax_writer(x.tree); }},
    {"dada2", [](in x) -> row_writer { return io::dada2_writer(x.tree); }},
    {"dada2-boot",
     [](in x) -> row_writer { return io::dada2_writer(x.tree, io::dada2_writer::matrix::confidences); }},
    {"kraken", [](in x) -> row_writer { return io::kraken_writer(x.tree); }},
    {"kraken-names", [](in x) -> row_writer { return io::kraken_writer(x.tree, true); }},
    {"allrank", [](in x) -> row_writer { return io::rdp_writer(x.labels, {io::rdp_format::allrank}); }},
    {"fixrank", [](in x) -> row_writer { return io::rdp_writer(x.labels, {io::rdp_format::fixrank}); }},
}};

}  // namespace

std::vector<std::string> format_names() {
    std::vector<std::string> names;
    names.reserve(named_formats.size());
    for (const named_format& format : named_formats) names.emplace_back(format.name);
    return names;
}

row_writer make_row_writer(const model& trained, const classify_settings& settings, bool has_samples) {
    const format_inputs inputs{trained.tree(),
                               io::rdp_labels(trained.tree(), trained.notes()),
                               {has_samples, settings.hits, settings.evidence}};
    for (const named_format& format : named_formats) {
        if (format.name == settings.format) return format.make(inputs);
    }
    throw usage_error("there is no format " + settings.format);
}

}  // namespace linnet::cli
