// SPDX-License-Identifier: MIT
/// \file
/// Streams a FASTA or FASTQ file through a saved model of any level. Links linnet::io.
#include <linnet/io/sequence_reader.hpp>
#include <linnet/linnet.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument("usage: classify_file MODEL READS");

    const auto model = linnet::classifier<8, linnet::rank::dynamic>::open(argv[1]);
    auto work = model.workspace();
    linnet::io::sequence_reader reads(argv[2]);
    for (linnet::io::sequence_record read; reads.next(read);) {
        const auto call = model.classify(read.bases, work);
        const bool named = call.status == linnet::call_status::classified;
        std::cout << read.id() << '\t' << (named ? model.tree().lineage(call.taxon) : "Unassigned") << '\n';
    }
} catch (const std::exception& fault) {
    std::cerr << fault.what() << '\n';
    return 1;
}
