// SPDX-License-Identifier: MIT
/// \file
/// Everything for aligned sequences held in memory. `linnet/io/read_alignment.hpp` reads them from files.
#pragma once

#include <linnet/aligned/classifier.hpp>
#include <linnet/aligned/cluster.hpp>
#include <linnet/aligned/cross_validation.hpp>
#include <linnet/aligned/marginal.hpp>
#include <linnet/aligned/marginalized.hpp>
#include <linnet/aligned/simultaneous.hpp>
