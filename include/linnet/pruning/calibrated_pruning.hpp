// SPDX-License-Identifier: MIT
/// \file
/// The default policy: each confidence is the probability that the name is right.
#pragma once

#include <linnet/calibration/calibrator.hpp>
#include <linnet/method.hpp>
#include <linnet/pruning/pruning.hpp>

#include <memory>

namespace linnet {

/// Judges a read by its nearest records, with probabilities that `fit` learns from the reference. It has
/// an index of its own, so its calls are the same with any word length, encoder and scorer.
class calibrated_pruning {
public:
    static constexpr bool scores_words = false;

    double cutoff = default_cutoff(method::calibrated);

    using workspace = detail::calibrator::workspace;

    void fit(model& source, unsigned threads) {
        calibrator_ = std::make_shared<const detail::calibrator>(source, threads);
    }

    template <class Read>
    call prune(Read& read, workspace& work) const {
        return prune_without(read, {}, work);
    }

    /// `left_out` is one record or one clade.
    template <class Read>
    call prune_without(Read& read, record_range left_out, workspace& work) const {
        const auto found = calibrator_->classify(read.bases(), left_out, read.isa(), work);
        if (found.status != call_status::classified) return unassigned(found.status);
        const auto& tree = read.tree();
        return make_call(tree, found.best, found.strand, cutoff,
                         [&](taxon_id node) { return found.probability[tree.depth(node)]; });
    }

private:
    std::shared_ptr<const detail::calibrator> calibrator_;
};

}  // namespace linnet
