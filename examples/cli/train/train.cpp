// SPDX-License-Identifier: MIT
/// \file
/// Trains a model for the default method and the published one of its word length, or converts RDP's.
#include "train/train.hpp"

#include "common/console.hpp"
#include "common/engine.hpp"
#include "common/outputs.hpp"
#include "common/progress.hpp"
#include "common/training.hpp"
#include "rdp/files/read_model.hpp"

namespace linnet::cli {
namespace {

model convert_rdp_model(const source_settings& source, unsigned threads) {
    const training_settings& training = source.training;
    if (!source.reference.taxonomy.empty() || !source.reference.layout.empty() ||
        !source.reference.ranks.empty() || training.word_length == 32 || !training.rank.empty() ||
        !training.primers.empty() || !training.weights.empty()) {
        throw usage_error(
            "a model of the RDP Classifier holds no sequences, and is converted as it is; give only -o");
    }
    method_settings wang;
    wang.name = to_string(method::wang);
    model converted = engine(open_model(source.reference.path), wang, threads).model();
    note("Converted a model of the RDP Classifier: ", model_extent(converted));
    note("  it holds no sequences, so it serves only --method wang and 'linnet rdp classify'");
    return converted;
}

}  // namespace

void run_train(const train_settings& settings) {
    const stopwatch watch;
    const source_settings& source = settings.source;
    claim_outputs({settings.output}, source.input_paths());
    if (settings.output == "-" && ::isatty(STDOUT_FILENO) != 0)
        throw usage_error("a model is not text; give a file name for -o");
    if (!std::filesystem::is_fifo(settings.output))
        detail::atomic_file{settings.output};  // Finds a path that cannot be written before the work is done.

    const unsigned word_length = source.training.word_length != 0 ? source.training.word_length : 8;
    const std::array methods{method::calibrated, word_length == 8 ? method::wang : method::classifyreads};
    const model trained = io::rdp_properties::is_one(source.reference.path)
                              ? convert_rdp_model(source, settings.threads)
                              : train_from(source, word_length, methods, settings.threads);
    trained.save(settings.output);
    note("Wrote " + settings.output + " in " + duration_text(watch.seconds()));
}

}  // namespace linnet::cli
