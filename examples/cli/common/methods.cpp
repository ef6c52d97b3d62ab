// SPDX-License-Identifier: MIT
/// \file
/// Checks that method, options and model go together, and opens the engine.
#include "common/methods.hpp"

#include "common/console.hpp"
#include "common/engine.hpp"
#include "common/training.hpp"

#include <linnet/io/blame.hpp>

#include <array>
#include <charconv>

namespace linnet::cli {
namespace {

std::string shortest_text(double value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
}

void check_model_serves(const model& saved, const std::string& path, method wanted) {
    const std::string name(to_string(wanted));
    if (saved.records().empty() && wanted != method::wang) {
        throw error(path,
                    "this model came from the RDP Classifier and holds no sequences, so it serves only "
                    "--method wang; for " +
                        name + ", train on the reference itself");
    }
    const unsigned needed = required_word_length(wanted).value_or(saved.word_length());
    if (needed == saved.word_length()) return;
    throw error(path, name + " needs words of " + std::to_string(needed) + " bases, and this model has " +
                          std::to_string(saved.word_length()) + "; run: linnet train REFERENCE --word " +
                          std::to_string(needed) + " -o MODEL");
}

}  // namespace

method chosen_method(const method_settings& settings) {
    for (const method candidate : all_methods) {
        if (to_string(candidate) == settings.name) return candidate;
    }
    throw usage_error("there is no method " + settings.name);
}

method_options chosen_options(const method_settings& settings) {
    const method chosen = chosen_method(settings);
    const auto belongs_to = [&](method owner, bool is_given, const std::string& option) {
        if (!is_given || owner == chosen) return;
        throw usage_error(option + " has no effect on " + settings.name + "; drop it, or add --method " +
                          std::string(to_string(owner)));
    };
    belongs_to(method::classifyreads, settings.margin.has_value(), "--margin");
    belongs_to(method::classifyreads, settings.species_gain.has_value(), "--species-gain");
    belongs_to(method::wang, settings.min_words.has_value(), "--min-words");
    belongs_to(method::bernoulli, settings.literal_trials, "--literal-trials");

    const method_options usual;
    return {settings.confidence.value_or(default_cutoff(chosen)), settings.margin.value_or(usual.margin),
            settings.species_gain.value_or(usual.species_gain), settings.min_words.value_or(usual.min_words),
            settings.literal_trials};
}

std::vector<std::pair<std::string, std::string>> settled_options(const method_settings& settings) {
    const method chosen = chosen_method(settings);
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

engine open_engine(const source_settings& source, const method_settings& settings, unsigned threads) {
    const method wanted = chosen_method(settings);
    chosen_options(settings);  // A wrong call should not wait for training.
    if (!source.model.empty()) {
        const model saved = open_model(source.model);
        check_model_serves(saved, source.model, wanted);
        return io::blaming(source.model, 0, [&] { return engine(saved, settings, threads); });
    }
    if (source.reference.path.empty()) throw usage_error("give --model MODEL, or --reference FILE");
    const unsigned asked = source.training.word_length;
    const unsigned word_length = required_word_length(wanted).value_or(asked != 0 ? asked : 8);
    if (asked != 0 && asked != word_length)
        throw usage_error(settings.name + " is defined for --word " + std::to_string(word_length) +
                          "; drop --word");
    if (!source.training.weights.empty() && wanted != method::calibrated)
        throw usage_error("--weights has no effect on " + settings.name + "; drop it, or drop --method");
    return {train_from(source, word_length, {&wanted, 1}, threads), settings, threads};
}

}  // namespace linnet::cli
