// SPDX-License-Identifier: MIT
/// \file
/// `linnet rdp` against the real RDP Classifier, byte for byte.
#include "cli/rdp_toy.hpp"

namespace linnet::test {

TEST_CASE("every file equals the jar's, whoever trained the model") {
    const std::string jar_file = "/usr/share/java/rdp_classifier.jar";
    if (!available(std::filesystem::exists(jar_file), "Debian's rdp-classifier")) return;
    const std::string jar = "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.language=en -cp " +
                            jar_file + " edu.msu.cme.rdp.classifier.cli.ClassifierMain ";
    const toy::rdp_files files;

    const std::string training = "train -s train.fasta -t taxid.txt -c copies.tsv -n 14 -v 'v 2' -m none -o ";
    files.must_run(jar + training + "theirs; linnet rdp " + training + "ours");
    files.must_run("cp ours/rRNAClassifier.properties theirs; diff -r theirs ours");
    files.must_run("linnet train theirs/rRNAClassifier.properties -o converted");

    for (const std::string flags : {"", "-f FixRank -w 40 -c 0.5", "--format filterbyconf --conf 0.9",
                                    "-q -f db -c 1", "-f biom -m in.biom -d samples.tsv"}) {
        const auto classify = [&](const std::string& model, const std::string& folder) {
            return toy::concat({"classify -t ", model, " ", flags, " -o ", folder, "/calls -h ", folder,
                                "/hier -b ", folder, "/boot -s ", folder,
                                "/short one.fasta two.fasta,two.ids"});
        };
        files.must_run("rm -rf a b c; mkdir a b c; " + jar +
                       classify("theirs/rRNAClassifier.properties", "a"));
        files.must_run(
            "test -s a/calls -a -s a/cnadjusted_hier -a -s a/short && grep -q unclassified_ a/hier");
        files.must_run("linnet rdp " + classify("ours/rRNAClassifier.properties", "b") + " && diff -r a b");
        files.must_run("linnet rdp " + classify("converted", "c") + " && diff -r a c");
    }
}

}  // namespace linnet::test
