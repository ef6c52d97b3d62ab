// SPDX-License-Identifier: MIT
/// \file
/// From a method and a model to the classifier that serves them.
#pragma once

#include <linnet/pruning/majority_pruning.hpp>
#include <linnet/run_time/engine.hpp>
#include <linnet/scorer/bernoulli_scorer.hpp>

namespace linnet::detail {

inline void check_model_serves(const model& source, method wanted) {
    const std::string name(to_string(wanted));
    if (source.records().empty() && wanted != method::wang) {
        throw error(
            "this model came from the RDP Classifier and holds no sequences, so it serves only --method "
            "wang; for " +
            name + ", train on the reference itself");
    }
    if (takes_word_length(wanted, source.word_length())) return;
    const std::string needed = std::to_string(required_word_length(wanted).value_or(8));
    throw error(name + " needs words of " + (wanted == method::calibrated ? "8, 12, 16 or 32" : needed) +
                " bases, and this model has " + std::to_string(source.word_length()) +
                "; run: linnet train MODEL --word " + needed + " -o NEW");
}

inline std::shared_ptr<const engine> choose_engine(model source, method chosen, const method_options& options,
                                                   unsigned threads, const progress_callback& progress) {
    check_model_serves(source, chosen);
    const double cutoff = options.confidence.value_or(default_cutoff(chosen));
    if (!(cutoff >= 0 && cutoff <= 1)) throw error("the confidence must be a number from 0 to 1");
    const auto published = [&]<class Classifier>(std::type_identity<Classifier>,
                                                 auto policy) -> std::shared_ptr<const engine> {
        policy.cutoff = cutoff;
        return std::make_shared<engine_of<Classifier>>(chosen,
                                                       Classifier(std::move(source), policy, threads));
    };
    const auto calibrated =
        [&]<unsigned K>(std::integral_constant<unsigned, K>) -> std::shared_ptr<const engine> {
        calibrated_pruning policy;
        policy.cutoff = cutoff;
        policy.progress = progress;
        return std::make_shared<calibrated_engine<K>>(
            chosen, classifier<K, rank::dynamic>(std::move(source), policy, threads));
    };

    if (chosen == method::classifyreads)
        return published(std::type_identity<classify_reads<rank::dynamic>>(),
                         margin_pruning{options.margin, options.species_gain});
    if (chosen == method::wang)
        return published(std::type_identity<rdp<rank::dynamic>>(),
                         bootstrap_pruning{.min_words = options.min_words});
    if (chosen == method::bernoulli) {
        majority_pruning policy;
        policy.literal_trials = options.literal_trials;
        return published(
            std::type_identity<classifier<8, rank::dynamic, majority_pruning, bernoulli_scorer>>(), policy);
    }
    if (source.word_length() == 12) return calibrated(std::integral_constant<unsigned, 12>());
    if (source.word_length() == 16) return calibrated(std::integral_constant<unsigned, 16>());
    if (source.word_length() == 32) return calibrated(std::integral_constant<unsigned, 32>());
    return calibrated(std::integral_constant<unsigned, 8>());
}

}  // namespace linnet::detail
