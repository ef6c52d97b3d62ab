// SPDX-License-Identifier: MIT
/// \file
/// The marginal classifier: each item on its own.
#pragma once

#include <linnet/aligned/labelling.hpp>
#include <linnet/detail/parallel.hpp>

#include <algorithm>
#include <vector>

namespace linnet::aligned {

/// P(class | item, training rows), at the problem's temperatures. An item's answer does not depend on the
/// other items.
struct marginal {
    posterior operator()(const problem& task) const {
        constexpr std::size_t batch = 256;
        const labelling none(task);
        posterior answer(none.size(), none.classes());
        const auto score_batch = [&](std::size_t index, unsigned /*worker*/) {
            std::vector<log_score> sums;
            for (std::size_t item = index * batch; item < std::min(none.size(), (index + 1) * batch);
                 ++item) {
                const auto gains = none.settled_gains(item, sums);
                const auto best =
                    static_cast<std::size_t>(std::max_element(gains.begin(), gains.end()) - gains.begin());
                detail::softmax(gains, answer.row(item),
                                task.temperatures.empty() ? 1 : task.temperatures[best]);
            }
        };
        linnet::detail::parallel_for((none.size() + batch - 1) / batch, task.threads, score_batch);
        answer.label_by_probability();
        for (std::size_t item = 0; item < answer.size(); ++item) {
            const auto row = answer.row(item);
            for (std::size_t each = 0; each < row.size(); ++each)
                answer.count_variances[each] += row[each] * (1 - row[each]);
        }
        return answer;
    }
};

static_assert(labelling_method<marginal>);

}  // namespace linnet::aligned
