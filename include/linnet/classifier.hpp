// SPDX-License-Identifier: MIT
/// \file
/// A classifier, put together from five components at compile time.
#pragma once

#include <linnet/detail/lazy.hpp>
#include <linnet/detail/parallel.hpp>
#include <linnet/model/model_builder.hpp>
#include <linnet/pruning/bootstrap_pruning.hpp>
#include <linnet/pruning/calibrated_pruning.hpp>
#include <linnet/pruning/margin_pruning.hpp>
#include <linnet/reference/reference_builder.hpp>
#include <linnet/scorer/scored_read.hpp>
#include <linnet/scorer/wang_scorer.hpp>
#include <linnet/table/leave_out_table.hpp>
#include <linnet/table/word_table.hpp>

#include <iterator>
#include <type_traits>

namespace linnet {

template <unsigned K>
using default_scorer = std::conditional_t<(K <= 8), wang_scorer, wang_set_scorer>;

namespace detail {

template <class Policy>
struct workspace_of {
    struct type {};
};

template <class Policy>
requires requires {
    typename Policy::workspace;
}
struct workspace_of<Policy> {
    using type = typename Policy::workspace;
};

template <class Policy>
inline constexpr bool scores_words = !requires {
    requires !Policy::scores_words;
};

/// The table and the scorer, with the model that holds their sections.
template <class Encoder, class Table, class Scorer>
struct word_scoring {
    model source;
    Encoder encoder;
    Table table;
    Scorer scorer;

