// SPDX-License-Identifier: MIT
/// \file
/// The host's second translation unit.
#include "name_read.hpp"

std::string name_read(const host_classifier& model, std::string_view bases) {
    auto work = model.workspace();
    return std::string(model.tree().name(model.classify(bases, work).taxon));
}
