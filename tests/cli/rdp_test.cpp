// SPDX-License-Identifier: MIT
/// \file
/// What `linnet rdp` does where the jar has no answer, or crashes.
#include "cli/rdp_toy.hpp"

namespace linnet::test {
namespace {

struct trained_rdp_files : toy::rdp_files {
    trained_rdp_files() { must_run("linnet rdp train -s train.fasta -t taxid.txt -o m"); }
};

const std::string classify_with_m = "linnet rdp classify -t m/rRNAClassifier.properties ";

}  // namespace

TEST_CASE("RDP's files and linnet's own model of one reference give the same assignments") {
    const trained_rdp_files files;
    files.must_run(
        "sed 's/\\.\\.//' train.fasta >plain.fasta; sed -i 's/uncultured/G/; s/A&B/A/; s/Class/class/' "
        "plain.fasta taxid.txt");
    files.must_run(
        "linnet rdp train -s plain.fasta -t taxid.txt -o m && linnet train plain.fasta --taxonomy taxid.txt "
        "-o 16srrna.linnet");
    for (const std::string format : {"allrank", "db"}) {
        files.must_run(toy::concat({classify_with_m, "-f ", format, " -o a -h a.hier -b a.boot two.fasta"}));
        files.must_run(
            "export LINNET_MODELS=.; linnet rdp -f " + format +
            " -o b -h b.hier -b b.boot two.fasta && cmp a b && cmp a.hier b.hier && cmp a.boot b.boot");
    }
    files.must_run("test ! -e cnadjusted_a.hier");
    toy::check_refusal(files.run("export LINNET_MODELS=.; linnet rdp -g FungalLSU -o b two.fasta"), 1,
                       "-o ./fungallsu.linnet");
}

TEST_CASE("a converted model serves wang only, and says so") {
    const trained_rdp_files files;
    files.must_run("linnet train m/rRNAClassifier.properties -o converted");
    CHECK(contains(files.run("linnet info converted").out, "methods\twang\n"));
    CHECK(lines_of(files.run("linnet classify --model converted --method wang one.fasta").out).size() == 80);
    toy::check_refusal(files.run("linnet classify --model converted one.fasta"), 1, "only --method wang");
    toy::check_refusal(files.run("linnet classify --model converted --method wang --evidence one.fasta"), 1,
                       "no sequences");
    toy::check_refusal(files.run("linnet train m/rRNAClassifier.properties --rank family -o x"), 2,
                       "stay as they are");
}

TEST_CASE("reads without a word, on which the jar stops, are listed as short") {
    const trained_rdp_files files;
    files.folder.write("odd.fasta",
                       ">n\n" + std::string(200, 'N') + "\n>empty\n>good\n" + toy::records[9].bases + '\n');
    files.must_run(classify_with_m + "-o calls -s short odd.fasta");
    CHECK(read_file(files.folder / "short") == "n\nempty\n");
    CHECK(lines_of(read_file(files.folder / "calls")).size() == 1);
}

TEST_CASE("a model whose files were cut, edited or mixed is refused") {
    const trained_rdp_files files;
    const auto refused = [&](const std::string& edit, std::string_view cause) {
        CAPTURE(edit);
        toy::check_refusal(files.run("rm -rf x; cp -r m x; cd x; sed -i " + edit + "; linnet info rRNA*"), 1,
                           cause);
    };
    refused("'$d' genus_*", "ends early");
    refused("'$d' bergey*", "some of the tree is missing");
    refused("'500s/\t.*/\t-0.3/' genus_*", "fits no count");
    refused("'500s/\t.*/\t-1.5/' logWord*", "fits no count");
    refused("'500s/.*\t/99\t/' genus_*", "unknown or out of order");
    refused("'1s/>1</>2</' logWord*", "files of one model");
    refused("'/wordPrior/d' rRNA*", "add the line wordPrior=logWordPrior.txt");
}

TEST_CASE("rdp refuses what it cannot do, and writes nothing") {
    const trained_rdp_files files;
    toy::check_refusal(files.run(classify_with_m + "-o calls -x one.fasta"), 2, "-x");
    toy::check_refusal(files.run(classify_with_m + "-o calls -w 4 one.fasta"), 2, "from 5");
    toy::check_refusal(files.run(classify_with_m + "-o calls -g 16srrna one.fasta"), 2, "excludes");
    toy::check_refusal(files.run(classify_with_m + "-o calls -f biom one.fasta"), 2, "-m");
    toy::check_refusal(files.run(classify_with_m + "-o m/logWordPrior.txt one.fasta"), 2,
                       "is also the input");
    toy::check_refusal(files.run("linnet rdp libcompare"), 2, "linnet rdp --help");
    toy::check_refusal(files.run(classify_with_m + "-o calls -h hier one.fasta,absent"), 1,
                       "absent: cannot open");
    toy::check_refusal(
        files.run("tr -d '\\n' <in.biom >flat; " + classify_with_m + "-o calls -h hier -m flat one.fasta"), 1,
        "BIOM 1.0");
    toy::check_refusal(files.run("head -2 one.fasta | " + classify_with_m + "-o calls -m in.biom -"), 1,
                       "in.biom:4: \"ref3\"");
    toy::check_refusal(
        files.run("sed '5s/;[^;]*$//' train.fasta | linnet rdp train -s - -t taxid.txt -o new"), 1,
        "input:5: the lineage");
    toy::check_refusal(files.run("echo 'Nope\tgenus\t2' >>copies.tsv; linnet rdp train -s train.fasta -t "
                                 "taxid.txt -c copies.tsv -o new"),
                       1, "\"Nope\"");
    files.must_run("test ! -e calls -a ! -e hier -a ! -e new");
}

}  // namespace linnet::test
