// SPDX-License-Identifier: MIT
/// \file
/// The one place where the tool compiles the classifiers.
#include <linnet/compiled.hpp>
