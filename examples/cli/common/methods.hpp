// SPDX-License-Identifier: MIT
/// \file
/// From the options that choose a model, a method and a prior, to a classifier.
#pragma once

#include "common/source.hpp"

#include <linnet/light.hpp>

namespace linnet::cli {

/// Opens --model, or reads and trains on --reference and says what it understood. It has the prior of
/// --prior, or `learns_prior`. Throws `usage_error` if an option does not belong to the method.
any_classifier open_classifier(const source_settings& source, const method_settings& method,
                               unsigned threads);

/// The method's name, then each option that it uses, defaults filled in: {"method", "wang"},
/// {"confidence", "0.8"}, ... With the model's checksum and the prior, these settle every call.
std::vector<std::pair<std::string, std::string>> settled_options(const method_settings& method);

}  // namespace linnet::cli
