// SPDX-License-Identifier: MIT
/// \file
/// One read as a pruning policy sees it, less all that needs the table of words.
#pragma once

#include <linnet/detail/simd.hpp>
#include <linnet/encoder/bases.hpp>

#include <string>
#include <string_view>

namespace linnet {

template <class Tree>
class plain_read {
public:
    struct workspace {
        instruction_set isa = instruction_set::base;
        std::string bases;
    };

    plain_read(const Tree& tree, std::string_view bases, workspace& work) : tree_(tree), work_(work) {
        normalize(bases, work.bases);
    }

    const Tree& tree() const { return tree_; }
    instruction_set isa() const { return work_.isa; }

    /// On the strand that was given, in the letters ACGTN.
    std::string_view bases() const { return work_.bases; }

private:
    const Tree& tree_;
    const workspace& work_;
};

}  // namespace linnet
