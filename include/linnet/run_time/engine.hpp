// SPDX-License-Identifier: MIT
/// \file
/// Hides which `classifier` an `any_classifier` holds.
#pragma once

#include <linnet/call_cache.hpp>
#include <linnet/classifier.hpp>
#include <linnet/detail/lazy.hpp>
#include <linnet/evidence_finder.hpp>

#include <unordered_map>

namespace linnet::detail {

struct engine_workspace {
    call_cache cache{};
    virtual ~engine_workspace() = default;
};

class engine {
public:
    linnet::method method;
    double cutoff;

    engine(linnet::method chosen, double least) : method(chosen), cutoff(least) {}
    virtual ~engine() = default;

    virtual const linnet::model& model() const = 0;
    virtual std::unique_ptr<engine_workspace> workspace(instruction_set isa) const = 0;
    virtual call classify(std::string_view bases, engine_workspace& work) const = 0;
    virtual call classify_without(std::string_view bases, record_range left_out,
                                  engine_workspace& work) const = 0;
    virtual std::span<const hit> hits(std::string_view bases, std::size_t count,
                                      engine_workspace& work) const = 0;
    virtual evidence explain(std::string_view bases, engine_workspace& work) const = 0;

    virtual std::optional<linnet::prior> prior() const { return {}; }
    virtual bool learns_prior() const { return false; }
    virtual std::shared_ptr<const engine> with_prior(const std::optional<linnet::prior>& /*given*/) const {
        throw error(std::string(to_string(method)) + " has no prior; use the method calibrated");
    }
    /// Only if it `learns_prior`. `sequences` are distinct.
    virtual std::shared_ptr<const engine> fitted_to(std::span<const std::string_view> /*sequences*/,
                                                    unsigned /*threads*/,
                                                    const progress_callback& /*progress*/) const {
        return with_prior({});
    }
};

/// What every method does alike.
template <class Classifier>
class engine_of : public engine {
public:
    engine_of(linnet::method chosen, Classifier made)
        : engine(chosen, made.pruning().cutoff), chosen_(std::move(made)) {}

    const linnet::model& model() const override { return chosen_.model(); }

    std::unique_ptr<engine_workspace> workspace(instruction_set isa) const override {
        auto work = std::make_unique<own_workspace>();
        work->chosen = chosen_.workspace(isa);
        work->evidence.isa = isa;
        return work;
    }

    call classify(std::string_view bases, engine_workspace& work) const override {
        return chosen_.classify(bases, own(work).chosen);
    }
    call classify_without(std::string_view bases, record_range left_out,
                          engine_workspace& work) const override {
        return chosen_.classify_without(bases, left_out, own(work).chosen);
    }
    std::span<const hit> hits(std::string_view bases, std::size_t count,
                              engine_workspace& work) const override {
        return chosen_.hits(bases, count, own(work).chosen);
    }
    evidence explain(std::string_view bases, engine_workspace& work) const override {
        if constexpr (record_scorer<typename Classifier::read_type::scorer_type>) {
            return chosen_.explain(bases, own(work).chosen);
        } else {
            return evidence_.get(model()).explain(bases, own(work).evidence);
        }
    }

protected:
    const Classifier& chosen() const { return chosen_; }
    Classifier& chosen() { return chosen_; }

private:
    struct own_workspace : engine_workspace {
        typename Classifier::workspace_type chosen;
        evidence_finder::workspace evidence;
    };

    static own_workspace& own(engine_workspace& work) { return static_cast<own_workspace&>(work); }

    Classifier chosen_;
    lazy<evidence_finder> evidence_;
};

/// The default method, which has a prior.
template <unsigned K>
class calibrated_engine : public engine_of<classifier<K, rank::dynamic>> {
    using base = engine_of<classifier<K, rank::dynamic>>;

public:
    using base::base;

    call classify(std::string_view bases, engine_workspace& work) const override {
        const auto found = calls_.find(bases);
        return found == calls_.end() ? base::classify(bases, work) : found->second;
    }

    std::optional<linnet::prior> prior() const override { return this->chosen().pruning().prior(); }
    bool learns_prior() const override { return learns_; }

    std::shared_ptr<const engine> with_prior(const std::optional<linnet::prior>& given) const override {
        return settled(given.value_or(this->chosen().pruning().reference_prior()));
    }

    std::shared_ptr<const engine> fitted_to(std::span<const std::string_view> sequences, unsigned threads,
                                            const progress_callback& progress) const override {
        const auto& chosen = this->chosen();
        std::vector<assessment> assessed(sequences.size());
        std::vector work(thread_count(threads), chosen.workspace());
        parallel_for(sequences.size(), threads, [&](std::size_t i, unsigned worker) {
            if (worker == 0 && progress) progress(i, sequences.size());
            auto read = chosen.scored(sequences[i], work[worker]);
            assessed[i] = chosen.pruning().assess(read, work[worker].pruning);
        });
        auto fitted = settled(chosen.pruning().fit_prior(assessed));
        fitted->sequences_.assign(sequences.begin(), sequences.end());
        for (std::size_t i = 0; i < sequences.size(); ++i)
            fitted->calls_.emplace(fitted->sequences_[i],
                                   fitted->chosen().pruning().decide(assessed[i], chosen.tree()));
        return fitted;
    }

private:
    std::shared_ptr<calibrated_engine> settled(const linnet::prior& given) const {
        auto copy = std::make_shared<calibrated_engine>(this->method, this->chosen());
        copy->chosen().pruning().use_prior(given);
        copy->learns_ = false;
        return copy;
    }

    struct text_hash {
        std::size_t operator()(std::string_view text) const { return hash_bytes(text.data(), text.size()); }
    };

    bool learns_ = true;
    // Those that the prior was fitted on need no second search.
    std::vector<std::string> sequences_;
    std::unordered_map<std::string_view, call, text_hash> calls_;
};

}  // namespace linnet::detail
