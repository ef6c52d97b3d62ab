// SPDX-License-Identifier: MIT
/// \file
/// A classifier whose method and word length are chosen at run time. Slow to compile: include it once.
#pragma once

#include <linnet/classifier.hpp>
#include <linnet/evidence_finder.hpp>
#include <linnet/method.hpp>
#include <linnet/pruning/majority_pruning.hpp>
#include <linnet/scorer/bernoulli_scorer.hpp>

#include <variant>

namespace linnet {

class any_classifier {
    using variant = std::variant<classifier<8, rank::dynamic>, classifier<32, rank::dynamic>,
                                 classify_reads<rank::dynamic>, rdp<rank::dynamic>,
                                 classifier<8, rank::dynamic, majority_pruning, bernoulli_scorer>>;

    template <class Variant>
    struct workspaces;
    template <class... Classifier>
    struct workspaces<std::variant<Classifier...>> {
        using type = std::variant<typename Classifier::workspace_type...>;
    };

    template <class Workspace, class Use>
    decltype(auto) visit(Workspace& work, const Use& use) const {
        return std::visit(
            [&](const auto& chosen) {
                return use(chosen, std::get<decltype(chosen.workspace())>(work.chosen));
            },
            chosen_);
    }

public:
    struct workspace_type {
        workspaces<variant>::type chosen;
        evidence_finder::workspace evidence;
    };

    /// Computes what the method needs and the model lacks. Throws if the model cannot serve it.
    any_classifier(linnet::model source, method chosen, const method_options& options = {},
                   unsigned threads = 0)
        : chosen_(choose(std::move(source), chosen, options, threads)) {}

    const linnet::model& model() const {
        return std::visit([](const auto& chosen) -> const linnet::model& { return chosen.model(); }, chosen_);
    }
    const taxonomy& tree() const { return model().tree(); }

    workspace_type workspace(instruction_set isa = default_instruction_set()) const {
        return std::visit(
            [isa](const auto& chosen) {
                return workspace_type{chosen.workspace(isa), {isa, {}, {}}};
            },
            chosen_);
    }

    call classify(std::string_view bases, workspace_type& work) const {
        return visit(work, [&](const auto& chosen, auto& own) { return chosen.classify(bases, own); });
    }

    /// `left_out` is one record or one clade.
    call classify_without(std::string_view bases, record_range left_out, workspace_type& work) const {
        return visit(work, [&](const auto& chosen, auto& own) {
            return chosen.classify_without(bases, left_out, own);
        });
    }

    std::span<const hit> hits(std::string_view bases, std::size_t count, workspace_type& work) const {
        return visit(work, [&](const auto& chosen, auto& own) { return chosen.hits(bases, count, own); });
    }

    /// The first call builds an index of the records, if the model has none.
    evidence explain(std::string_view bases, workspace_type& work) const {
        return evidence_.get(model()).explain(bases, work.evidence);
    }

private:
    template <std::size_t Index, class Policy>
    static variant make(linnet::model source, Policy policy, const method_options& options,
                        unsigned threads) {
        policy.cutoff = options.confidence.value_or(policy.cutoff);
        return variant(std::in_place_index<Index>, std::move(source), std::move(policy), threads);
    }

    static variant choose(linnet::model source, method chosen, const method_options& options,
                          unsigned threads) {
        if (chosen == method::classifyreads)
            return make<2>(std::move(source), margin_pruning{options.margin, options.species_gain}, options,
                           threads);
        if (chosen == method::wang)
            return make<3>(std::move(source), bootstrap_pruning{.min_words = options.min_words}, options,
                           threads);
        if (chosen == method::bernoulli) {
            majority_pruning policy;
            policy.literal_trials = options.literal_trials;
            return make<4>(std::move(source), policy, options, threads);
        }
        if (source.word_length() == 32)
            return make<1>(std::move(source), calibrated_pruning(), options, threads);
        return make<0>(std::move(source), calibrated_pruning(), options, threads);
    }

    variant chosen_;
    detail::lazy<evidence_finder> evidence_;
};

/// A model of 8-mers or 32-mers that opens at once for each of the methods `prepare_for`.
inline model train_model(reference source, unsigned word_length, std::span<const method> prepare_for,
                         const train_options& options = {}) {
    model trained = build_model(std::move(source), word_length, options);
    for (const method next : prepare_for)
        trained = any_classifier(trained, next, {}, options.threads).model();
    return trained;
}

}  // namespace linnet
