// SPDX-License-Identifier: MIT
/// \file
/// A labelling of a problem's items that can be changed and scored quickly.
///
/// Most of an item is the usual base, so its gain for a class is the gain of an all-usual row plus a
/// correction per deviation. The corrections lie in a table with the classes side by side: one item is
/// scored against all classes by adding a few rows.
#pragma once

#include <linnet/aligned/detail/kernels.hpp>
#include <linnet/aligned/posterior.hpp>

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace linnet::aligned {

inline constexpr class_id unlabelled = std::numeric_limits<class_id>::max();

/// Starts with every item unlabelled. The problem must outlive it. One thread at a time may use it,
/// except that any number may call `settled_gains`.
class labelling {
public:
    explicit labelling(const problem& task)
        : task_(task),
          labels_(task.items.size(), unlabelled),
          tallies_(task.training.begin(), task.training.end()),
          // An odd number of cache lines, so that one class's entries spread over the whole cache.
          stride_((linnet::detail::divide_up(classes(), line_scores) | 1) * line_scores),
          row_of_(4 * task.items.sites()),
          corrections_(task.items.distinct().size() * stride_),
          usual_gains_(stride_),
          usual_gains_within_(classes()),
          is_stale_(classes()),
          sums_(stride_) {
        std::uint32_t row = 0;
        for (const detail::deviation each : task.items.distinct()) row_of_[each] = row++;
        for (class_id each = 0; each < classes(); ++each) tabulate(each);
    }

    const problem& task() const { return task_; }
    std::size_t size() const { return labels_.size(); }
    std::size_t classes() const { return tallies_.size(); }
    const std::vector<class_id>& labels() const { return labels_; }
    class_id operator[](std::size_t item) const { return labels_[item]; }

    /// A class's training rows and the items that it now holds.
    const detail::tally& tally(class_id of) const { return tallies_[of]; }

    /// `to` may be `unlabelled`. The next `gains` pays a pass over the sites for each class changed.
    void move(std::size_t item, class_id to) {
        const class_id from = labels_[item];
        if (from == to) return;
        labels_[item] = to;
        if (from != unlabelled) change(from).remove(task_.items[item]);
        if (to != unlabelled) change(to).add(task_.items[item]);
    }

    /// Gives every item a label.
    void assign(std::span<const class_id> labels) {
        for (std::size_t item = 0; item < size(); ++item) move(item, labels[item]);
    }

    /// For each class, what the item would add to the log likelihood there, given all other labels.
    /// `impossible` where the problem does not allow it. Valid until the next call.
    std::span<const log_score> gains(std::size_t item) {
        for (const class_id each : stale_) tabulate(each);
        stale_.clear();
        return settled_gains(item, sums_);
    }

    /// As `gains`, into `sums`, provided that nothing has moved since construction or the last `gains`.
    std::span<const log_score> settled_gains(std::size_t item, std::vector<log_score>& sums) const {
        sums = usual_gains_;
        LINNET_DISPATCH(task_.isa, add_table_rows(corrections_.data(), stride_, task_.items[item],
                                                  row_of_.data(), sums.data(), classes()));
        if (labels_[item] != unlabelled) sums[labels_[item]] = gain_within(item);
        for (class_id each = 0; !task_.open.empty() && each < classes(); ++each) {
            if (!task_.allows(item, each)) sums[each] = impossible;
        }
        return std::span(sums).first(classes());
    }

    /// The log probability of the labelled items, given the training rows.
    log_score log_likelihood() const {
        log_score sum = 0;
        for (class_id each = 0; each < classes(); ++each) {
            const detail::tally& training = task_.training[each];
            sum += task_.model.gain_within(tallies_[each], tallies_[each]) -
                   task_.model.gain_within(training, training);
        }
        return sum;
    }

private:
    static constexpr std::size_t line_scores = linnet::detail::line_bytes / sizeof(log_score);

    detail::tally& change(class_id which) {
        if (!is_stale_[which]) stale_.push_back(which);
        is_stale_[which] = true;
        return tallies_[which];
    }

    void tabulate(class_id which) {
        const column_model& model = task_.model;
        const detail::tally& counts = tallies_[which];
        log_score joining = 0;
        log_score within = 0;
        for (std::size_t site = 0; site < model.sites().size(); ++site) {
            const std::uint32_t usual = counts.usual(site);
            const std::uint32_t known = counts.known(site);
            joining += model.base_logs(site).next(usual) - model.total_logs(site).next(known);
            within += model.base_logs(site).last(usual) - model.total_logs(site).last(known);
        }
        usual_gains_[which] = joining;
        usual_gains_within_[which] = within;
        std::size_t at = which;
        for (const detail::deviation each : task_.items.distinct()) {
            corrections_[at] = correction<&detail::log_table::next>(counts, each);
            at += stride_;
        }
        is_stale_[which] = false;
    }

    /// What a deviation scores more than the usual base. A missing base scores 0.
    template <auto Log>
    log_score correction(const detail::tally& counts, detail::deviation each) const {
        const std::size_t site = each / 4;
        const detail::log_table& logs = task_.model.base_logs(site);
        const log_score own = each % 4 != 0 ? (logs.*Log)(counts.deviations[each])
                                            : (task_.model.total_logs(site).*Log)(counts.known(site));
        return own - (logs.*Log)(counts.usual(site));
    }

    /// The item's gain in its own class, with itself left out of the counts.
    log_score gain_within(std::size_t item) const {
        const class_id own = labels_[item];
        log_score sum = usual_gains_within_[own];
        for (const detail::deviation each : task_.items[item])
            sum += correction<&detail::log_table::last>(tallies_[own], each);
        return sum;
    }

    problem task_;
    std::vector<class_id> labels_;
    std::vector<detail::tally> tallies_;
    std::size_t stride_;
    std::vector<std::uint32_t> row_of_;
    linnet::detail::line_vector<log_score> corrections_;
    std::vector<log_score> usual_gains_, usual_gains_within_;
    std::vector<class_id> stale_;
    std::vector<bool> is_stale_;
    std::vector<log_score> sums_;
};

}  // namespace linnet::aligned
