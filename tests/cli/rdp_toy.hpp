// SPDX-License-Identifier: MIT
/// \file
/// The toy reference as RDP's training files, with what makes real ones awkward.
#pragma once

#include "cli/toy.hpp"

#include <map>

namespace linnet::test::toy {

/// Names in quotes and with `&`, a rank in capitals, a subclass in one phylum, no order in the other,
/// headers of both forms, and records with gaps, lower case and N.
struct rdp_files {
    scratch_folder folder;

    rdp_files() {
        std::string taxa = "0*Root*-1*0*rootrank\n", sequences, copies = "Name\trank\tmean\nF1\tfamily\t9\n";
        std::map<std::string, std::size_t> taxids{{"Root", 0}};
        for (record next : records) {
            std::string lineage = "Root";
            for (const auto& [name, rank] : taxa_of(next.genus)) {
                const std::size_t parent = taxids[lineage], depth = split(lineage, ';').size();
                if (!taxids.emplace(lineage += ';' + name, 1000 - 7 * taxids.size()).second) continue;
                taxa += concat({std::to_string(taxids[lineage]), "*", name, "*", std::to_string(parent), "*",
                                std::to_string(depth), "*", rank, "\n"});
                if (rank == "genus" && next.genus % 5 != 0 && next.genus < 9)
                    copies += name + "\tgenus\t" + std::to_string(1 + next.genus * 0.37) + '\n';
            }
            if (next.genus == 4) next.bases.insert(120, "--").insert(200, "..").replace(260, 3, "nrt");
            sequences += '>' + next.id + '\t' +
                         (next.genus == 7 ? std::to_string(taxids[lineage]) : lineage) + '\n' + next.bases +
                         '\n';
        }
        folder.write("taxid.txt", taxa);
        folder.write("train.fasta", sequences);
        folder.write("copies.tsv", copies);

        auto second = reads(24);
        for (record& read : second) read.bases = reverse_complement(read.bases).substr(read.genus * 17);
        folder.write("one.fasta", fasta(reads(14)) + ">short one\nACGTACGTACGTACGT\n");
        folder.write("two.fasta", fasta(second));
        folder.write("two.ids", "0 ref3,x,y\n1\tref70,z\n");
        folder.write("in.biom",
                     "{\n\"id\":null,\n\"rows\":[\n\t{\"id\":\"ref3\", \"metadata\":null},\n"
                     "\t{\"id\":\"ref70\", \"metadata\":null}\n\t],\n\"columns\": [\n"
                     "\t{\"id\":\"S1\", \"metadata\":null},\n\t{\"id\":\"S2\", \"metadata\":null}\n\t],\n"
                     "\"data\": [[1,2],[3,4]]\n}\n");
        folder.write("samples.tsv", "sample\tpH\tsite name\tDepth\nS1\t7\ta b\t1\nS2\t6\tc\t2\n");
    }

    /// Runs a line of shell in the folder, where `linnet` is the tool.
    outcome run(const std::string& line) const {
        return run_shell("cd " + shell_word(folder.path().string()) + "; linnet() { " + tool_line({}) +
                         " \"$@\"; }; " + line);
    }

    void must_run(const std::string& line) const {
        const outcome done = run(line);
        INFO(line << '\n' << done.out << done.err);
        REQUIRE(done.status == 0);
    }

private:
    static std::vector<std::pair<std::string, std::string>> taxa_of(unsigned genus) {
        const std::string p = std::to_string(genus / 6), f = std::to_string(genus / 3);
        std::vector<std::pair<std::string, std::string>> taxa{
            {"Bacteria", "domain"}, {"\"P" + p + '"', "phylum"}, {"P" + p, "Class"}};
        if (genus < 6) taxa.insert(taxa.end(), {{"Sub", "subclass"}, {"O" + f, "order"}});
        taxa.emplace_back("F" + f + (genus < 3 ? " A&B" : ""), "family");
        taxa.emplace_back(genus == 2 ? "uncultured" : "G" + std::to_string(genus * 37), "genus");
        return taxa;
    }
};

}  // namespace linnet::test::toy
