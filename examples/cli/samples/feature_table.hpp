// SPDX-License-Identifier: MIT
/// \file
/// Reads ASVs or OTUs with their counts: BIOM, or a table from QIIME 2, DADA2, USEARCH or mothur.
#pragma once

#include "samples/sample.hpp"

#include <linnet/study/count_table.hpp>

namespace linnet::cli {

struct feature_table {
    study::count_table counts;       ///< In the file's order; no row has a taxon yet.
    std::vector<std::string> bases;  ///< By row.
    remarks notes;
};

/// `sequences` is a FASTA file; it may be empty where the table holds its features' bases. Either may be
/// a QIIME 2 artifact.
feature_table read_feature_table(const std::string& counts, const std::string& sequences);

}  // namespace linnet::cli
