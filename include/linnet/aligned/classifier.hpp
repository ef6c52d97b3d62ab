// SPDX-License-Identifier: MIT
/// \file
/// Bayesian predictive classification of aligned sequences into known classes.
#pragma once

#include <linnet/aligned/classification.hpp>
#include <linnet/aligned/detail/class_reach.hpp>
#include <linnet/aligned/labelled_alignment.hpp>
#include <linnet/aligned/marginal.hpp>
#include <linnet/aligned/tempering.hpp>

#include <algorithm>
#include <concepts>
#include <string>
#include <utility>
#include <vector>

namespace linnet::aligned {

/// What is learnt from a labelled alignment. Any method can classify with it, from any number of threads.
class trained_classes {
public:
    /// Throws unless every row has a label, there are two classes or more, each has a base somewhere, and
    /// some column varies.
    template <column_prior Prior = symmetric_prior>
    explicit trained_classes(const labelled_alignment& training, const Prior& prior = {},
                             tempering probabilities = tempering::cross_validated)
        : names_(class_names(training)),
          columns_(training.rows.columns()),
          rows_(training.rows.size()),
          model_(training.rows, prior, rows_) {
        const detail::site_list& sites = model_.sites();
        if (sites.size() == 0) {
            throw error(
                "the reference sequences do not differ in any column, so nothing tells the classes "
                "apart; use a more variable region");
        }
        detail::check_table_size(names_.size(), sites.size());
        tallies_.assign(names_.size(), detail::tally(sites.size()));
        std::vector<class_id> labels;
        std::vector<detail::deviation> deviations;
        for (std::size_t row = 0; row < rows_; ++row) {
            const auto name = std::lower_bound(names_.begin(), names_.end(), training.labels[row]);
            labels.push_back(static_cast<class_id>(name - names_.begin()));
            deviations.clear();
            sites.encode(training.rows.row(row), deviations);
            tallies_[labels.back()].add(deviations);
        }
        for (class_id each = 0; each < names_.size(); ++each) check_has_data(each);
        reach_ = {training.rows, labels, sites, tallies_};
        if (probabilities == tempering::cross_validated)
            temperatures_ = detail::fit_temperatures(training.rows, labels, names_.size(), prior);
    }

    /// Sorted; a `class_id` indexes it.
    const std::vector<std::string>& names() const { return names_; }

    std::size_t columns() const { return columns_; }
    std::size_t variable_columns() const { return model_.sites().size(); }
    /// By class: what divides the gains of a query that is likest it. Empty if nothing is tempered.
    const std::vector<double>& temperatures() const { return temperatures_; }

    /// Labels the queries, which must have the training rows' columns. Those without data, or far from
    /// their marginal class, are set aside first, so that they neither distort a class nor count for it.
    template <labelling_method Method>
    classification classify(const alignment& queries, const Method& method, unsigned threads = 0) const {
        queries.require_columns(columns_);
        const detail::item_set all(model_.sites(), queries);
        classification result(marginal{}(problem_of(model_, all, threads)));
        std::vector<std::size_t> kept;
        for (std::size_t item = 0; item < queries.size(); ++item) {
            const auto pair = reach_.compare(queries.row(item), result.labels[item]);
            result.distances[item] = detail::share_differing(pair);
            if (all.is_blank(item)) {
                result.statuses[item] = item_status::no_data;
            } else if (reach_.is_far(pair, result.labels[item])) {
                result.statuses[item] = item_status::far;
            } else {
                kept.push_back(item);
            }
        }
        if (std::same_as<Method, marginal> && kept.size() == queries.size()) return result;

        column_model model = model_;
        model.reserve(rows_ + kept.size());
        const detail::item_set items(all, kept);
        result.take_rows(method(problem_of(model, items, threads)), kept);
        for (const std::size_t item : kept) {
            result.distances[item] =
                detail::share_differing(reach_.compare(queries.row(item), result.labels[item]));
        }
        if (result.sampling) {
            for (const std::size_t item : result.sampling->disputed)
                result.statuses[item] = item_status::unsettled;
        }
        return result;
    }

private:
    problem problem_of(const column_model& model, const detail::item_set& items, unsigned threads) const {
        return {.model = model,
                .training = tallies_,
                .items = items,
                .threads = threads,
                .temperatures = temperatures_};
    }

    static std::vector<std::string> class_names(const labelled_alignment& training) {
        for (std::size_t row = 0; row < training.rows.size(); ++row) {
            if (row >= training.labels.size() || training.labels[row].empty())
                throw error("sequence " + linnet::detail::in_quotes(training.rows.id(row)) +
                            " has no class; label it or remove it");
        }
        if (training.labels.size() > training.rows.size())
            throw error("there are more labels than sequences; give one label for each");
        std::vector<std::string> names = training.labels;
        std::sort(names.begin(), names.end());
        names.erase(std::unique(names.begin(), names.end()), names.end());
        if (names.empty()) throw error("there are no reference sequences; give some for two classes or more");
        if (names.size() == 1)
            throw error("every reference sequence is in class " + linnet::detail::in_quotes(names[0]) +
                        "; give two classes or more");
        return names;
    }

    void check_has_data(class_id which) const {
        for (std::size_t site = 0; site < variable_columns(); ++site) {
            if (tallies_[which].known(site) != 0) return;
        }
        throw error("class " + linnet::detail::in_quotes(names_[which]) +
                    " is empty: its sequences have only gaps or ambiguous " +
                    "letters where the others vary; add a sequence or remove the class");
    }

    std::vector<std::string> names_;
    std::size_t columns_;
    std::size_t rows_;
    column_model model_;
    std::vector<detail::tally> tallies_;
    detail::class_reach reach_;
    std::vector<double> temperatures_;
};

/// Trained classes with their method and prior chosen at compile time.
template <labelling_method Method = marginal, column_prior Prior = symmetric_prior>
class classifier {
public:
    static classifier train(const labelled_alignment& training, Method method = {}, const Prior& prior = {},
                            tempering probabilities = tempering::cross_validated) {
        return {trained_classes(training, prior, probabilities), std::move(method)};
    }

    classification classify(const alignment& queries, unsigned threads = 0) const {
        return classes_.classify(queries, method_, threads);
    }

    const trained_classes& classes() const { return classes_; }
    const std::string& name(class_id of) const { return classes_.names()[of]; }

private:
    classifier(trained_classes classes, Method method)
        : classes_(std::move(classes)), method_(std::move(method)) {}

    trained_classes classes_;
    Method method_;
};

}  // namespace linnet::aligned
