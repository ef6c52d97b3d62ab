// SPDX-License-Identifier: MIT
/// \file
/// From an interpreter's arguments to a classifier.
#pragma once

#include "bindings/host.hpp"

#include <linnet/io/prior_file.hpp>
#include <linnet/io/read_reference.hpp>
#include <linnet/io/taxon_weights.hpp>
#include <linnet/light.hpp>

namespace linnet::bindings {

/// Throws unless it is in the range, which NaN never is.
inline double checked_number(const std::string& name, double value, unsigned least, unsigned most) {
    if (value >= least && value <= most) return value;
    throw error(name + " must be a number from " + std::to_string(least) + " to " + std::to_string(most));
}

/// 0 stands for every core.
inline unsigned checked_threads(double threads) {
    return static_cast<unsigned>(checked_number("threads", threads, 0, 1024));
}

inline void check_primers(const std::vector<std::string>& primers) {
    if (!primers.empty() && primers.size() != 2) throw error("give two primers, the forward and the reverse");
}

/// The options of `linnet train`; those that are empty or 0 have their defaults.
struct training {
    source sequences;
    std::optional<source> taxonomy;
    std::string method;
    std::string layout;
    std::vector<std::string> ranks;
    std::string rank;
    unsigned word_length = 0;
    std::vector<std::string> primers;
    std::optional<source> weights;
    unsigned threads = 0;
};

/// `notes` gets a line for each thing that the user should be told.
inline any_classifier train(const training& given, watcher& watch, std::vector<std::string>& notes) {
    const auto tell = [&](const std::vector<std::string>& lines) {
        notes.insert(notes.end(), lines.begin(), lines.end());
    };
    const method chosen = method_named(given.method);
    train_options options{.rank = given.rank,
                          .threads = given.threads,
                          .on_prepared = [&](const preparation_report& report) { tell(report.notes()); },
                          .progress = watch.stage("Training")};
    check_primers(given.primers);
    if (!given.primers.empty()) options.primers = {given.primers[0], given.primers[1]};
    if (given.weights && chosen != method::calibrated)
        throw error("weights have no effect on " + given.method + "; drop them, or the method");
    if (const auto* path = std::get_if<std::filesystem::path>(&given.sequences))
        options.notes.emplace_back("reference", path->filename());

    const progress_callback reading = watch.stage("Reading");
    std::optional<io::input_file> lineages;
    if (given.taxonomy)
        lineages = watched(open_table(*given.taxonomy, "<taxonomy>", "Feature ID\tTaxon"), reading);
    io::loaded_reference loaded = io::read_reference(watched(open_sequences(given.sequences), reading),
                                                     std::move(lineages), {given.layout, given.ranks});
    tell(loaded.notes());
    if (given.weights) {
        io::loaded_weights weights =
            io::read_weights(open_table(*given.weights, "<weights>", "taxon\tweight"), loaded.data.tree);
        tell(weights.notes());
        options.weights = std::move(weights.weights);
    }
    return any_classifier::train(std::move(loaded.data), chosen, given.word_length, options);
}

/// The fields of `method_options`, where given.
struct method_choice {
    std::string method;
    std::optional<double> cutoff, margin, species_gain, min_words;
    bool literal_trials = false;
};

inline any_classifier with_method(const any_classifier& classifier, const method_choice& given,
                                  unsigned threads, watcher& watch) {
    const method chosen = method_named(given.method);
    const auto is_given_for = [&](method owner, bool is_given, const std::string& option) {
        if (!is_given || owner == chosen) return is_given;
        throw error(option + " has no effect on " + given.method + "; drop it, or use the method " +
                    std::string(to_string(owner)));
    };
    method_options options{.confidence = given.cutoff};
    if (is_given_for(method::classifyreads, given.margin.has_value(), "the margin"))
        options.margin = checked_number("the margin", *given.margin, 0, 1'000'000);
    if (is_given_for(method::classifyreads, given.species_gain.has_value(), "the species gain"))
        options.species_gain = checked_number("the species gain", *given.species_gain, 0, 1'000'000);
    if (is_given_for(method::wang, given.min_words.has_value(), "the least number of words")) {
        options.min_words =
            static_cast<unsigned>(checked_number("the least number of words", *given.min_words, 5, 10'000));
    }
    options.literal_trials = is_given_for(method::bernoulli, given.literal_trials, "a literal trial");
    return classifier.with_method(chosen, options, threads, watch.stage("Training"));
}

/// As `--prior`: "run", "reference", or a table of shares.
inline any_classifier with_prior(const any_classifier& classifier, const source& given) {
    if (const auto* word = std::get_if<std::filesystem::path>(&given)) {
        if (*word == "run") return classifier;
        if (*word == "reference") return classifier.learns_prior() ? classifier.with_prior() : classifier;
    }
    return classifier.with_prior(
        io::read_prior(open_table(given, "<prior>", "kind\tshare"), classifier.tree()));
}

}  // namespace linnet::bindings