    explicit word_scoring(model given)
        : source(std::move(given)), table(source, encoder), scorer(source.sections(), table.lists()) {}
};

}  // namespace detail

/// Says which taxon a read came from, down to the rank `Level`. Once made, any number of threads may
/// share it, each with a workspace of its own.
template <unsigned K, rank Level = rank::species, class Pruning = calibrated_pruning,
          word_scorer Scorer = default_scorer<K>, word_encoder Encoder = kmer_encoder<K>,
          word_table<Encoder> Table = default_table<Encoder>, taxonomy_tree Tree = taxonomy>
requires(Encoder::length == K) &&
    pruning_policy<Pruning, scored_read<Encoder, Table, Scorer, Tree>> class classifier {
public:
    using read_type = scored_read<Encoder, Table, Scorer, Tree>;

    struct workspace_type {
        typename read_type::workspace read;
        typename detail::workspace_of<Pruning>::type pruning;
    };

    /// Takes what it needs from `source`, and computes what is missing there.
    explicit classifier(linnet::model source, Pruning policy = {}, unsigned threads = 0)
        : model_(checked(std::move(source))),
          tree_(model_.tree()),
          words_(first_words()),
          pruning_(std::move(policy)) {
        if constexpr (scores_words) model_ = words_.source;
        if constexpr (fits_scorer) {
            pruning_.fit(model_, words_.scorer, threads);
        } else if constexpr (requires { pruning_.fit(model_, threads); }) {
            pruning_.fit(model_, threads);
        }
    }

    static classifier train(reference source, train_options options = {}) {
        if constexpr (Level != rank::dynamic) options.rank = level_name();
        return classifier(build_model(std::move(source), K, options), {}, options.threads);
    }

    /// `records` is any range of {lineage, bases}: pairs, tuples, or structs of two members. A lineage is
    /// text such as "Bacteria;Bacillota;Bacilli". The records are numbered from 1, for their ids.
    template <class Range>
    requires requires(Range& records) { std::begin(records); }
    static classifier train(Range&& records, const train_options& options = {}) {
        reference_builder builder;
        std::size_t number = 0;
        for (const auto& [lineage, bases] : records)
            builder.add(std::to_string(++number), lineage, std::string(bases));
        return train(std::move(builder).finish(), options);
    }

    static classifier open(const std::string& path) {
        auto source = linnet::model::open(path);
        try {
            return classifier(std::move(source));
        } catch (const error& fault) {
            throw error(path, fault.cause());
        }
    }

    void save(const std::string& path) const { model_.save(path); }

    const linnet::model& model() const { return model_; }
    const Tree& tree() const { return tree_; }
    /// For its settings, such as `cutoff`. Change them only while no thread classifies.
    Pruning& pruning() { return pruning_; }
    const Pruning& pruning() const { return pruning_; }

    /// Scratch memory for one thread, and this classifier.
    workspace_type workspace(instruction_set isa = default_instruction_set()) const {
        workspace_type work;
        work.read.isa = isa;
        return work;
    }

    /// Depends on the bases and the model alone. Allocates only to grow `work`.
    call classify(std::string_view bases, workspace_type& work) const {
        auto read = read_for_policy(bases, work);
        return prune(read, work);
    }

    /// A call for each of `reads`, in order: a random-access range of anything that gives a string view.
    template <class Range>
    requires requires(const Range& reads) { std::string_view(std::begin(reads)[0]); }
    std::vector<call> classify(const Range& reads, unsigned threads = 0) const {
        std::vector<call> calls(std::size(reads));
        std::vector<workspace_type> work(detail::thread_count(threads), workspace());
        detail::parallel_for(calls.size(), threads, [&](std::size_t i, unsigned worker) {
            calls[i] =
                classify(std::string_view(std::begin(reads)[static_cast<std::ptrdiff_t>(i)]), work[worker]);
        });
        return calls;
    }

    /// The scorer's best `count` classes; none if the read has no word. Valid until `work` is used again.
    std::span<const hit> hits(std::string_view bases, std::size_t count, workspace_type& work) const {
        read_type read = scored(bases, work);
        if (read.words().empty()) return {};
        const auto found = read.hits(count);
        return found.first(std::min(count, found.size()));
    }

    /// The call had the records `left_out` not been in the reference. Milliseconds, unless the policy has
    /// a `prune_without` of its own.
    call classify_without(std::string_view bases, record_range left_out, workspace_type& work) const {
        if (model_.records().empty())
            throw error("the model holds no sequences to leave out; train one from the reference itself");
        if (left_out.size() >= model_.classes().total_records()) return unassigned(call_status::no_match);
        if constexpr (requires(read_type & read) { pruning_.prune_without(read, left_out, work.pruning); }) {
            auto read = read_for_policy(bases, work);
            return pruning_.prune_without(read, left_out, work.pruning);
        } else {
            using rest_table = detail::leave_out_table<Encoder>;
            using rest_read = scored_read<Encoder, rest_table, Scorer, Tree>;
            rest_table table(model_, words().encoder, words().table, bases, left_out);
            Scorer scorer(table.sections(), table.lists());
            if constexpr (fits_scorer && resampling_scorer<Scorer>) scorer.prepare_trials(table.sections());
            typename rest_read::workspace rest_work;
            rest_work.isa = work.read.isa;
            rest_read read(words().encoder, table, scorer, tree_, bases, rest_work);
            return prune(read, work);
        }
    }

private:
    using word_scoring = detail::word_scoring<Encoder, Table, Scorer>;
    static constexpr bool scores_words = detail::scores_words<Pruning>;
    using kept_words = std::conditional_t<scores_words, word_scoring, detail::lazy<word_scoring>>;
    static constexpr bool fits_scorer = requires(Pruning & policy, linnet::model& source, Scorer& scorer) {
        policy.fit(source, scorer, 0U);
    };

    static constexpr std::string_view level_name() {
        return Level == rank::genus ? "genus" : Level == rank::species ? "species" : "subtype";
    }

    /// Refuses a model with other words, or with classes below `Level`.
    static linnet::model checked(linnet::model source) {
        if (source.word_length() != K) {
            throw error("the model has words of " + std::to_string(source.word_length()) + " bases, not " +
                        std::to_string(K) + "; train it again with --word " + std::to_string(K));
        }
        if (Level != rank::dynamic && detail::level_index(source.tree(), std::string(level_name())) + 1 !=
                                          source.tree().ranks().size()) {
            throw error("the model goes down to " + std::string(source.level()) + ", not " +
                        std::string(level_name()) + "; open it with rank::dynamic, or train it again");
        }
        std::vector<typename Encoder::word> sample;
        Encoder().encode("GATTACAGGCTTAACCGTAGCATCGGTCAATGCCTAGGATCCATGTTGACGCTAAGTCTGCAAC", sample);
        if (!source.sections().has("words.sample")) source.sections().put("words.sample", sample);
        const auto stored = source.sections().get<typename Encoder::word>("words.sample");
        if (!std::equal(sample.begin(), sample.end(), stored.begin(), stored.end())) {
            throw error("the model was trained with another encoder; open it with that one");
        }
        return source;
    }

    kept_words first_words() const {
        if constexpr (scores_words) {
            return word_scoring(model_);
        } else {
            return {};
        }
    }

    const word_scoring& words() const {
        if constexpr (scores_words) {
            return words_;
        } else {
            return words_.get(model_);
        }
    }

    read_type scored(std::string_view bases, workspace_type& work) const {
        const word_scoring& parts = words();
        return {parts.encoder, parts.table, parts.scorer, tree_, bases, work.read};
    }

    auto read_for_policy(std::string_view bases, workspace_type& work) const {
        if constexpr (scores_words) {
            return scored(bases, work);
        } else {
            return plain_read<Tree>(tree_, bases, work.read);
        }
    }

    template <class Read>
    call prune(Read& read, workspace_type& work) const {
        if constexpr (requires { typename Pruning::workspace; }) {
            return pruning_.prune(read, work.pruning);
        } else {
            return pruning_.prune(read);
        }
    }

    linnet::model model_;

    /// The shipped tree is the model's own, which copies of the model keep alive.
    std::conditional_t<std::same_as<Tree, taxonomy>, std::reference_wrapper<const Tree>, Tree> tree_;
    kept_words words_;
    Pruning pruning_;
};

/// Illumina's published method: 32-mers and margin pruning.
template <rank Level = rank::species>
using classify_reads = classifier<32, Level, margin_pruning>;

/// Wang's published method, as the RDP Classifier runs it: 8-mers and a bootstrap.
template <rank Level = rank::genus>
using rdp = classifier<8, Level, bootstrap_pruning>;

}  // namespace linnet
