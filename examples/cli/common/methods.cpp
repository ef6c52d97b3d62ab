// SPDX-License-Identifier: MIT
/// \file
/// Checks that method, options and model go together, and opens the classifier.
#include "common/methods.hpp"

#include "common/console.hpp"
#include "common/training.hpp"

#include <linnet/detail/blame.hpp>
#include <linnet/io/prior_file.hpp>

#include <array>
#include <charconv>

namespace linnet::cli {
namespace {

std::string shortest_text(double value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
}

/// With the cutoff filled in. Throws `usage_error` for an option of another method.
method_options chosen_options(const method_settings& settings) {
    const method chosen = method_named(settings.name);
    const auto belongs_to = [&](method owner, bool is_given, const std::string& option) {
        if (!is_given || owner == chosen) return;
        throw usage_error(option + " has no effect on " + settings.name + "; drop it, or add --method " +
                          std::string(to_string(owner)));
    };
    belongs_to(method::classifyreads, settings.margin.has_value(), "--margin");
    belongs_to(method::classifyreads, settings.species_gain.has_value(), "--species-gain");
    belongs_to(method::wang, settings.min_words.has_value(), "--min-words");
    belongs_to(method::bernoulli, settings.literal_trials, "--literal-trials");
    belongs_to(method::calibrated, !settings.prior.empty() && settings.prior != "reference", "--prior");
    belongs_to(method::calibrated, !settings.save_prior.empty(), "--save-prior");

    const method_options usual;
    return {settings.confidence.value_or(default_cutoff(chosen)), settings.margin.value_or(usual.margin),
            settings.species_gain.value_or(usual.species_gain), settings.min_words.value_or(usual.min_words),
            settings.literal_trials};
}

any_classifier classifier_of(const source_settings& source, method wanted, const method_options& options,
                             unsigned threads) {
    if (!source.model.empty()) {
        const model saved = open_model(source.model);
        if (wanted == method::calibrated && !saved.is_calibrated() && !saved.records().empty()) {
            note("Note: " + source.model +
                 " holds no calibration for this version, so one is fitted now. To do that once only, run: "
                 "linnet train MODEL -o NEW");
        }
        return detail::blaming(source.model, 0,
                               [&] { return any_classifier(saved, wanted, options, threads); });
    }
    if (source.reference.path.empty()) throw usage_error("give --model MODEL, or --reference FILE");
    if (!source.training.weights.empty() && wanted != method::calibrated)
        throw usage_error("--weights has no effect on " + std::string(to_string(wanted)) +
                          "; drop it, or drop --method");
    return {model_from(source, word_length_for({&wanted, 1}, source.training), threads), wanted, options,
            threads};
}

}  // namespace

std::vector<std::pair<std::string, std::string>> settled_options(const method_settings& settings) {
    const method chosen = method_named(settings.name);
    const method_options options = chosen_options(settings);
    std::vector<std::pair<std::string, std::string>> settled{
        {"method", settings.name}, {"confidence", shortest_text(options.confidence.value_or(0))}};
    if (chosen == method::classifyreads) {
        settled.emplace_back("margin", shortest_text(options.margin));
        settled.emplace_back("species-gain", shortest_text(options.species_gain));
    }
    if (chosen == method::wang) settled.emplace_back("min-words", std::to_string(options.min_words));
    if (chosen == method::bernoulli)
        settled.emplace_back("literal-trials", options.literal_trials ? "yes" : "no");
    return settled;
}

any_classifier open_classifier(const source_settings& source, const method_settings& settings,
                               unsigned threads) {
    any_classifier classifier =
        classifier_of(source, method_named(settings.name), chosen_options(settings), threads);
    if (classifier.learns_prior() && settings.prior == "reference") return classifier.with_prior();
    const std::string file = settings.prior_file();
    if (file.empty()) return classifier;
    return detail::blaming(file, 0,
                           [&] { return classifier.with_prior(io::read_prior(file, classifier.tree())); });
}

}  // namespace linnet::cli
