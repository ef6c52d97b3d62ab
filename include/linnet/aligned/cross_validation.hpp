// SPDX-License-Identifier: MIT
/// \file
/// Measures a method on labelled sequences whose labels are hidden from it.
#pragma once

#include <linnet/aligned/classifier.hpp>
#include <linnet/aligned/detail/folds.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace linnet::aligned {

struct validation_options {
    /// Each class is dealt into this many folds, and each fold is hidden in turn.
    unsigned folds = 5;
    /// If not 0, each of the `folds` rounds instead trains on this many random rows of every class and
    /// hides the rest. That is the case in which the methods differ most.
    std::size_t train_per_class = 0;
    std::uint64_t seed = 1;
    unsigned threads = 0;
    /// Each round fits its temperatures on its own training rows.
    tempering probabilities = tempering::cross_validated;
};

struct validation_score {
    /// Hidden rows classified, over all rounds; those given their own class; those flagged as far.
    std::size_t tested = 0, right = 0, far = 0;
    /// The mean, over the classes tested, of the share right.
    double class_accuracy = 0;
    /// The mean probability stated for the class given. Above `accuracy()`, it is overconfidence.
    double mean_probability = 0;
    /// Classes with too few rows to hide one. They are trained on, and can still be wrongly given.
    std::vector<std::string> untested_classes;

    double accuracy() const { return static_cast<double>(right) / static_cast<double>(tested); }
};

/// The rounds depend on the labels and options alone, so methods and priors are compared on equal terms.
/// Throws if no class is large enough to hide a row.
template <labelling_method Method, column_prior Prior = symmetric_prior>
validation_score cross_validate(const labelled_alignment& data, const Method& method,
                                const validation_options& options = {}, const Prior& prior = {}) {
    const std::vector<std::string> names = trained_classes(data, prior, tempering::none).names();
    std::map<std::string, validation_score> by_class;
    validation_score score;
    for (const auto& [training, hidden] :
         detail::deal_rounds(data.labels, options.folds, options.train_per_class, options.seed)) {
        if (hidden.empty()) continue;
        const classification result = trained_classes(data.select(training), prior, options.probabilities)
                                          .classify(data.rows.select(hidden), method, options.threads);
        for (std::size_t item = 0; item < hidden.size(); ++item) {
            const std::string& truth = data.labels[hidden[item]];
            const bool right =
                result.statuses[item] != item_status::no_data && names[result.labels[item]] == truth;
            for (validation_score* sums : {&score, &by_class[truth]}) {
                ++sums->tested;
                sums->right += right ? 1 : 0;
            }
            score.mean_probability += result.probability(item);
        }
        score.far += result.count(item_status::far);
    }
    if (score.tested == 0)
        throw error("no class has enough sequences to train on some and test another; add sequences");
    score.mean_probability /= static_cast<double>(score.tested);
    for (const auto& [name, sums] : by_class)
        score.class_accuracy += sums.accuracy() / static_cast<double>(by_class.size());
    for (const std::string& name : names) {
        if (!by_class.contains(name)) score.untested_classes.push_back(name);
    }
    return score;
}

}  // namespace linnet::aligned
