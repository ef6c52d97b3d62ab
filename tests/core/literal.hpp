// SPDX-License-Identifier: MIT
/// \file
/// Words, counts and scores, spelled out slowly from their definitions. Shares no code with the library.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace linnet::test {

struct record {
    std::string lineage;
    std::string bases;
};

using record_list = std::vector<record>;

}  // namespace linnet::test

namespace linnet::test::literal {

using word_list = std::vector<std::string>;

/// In the letters ACGTN, without gaps.
inline std::string plain(const std::string& bases) {
    std::string letters;
    for (const char letter : bases) {
        if (letter == '-' || letter == '.' || letter == '~') continue;
        const auto place = std::string_view("ACGTUacgtu").find(letter);
        letters += place == std::string_view::npos ? 'N' : "ACGTTACGTT"[place];
    }
    return letters;
}

inline std::string turned(const std::string& bases) {
    std::string letters = plain(bases);
    std::reverse(letters.begin(), letters.end());
    for (char& letter : letters) letter = "TGCAN"[std::string_view("ACGTN").find(letter)];
    return letters;
}

inline word_list words(const std::string& bases, std::size_t k) {
    const std::string letters = plain(bases);
    word_list found;
    for (std::size_t start = 0; start + k <= letters.size(); ++start) {
        std::string window = letters.substr(start, k);
        if (window.find('N') == std::string::npos) found.push_back(std::move(window));
    }
    return found;
}

/// The first of each, in order.
inline word_list distinct(const word_list& all) {
    std::set<std::string_view> seen;
    word_list found;
    for (const std::string& word : all) {
        if (seen.insert(word).second) found.push_back(word);
    }
    return found;
}

/// The word read as a number in base 4.
inline unsigned long long number(std::string word) {
    for (char& letter : word) letter = "0123"[std::string_view("ACGT").find(letter)];
    return std::stoull(word, nullptr, 4);
}

/// Each distinct lineage is a class, and a word counts once in a record.
struct counts {
    std::size_t k;
    double records;                                                            ///< N
    std::vector<std::string> lineages;                                         ///< By class.
    std::vector<unsigned> sizes;                                               ///< M, by class.
    std::unordered_map<std::string, std::map<std::size_t, unsigned>> holders;  ///< m, by word and class.

    counts(const record_list& source, std::size_t word_length)
        : k(word_length), records(static_cast<double>(source.size())) {
        for (const auto& [lineage, bases] : source) {
            const std::size_t c = class_of(lineage);
            if (c == lineages.size()) {
                lineages.push_back(lineage);
                sizes.push_back(0);
            }
            ++sizes[c];
            for (const std::string& word : distinct(words(bases, k))) ++holders[word][c];
        }
    }

    std::size_t class_of(const std::string& lineage) const {
        return static_cast<std::size_t>(std::find(lineages.begin(), lineages.end(), lineage) -
                                        lineages.begin());
    }

    /// m, by class.
    std::vector<unsigned> held(const std::string& word) const {
        std::vector<unsigned> m(sizes.size());
        if (!holders.contains(word)) return m;
        for (const auto& [c, count] : holders.at(word)) m[c] = count;
        return m;
    }

    /// P = (n + 0.5)/(N + 1)
    double prior(const std::string& word) const {
        double n = 0;
        if (holders.contains(word)) {
            for (const auto& [c, count] : holders.at(word)) n += count;
        }
        return (n + 0.5) / (records + 1);
    }

    /// P(w|G) = (m + P)/(M + 1), by class.
    std::vector<double> likelihoods(const std::string& word) const {
        const double p = prior(word);
        const std::vector<unsigned> m = held(word);
        std::vector<double> by_class(m.size());
        for (std::size_t c = 0; c < m.size(); ++c) by_class[c] = (m[c] + p) / (sizes[c] + 1);
        return by_class;
    }
};

/// The sum of ln P(w|G), by class.
inline std::vector<double> wang_scores(const counts& known, const word_list& query) {
    std::vector<double> scores(known.sizes.size());
    for (const std::string& word : query) {
        const std::vector<double> p = known.likelihoods(word);
        for (std::size_t c = 0; c < p.size(); ++c) scores[c] += std::log(p[c]);
    }
    return scores;
}

/// ln P(w|G) by class, rounded where the RDP Classifier rounds it.
inline std::vector<float> jar_terms(const counts& known, const std::string& word) {
    const auto f = [](double value) { return static_cast<double>(static_cast<float>(value)); };
    const double p = f(known.prior(word));
    const double log_p = f(std::log(p));
    const std::vector<unsigned> m = known.held(word);
    std::vector<float> terms(m.size());
    for (std::size_t c = 0; c < m.size(); ++c) {
        const double total = known.sizes[c] + 1.0;
        terms[c] =
            static_cast<float>(m[c] > 0 ? std::log(f(f(m[c] + p) / total)) : log_p - f(std::log(total)));
    }
    return terms;
}

/// ln[P(w|G)/(1 - P(w|G))], by class.
inline std::vector<double> log_odds(const counts& known, const std::string& word) {
    std::vector<double> terms = known.likelihoods(word);
    for (double& p : terms) p = std::log(p / (1 - p));
    return terms;
}

/// The sum of ln(1 - P(w|G)), by class: over all 4^k words up to k = 8, and beyond over the reference's.
inline std::vector<double> bernoulli_constants(const counts& known) {
    std::vector<double> sums(known.sizes.size());
    const auto add = [&](const std::string& word, double times) {
        const std::vector<double> p = known.likelihoods(word);
        for (std::size_t c = 0; c < p.size(); ++c) sums[c] += times * std::log(1 - p[c]);
    };
    for (const auto& [word, owners] : known.holders) add(word, 1);
    if (known.k <= 8) add("unseen", std::pow(4, known.k) - static_cast<double>(known.holders.size()));
    return sums;
}

inline std::vector<double> bernoulli_scores(const counts& known, std::vector<double> constants,
                                            const word_list& query) {
    for (const std::string& word : distinct(query)) {
        const std::vector<double> terms = log_odds(known, word);
        for (std::size_t c = 0; c < terms.size(); ++c) constants[c] += terms[c];
    }
    return constants;
}

}  // namespace linnet::test::literal
