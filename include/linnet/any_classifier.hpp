// SPDX-License-Identifier: MIT
/// \file
/// Defines the members of `any_classifier`, which light.hpp declares and describes. Slow to compile.
#pragma once

#include <linnet/light.hpp>
#include <linnet/run_time/choose_engine.hpp>
#include <linnet/run_time/run_sample.hpp>

namespace linnet {

template <class T>
basic_any_classifier<T>::workspace_type::workspace_type(std::unique_ptr<detail::engine_workspace> own)
    : own_(std::move(own)) {}
template <class T>
basic_any_classifier<T>::workspace_type::workspace_type(workspace_type&&) noexcept = default;
template <class T>
auto basic_any_classifier<T>::workspace_type::operator=(workspace_type&&) noexcept
    -> workspace_type& = default;
template <class T>
basic_any_classifier<T>::workspace_type::~workspace_type() = default;

template <class T>
basic_any_classifier<T>::basic_any_classifier(linnet::model source, linnet::method chosen,
                                              const method_options& options, unsigned threads,
                                              const progress_callback& progress)
    : engine_(detail::choose_engine(std::move(source), chosen, options, threads, progress)) {}

template <class T>
auto basic_any_classifier<T>::open(const std::string& path, linnet::method chosen,
                                   const method_options& options, unsigned threads,
                                   const progress_callback& progress) -> basic_any_classifier {
    return detail::blaming(path, 0, [&] {
        return basic_any_classifier(linnet::model::open(path), chosen, options, threads, progress);
    });
}

template <class T>
auto basic_any_classifier<T>::train(reference source, linnet::method chosen, unsigned word_length,
                                    const train_options& options) -> basic_any_classifier {
    if (word_length == 0) word_length = required_word_length(chosen).value_or(8);
    if (!takes_word_length(chosen, word_length)) {
        throw error(std::string(to_string(chosen)) + " takes no words of " + std::to_string(word_length) +
                    " bases; leave the word length to it");
    }
    return {
        build_model(std::move(source), word_length, options), chosen, {}, options.threads, options.progress};
}

template <class T>
auto basic_any_classifier<T>::with_method(linnet::method chosen, const method_options& options,
                                          unsigned threads, const progress_callback& progress) const
    -> basic_any_classifier {
    return {model(), chosen, options, threads, progress};
}

template <class T>
void basic_any_classifier<T>::save(const std::string& path, bool compact) const {
    (compact ? model().compact() : model()).save(path);
}

template <class T>
const model& basic_any_classifier<T>::model() const {
    return engine_->model();
}

template <class T>
const taxonomy& basic_any_classifier<T>::tree() const {
    return model().tree();
}

template <class T>
std::string_view basic_any_classifier<T>::record_id(std::uint32_t record) const {
    return model().records().id(record);
}

template <class T>
method basic_any_classifier<T>::method() const {
    return engine_->method;
}

template <class T>
double basic_any_classifier<T>::cutoff() const {
    return engine_->cutoff;
}

template <class T>
std::optional<prior> basic_any_classifier<T>::prior() const {
    return engine_->prior();
}

template <class T>
bool basic_any_classifier<T>::learns_prior() const {
    return engine_->learns_prior();
}

template <class T>
auto basic_any_classifier<T>::with_prior(const std::optional<linnet::prior>& given) const
    -> basic_any_classifier {
    return basic_any_classifier(engine_->with_prior(given));
}

template <class T>
auto basic_any_classifier<T>::fitted_to(std::span<const std::string_view> sequences,
                                        const batch_options& options) const -> basic_any_classifier {
    if (!learns_prior()) return *this;
    run_sample sample;
    for (const std::string_view sequence : sequences) sample.add(sequence);
    return basic_any_classifier(engine_->fitted_to(sample.sequences(), options.threads, options.progress));
}

template <class T>
call_table basic_any_classifier<T>::classify(std::span<const std::string_view> reads,
                                             const batch_options& options) const {
    const auto report = [&](std::size_t done) {
        if (options.progress) options.progress(done, reads.size());
    };
    if (learns_prior()) {
        std::size_t count = 0;
        for (run_head head; count < reads.size() && !head.is_full(); ++count) head.count(reads[count]);
        const batch_options fitting{.threads = options.threads,
                                    .progress = [&](std::size_t, std::size_t) { report(0); }};
        return fitted_to(reads.first(count), fitting).classify(reads, options);
    }

    call_table table(tree(), reads.size());
    table.prior = prior();
    if (options.evidence) table.evidence.resize(reads.size());
    if (options.hits != 0) table.hits.resize(reads.size());
    constexpr std::size_t reads_per_job = 64;
    std::vector<std::optional<workspace_type>> workspaces(detail::thread_count(options.threads));
    detail::parallel_for(detail::divide_up(reads.size(), reads_per_job), options.threads,
                         [&](std::size_t job, unsigned worker) {
                             std::optional<workspace_type>& kept = workspaces[worker];
                             workspace_type& work = kept ? *kept : kept.emplace(workspace());
                             if (worker == 0) report(job * reads_per_job);
                             for (std::size_t i = job * reads_per_job;
                                  i < std::min((job + 1) * reads_per_job, reads.size()); ++i) {
                                 table.set(i, classify(reads[i], work), tree());
                                 if (options.evidence) table.evidence[i] = explain(reads[i], work);
                                 if (options.hits == 0) continue;
                                 const auto found = hits(reads[i], options.hits, work);
                                 table.hits[i].assign(found.begin(), found.end());
                             }
                         });
    report(reads.size());
    return table;
}

template <class T>
auto basic_any_classifier<T>::workspace(instruction_set isa) const -> workspace_type {
    return workspace_type(engine_->workspace(isa));
}

template <class T>
call basic_any_classifier<T>::classify(std::string_view bases, workspace_type& work) const {
    return work.own_->cache.get(
        bases, [&](std::string_view unseen) { return engine_->classify(unseen, *work.own_); });
}

template <class T>
call basic_any_classifier<T>::classify_without(std::string_view bases, record_range left_out,
                                               workspace_type& work) const {
    return engine_->classify_without(bases, left_out, *work.own_);
}

template <class T>
std::span<const hit> basic_any_classifier<T>::hits(std::string_view bases, std::size_t count,
                                                   workspace_type& work) const {
    return engine_->hits(bases, count, *work.own_);
}

template <class T>
evidence basic_any_classifier<T>::explain(std::string_view bases, workspace_type& work) const {
    if (model().records().empty())
        throw error("this model holds no sequences; for evidence, train on the reference itself");
    return engine_->explain(bases, *work.own_);
}

}  // namespace linnet
