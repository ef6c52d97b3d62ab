// SPDX-License-Identifier: MIT
/// \file
/// Opens models, and reads and prepares references.
#include "common/training.hpp"

#include "common/console.hpp"
#include "common/model_guard.hpp"
#include "common/qza.hpp"
#include "common/taxonomy_input.hpp"
#include "rdp/files/import.hpp"
#include "rdp/files/read_model.hpp"

#include <linnet/detail/blame.hpp>
#include <linnet/io/read_reference.hpp>
#include <linnet/io/taxon_weights.hpp>
#include <linnet/model/model_builder.hpp>

namespace linnet::cli {
namespace {

void tell_all(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) note("  ", line);
}

reference load_reference(const reference_settings& settings) {
    std::optional<io::input_file> taxonomy_file;
    if (!settings.taxonomy.empty()) taxonomy_file = open_taxonomy(settings.taxonomy);
    auto loaded = io::read_reference(open_input(settings.path, artifact::sequences), std::move(taxonomy_file),
                                     {.layout = settings.layout, .ranks = settings.ranks});
    note("Read " + counted(loaded.data.records.size(), "record") + ": ", loaded.layout);
    note("  ranks: ", joined(loaded.data.tree.ranks()));
    tell_all(loaded.notes());
    return std::move(loaded.data);
}

}  // namespace

std::vector<std::string> source_settings::input_paths() const {
    std::vector<std::string> paths{model, reference.path, reference.taxonomy, training.weights};
    for (const std::string& path : {model, reference.path}) {
        if (!io::rdp_properties::is_one(path)) continue;
        for (const std::string& part : io::rdp_properties(path).paths()) paths.push_back(part);
    }
    return paths;
}

bool is_model(const std::string& path) {
    return model::is_one(path) || io::rdp_properties::is_one(path);
}

model open_model(const std::string& path) {
    if (path == "-") throw usage_error("a model cannot come from standard input; give its file");
    if (!io::rdp_properties::is_one(path)) {
        guard_model(path);
        return model::open(path);
    }
    return detail::blaming(
        path, 0, [&] { return io::import_rdp_model(io::read_rdp_model(io::rdp_properties(path))); });
}

unsigned word_length_for(std::span<const method> methods, const training_settings& training, unsigned usual) {
    unsigned length = training.word_length;
    for (const method next : methods) {
        const unsigned needed = required_word_length(next).value_or(length);
        if (length != 0 && needed != length) {
            throw usage_error(
                std::string(to_string(next)) + " is defined for --word " + std::to_string(needed) +
                (training.word_length != 0 ? "; drop --word" : "; train a model of its own for it"));
        }
        length = needed;
    }
    return length != 0 ? length : usual;
}

model model_from(const source_settings& source, unsigned word_length, unsigned threads) {
    const training_settings& training = source.training;
    reference data = load_reference(source.reference);
    train_options options{.rank = training.rank,
                          .threads = threads,
                          .on_prepared = [](const preparation_report& report) { tell_all(report.notes()); }};
    if (source.reference.path != "-")
        options.notes.emplace_back("reference", std::filesystem::path(source.reference.path).filename());
    if (!training.weights.empty()) {
        io::loaded_weights loaded = io::read_weights(training.weights, data.tree);
        tell_all(loaded.notes());
        options.weights = std::move(loaded.weights);
    }
    if (!training.primers.empty()) options.primers = {training.primers.at(0), training.primers.at(1)};
    model trained = build_model(std::move(data), word_length, options);
    note("Trained on ", model_extent(trained));
    return trained;
}

std::string model_extent(const model& trained) {
    return counted(trained.classes().total_records(), "record") + " in " +
           counted(trained.classes().size(), "class", "classes") + ", down to " +
           std::string(trained.level());
}

}  // namespace linnet::cli
