// SPDX-License-Identifier: MIT
/// \file
/// The primers and adapters that are cut from reads without being asked for. All run 5' to 3'.
#pragma once

#include <array>
#include <string_view>

namespace linnet::detail {

/// Of full-length 16S, which long reads reach only after an adapter and a barcode.
inline constexpr auto full_length_primers = std::to_array<std::string_view>({
    "AGRGTTYGATYMTGGCTCAG",  // 27F
    "RGYTACCTTGTTACGACTT",   // 1492R
});

inline constexpr auto common_primers = std::to_array<std::string_view>({
    full_length_primers[0],     full_length_primers[1],
    "GCTGCCTCCCGTAGGAGT",        // 338R
    "CCTAYGGGNNGCWGCAG",         // 341F, and the end of 338F
    "GTGYCAGCMGCCGCGGTAA",       // 515F
    "ATTACCGCGGCTGCTGG",         // 534R
    "AACMGGATTAGATACCCKG",       // 799F
    "GACTACHVGGGTATCTAATCC",     // 805R
    "GGACTACNVGGGTWTCTAAT",      // 806R
    "CCGYCAATTYMTTTRAGTTT",      // 926R, 907R
    "AAACTYAAAKGAATTGRCGG",      // 926F
    "ACGTCATCCCCACCTTCC",        // 1193R
    "ACGGGCGGTGWGTRC",           // 1392R
    "CTTGGTCATTTAGAGGAAGTAA",    // ITS1F
    "GGAAGTAAAAGTCGTAACAAGG",    // ITS5
    "TCCGTAGGTGAACCTGCGG",       // ITS1
    "ACCTGCGGARGGATCA",          // BITS
    "GCTGCGTTCTTCATCGATGC",      // ITS2
    "GAGATCCRTTGYTRAAAGTT",      // B58S3
    "GCATCGATGAAGAACGCAGC",      // ITS3
    "GTGARTCATCGARTCTTTG",       // gITS7, fITS7, ITS86F
    "TCCTCCGCTTATTGATATGC",      // ITS4
    "CCAGCASCYGCGGTAATTCC",      // TAReuk454FWD1
    "ACTTTCGTTCTTGATYRA",        // TAReukREV3
    "GTACACACCGCCCGTC",          // 1391F
    "TGATCCTTCTGCAGGTTCACCTAC",  // EukBr
});

/// The regions that are sequenced most, each about as often as it is listed. The calibration learns from
/// these.
inline constexpr auto usual_amplicons = std::to_array<std::array<std::string_view, 2>>({
    {"GTGYCAGCMGCCGCGGTAA", "GGACTACNVGGGTWTCTAAT"},  // V4
    {"GTGYCAGCMGCCGCGGTAA", "GGACTACNVGGGTWTCTAAT"},  //
    {"GTGYCAGCMGCCGCGGTAA", "GGACTACNVGGGTWTCTAAT"},  //
    {"CCTAYGGGNNGCWGCAG", "GACTACHVGGGTATCTAATCC"},   // V3-V4
    {"CCTAYGGGNNGCWGCAG", "GACTACHVGGGTATCTAATCC"},   //
    {"GTGYCAGCMGCCGCGGTAA", "CCGYCAATTYMTTTRAGTTT"},  // V4-V5
    {"AGRGTTYGATYMTGGCTCAG", "GCTGCCTCCCGTAGGAGT"},   // V1-V2
    {"AACMGGATTAGATACCCKG", "ACGTCATCCCCACCTTCC"},    // V5-V7
    {"AAACTYAAAKGAATTGRCGG", "ACGGGCGGTGWGTRC"},      // V6-V8
});

/// What an Illumina read runs into after a short insert.
inline constexpr auto illumina_adapters = std::to_array<std::string_view>({
    "CTGTCTCTTATACACATCT",   // Nextera
    "AGATCGGAAGAGCACACGTC",  // TruSeq, first mate
    "AGATCGGAAGAGCGTCGTGT",  // TruSeq, second mate
});

}  // namespace linnet::detail
