// SPDX-License-Identifier: MIT
/// \file
/// Compiles `any_classifier` for the files that include <linnet/light.hpp>. Include it in exactly one.
#pragma once

#include <linnet/any_classifier.hpp>

template class linnet::basic_any_classifier<>;
