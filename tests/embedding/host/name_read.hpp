// SPDX-License-Identifier: MIT
/// \file
/// The host uses one classifier type from two translation units.
#pragma once

#include <linnet/linnet.hpp>

using host_classifier = linnet::classifier<8, linnet::rank::genus>;

std::string name_read(const host_classifier& model, std::string_view bases);
