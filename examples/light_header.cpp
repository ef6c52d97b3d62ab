// SPDX-License-Identifier: MIT
/// \file
/// The method chosen at run time, and a batch under its own prior. This file is quick to compile: link it
/// with one that includes <linnet/compiled.hpp>.
#include <linnet/light.hpp>

#include <cstdio>

int main(int argc, char** argv) try {
    if (argc < 3) throw linnet::error("usage: light_header MODEL READ...");
    const std::vector<std::string_view> reads(argv + 2, argv + argc);
    const auto classifier = linnet::any_classifier::open(argv[1], linnet::method_named("calibrated"));
    const linnet::call_table calls = classifier.classify(reads);
    for (std::size_t row = 0; row < calls.size(); ++row)
        std::printf("%s %.2f\n", classifier.tree().lineage(calls.taxon[row]).c_str(), calls.confidence[row]);
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
