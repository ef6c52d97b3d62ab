// SPDX-License-Identifier: MIT
/// \file
/// A host program, which succeeds if its read gets the right genus.
#include "name_read.hpp"
#include "toy_data.hpp"

int main() {
    return name_read(host_classifier::train(toy_reference), toy_read) == "Streptococcus" ? 0 : 1;
}
