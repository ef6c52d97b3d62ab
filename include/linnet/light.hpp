// SPDX-License-Identifier: MIT
/// \file
/// Declares `any_classifier`, the classifier that is chosen at run time, and is quick to compile. One file of
/// the program must include <linnet/compiled.hpp>. Or include <linnet/any_classifier.hpp>, which needs none.
#pragma once

#include <linnet/instruction_set.hpp>
#include <linnet/method.hpp>
#include <linnet/model/record_range.hpp>
#include <linnet/model/train_options.hpp>
#include <linnet/prior.hpp>
#include <linnet/run_time/call_table.hpp>

#include <memory>
#include <span>

namespace linnet {

class model;

namespace detail {
class engine;
struct engine_workspace;
}  // namespace detail

struct batch_options {
    unsigned threads = 0;   ///< 0: the cores that this process may use.
    bool evidence = false;  ///< Fills `call_table::evidence`.
    std::size_t hits = 0;   ///< Fills `call_table::hits` with so many for each read.
    progress_callback progress{};
};

/// Cheap to copy, and never changes: any number of threads may share one. It is a template only so that its
/// members can be compiled in one place.
template <class = void>
class basic_any_classifier {
public:
    /// For one thread, and the classifier that made it. It remembers recent calls.
    class workspace_type {
    public:
        workspace_type(workspace_type&&) noexcept;
        workspace_type& operator=(workspace_type&&) noexcept;
        ~workspace_type();

    private:
        friend basic_any_classifier;
        explicit workspace_type(std::unique_ptr<detail::engine_workspace> own);
        std::unique_ptr<detail::engine_workspace> own_;
    };

    /// Computes what the method needs and the model lacks. Throws if the model cannot serve it.
    basic_any_classifier(linnet::model source, linnet::method chosen, const method_options& options = {},
                         unsigned threads = 0, const progress_callback& progress = {});

    static basic_any_classifier open(const std::string& path, linnet::method chosen = method::calibrated,
                                     const method_options& options = {}, unsigned threads = 0,
                                     const progress_callback& progress = {});

    /// A `word_length` of 0 is the method's own, or 8.
    static basic_any_classifier train(reference source, linnet::method chosen = method::calibrated,
                                      unsigned word_length = 0, const train_options& options = {});

    /// The same model, with another method or other options.
    basic_any_classifier with_method(linnet::method chosen, const method_options& options = {},
                                     unsigned threads = 0, const progress_callback& progress = {}) const;

    /// `compact` leaves out the large tables.
    void save(const std::string& path, bool compact = false) const;

    const linnet::model& model() const;
    const taxonomy& tree() const;
    std::string_view record_id(std::uint32_t record) const;
    linnet::method method() const;
    double cutoff() const;

    /// That under which it states its confidences. None for the published methods.
    std::optional<linnet::prior> prior() const;
    /// Whether it has a prior, and has been neither given one nor fitted. It then has the reference's own.
    bool learns_prior() const;
    /// With that prior for good; by default, the reference's own. Throws for a published method.
    basic_any_classifier with_prior(const std::optional<linnet::prior>& given = {}) const;
    /// With the prior of a run, if it `learns_prior`. The order and the repeats of `sequences` do not matter.
    basic_any_classifier fitted_to(std::span<const std::string_view> sequences,
                                   const batch_options& options = {}) const;

    /// A row for each of `reads`. If it `learns_prior`, that is fitted on the first of them, as by the tool.
    call_table classify(std::span<const std::string_view> reads, const batch_options& options = {}) const;

    workspace_type workspace(instruction_set isa = default_instruction_set()) const;
    /// One read, under `prior()`.
    call classify(std::string_view bases, workspace_type& work) const;
    /// `left_out` is one record or one clade.
    call classify_without(std::string_view bases, record_range left_out, workspace_type& work) const;
    /// Valid until `work` is used again.
    std::span<const hit> hits(std::string_view bases, std::size_t count, workspace_type& work) const;
    /// With a published method, the first call builds a table of the records.
    evidence explain(std::string_view bases, workspace_type& work) const;

private:
    explicit basic_any_classifier(std::shared_ptr<const detail::engine> chosen)
        : engine_(std::move(chosen)) {}

    std::shared_ptr<const detail::engine> engine_;
};

using any_classifier = basic_any_classifier<>;

}  // namespace linnet
