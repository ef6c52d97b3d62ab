// SPDX-License-Identifier: MIT
/// \file
/// Finding samples in folders and sheets, and reading metadata and count tables.
#include "profile/made_up.hpp"
#include "samples/feature_table.hpp"
#include "samples/file_stems.hpp"
#include "samples/metadata.hpp"
#include "samples/sample_sheet.hpp"
#include "support/files.hpp"
#include "support/refusal.hpp"

namespace {

using linnet::test::says;
using strings = std::vector<std::string>;

/// A folder of files that hold one read each, all of the same name.
struct run_folder : linnet::test::scratch_folder {
    explicit run_folder(const strings& files) {
        for (const std::string& file : files) {
            std::filesystem::create_directories((path() / file).parent_path());
            write(file, linnet::test::fastq_record("r1", "ACGT"));
        }
    }

    /// "name: reads+mates reads+mates", for each sample.
    strings described(const linnet::io::sample_set& found) const {
        strings lines;
        const auto relative = [&](const std::string& file) {
            return std::filesystem::relative(file, path()).string();
        };
        for (const auto& sample : found.samples) {
            lines.push_back(sample.name + ':');
            for (const auto& lane : sample.lanes)
                lines.back() +=
                    ' ' + relative(lane.reads) + (lane.mates.empty() ? "" : '+' + relative(lane.mates));
        }
        return lines;
    }

    strings found() const { return described(linnet::io::samples_in_folder(path())); }
    strings listed(const std::string& sheet) const {
        return described(linnet::io::samples_in_sheet(write("sheet.txt", sheet)));
    }
};

/// "sample: id=reads ...", for each sample.
strings counts_read_from(const std::string& table, const std::string& fasta = ">a;size=9\nAAAA\n>b\nCCCC\n") {
    const linnet::test::scratch_folder folder;
    const auto read = linnet::io::read_feature_table(folder.write("t", table), folder.write("s", fasta));
    strings lines;
    for (const auto& column : read.counts.columns) {
        lines.push_back(column.name + ':');
        for (const auto& cell : column.counts)
            lines.back() += ' ' + read.bases[cell.row].substr(0, 1) + '=' + std::to_string(cell.reads);
    }
    return lines;
}

}  // namespace

TEST_CASE("an instrument's folder: mates paired, lanes joined, the rest left out", "[samples]") {
    const run_folder run({"s10_S2_L001_R1_001.fastq.gz", "s10_S2_L001_R2_001.fastq.gz",
                          "s10_S2_L002_R1_001.fastq.gz", "s10_S2_L002_R2_001.fastq.gz",
                          "s10_S2_L001_I1_001.fastq.gz", "s2_R1_S1_R1_001.fastq",
                          "Undetermined_S0_L001_R1_001.fastq.gz", "._s2_R1_S1_R1_001.fastq", "mock.fasta",
                          "filtered/s3.fastq"});
    CHECK(run.found() == strings{"s2_R1: s2_R1_S1_R1_001.fastq",
                                 "s10: s10_S2_L001_R1_001.fastq.gz+s10_S2_L001_R2_001.fastq.gz "
                                 "s10_S2_L002_R1_001.fastq.gz+s10_S2_L002_R2_001.fastq.gz"});
    CHECK(linnet::io::samples_in_folder(run.path()).notes.back() == "left out filtered/, mock.fasta");
}

TEST_CASE("other ways of naming and filing reads", "[samples]") {
    CHECK(run_folder({"a.R1.trim.FQ", "a.R2.trim.FQ"}).found() == strings{"a: a.R1.trim.FQ+a.R2.trim.FQ"});
    CHECK(run_folder({"SRR1_1.fq", "SRR1_2.fq"}).found() == strings{"SRR1: SRR1_1.fq+SRR1_2.fq"});
    CHECK(run_folder({"m_1.fq", "m_2.fq", "m_3.fq"}).found().size() == 3);
    CHECK(run_folder({"patient_I1.fq"}).found() == strings{"patient_I1: patient_I1.fq"});
    CHECK(run_folder({"x/a_R1.fq", "y/b_R1.fq"}).found() == strings{"a: x/a_R1.fq", "b: y/b_R1.fq"});
    CHECK(run_folder({"a_S1_R1_001.fq", "a_S2_R1_001.fq"}).found() ==
          strings{"a_S1: a_S1_R1_001.fq", "a_S2: a_S2_R1_001.fq"});
    CHECK(run_folder(
              {"barcode01/f_1.fq", "barcode01/f_2.fq", "unclassified/f_1.fq", "fastq_fail/barcode01/f_1.fq"})
              .found() == strings{"barcode01: barcode01/f_1.fq barcode01/f_2.fq"});

    const run_folder mice({"mouse_1.fq"});
    mice.write("mouse_2.fq", linnet::test::fastq_record("other", "ACGT"));
    CHECK(mice.found() == strings{"mouse_1: mouse_1.fq", "mouse_2: mouse_2.fq"});
}

TEST_CASE("a folder that could be read two ways is refused", "[samples]") {
    CHECK_THROWS_WITH(run_folder({"a_R1.fq", "a_R1.fq.gz"}).found(), says("same reads"));
    CHECK_THROWS_WITH(run_folder({"a_R1.fq", "a_R2.fq", "a.fq"}).found(), says("same reads"));
    CHECK_THROWS_WITH(run_folder({"a_S1_R1_001.fq", "a_S1_L001_R1_001.fq"}).found(), says("same reads"));
    CHECK_THROWS_WITH(run_folder({"may/barcode01/a.fq", "june/barcode01/b.fq"}).found(),
                      says("may/barcode01/a.fq: this and"));
    CHECK_THROWS_WITH(run_folder({"a_R2.fq"}).found(), says("mates is missing"));
    CHECK_THROWS_WITH(run_folder({"a_L001_R1.fq", "a_L001_R2.fq", "a_L002_R1.fq"}).found(),
                      says("a_L002_R1.fq"));
}

TEST_CASE("every kind of sheet gives the same samples", "[samples]") {
    const run_folder run({"b-1_S1_R1_001.fq", "b-1_S1_R2_001.fq", "a_S2_R1_001.fq", "a_S2_R2_001.fq"});
    ::setenv("LINNET_TEST_RUN", run.path().c_str(), 1);
    const std::string sheet = GENERATE(
        "sample-id\tforward-absolute-filepath\treverse-absolute-filepath\n#q2:"
        "types\tcategorical\tcategorical\n"
        "b_1\t$LINNET_TEST_RUN/b-1_S1_R1_001.fq\t${LINNET_TEST_RUN}/"
        "b-1_S1_R2_001.fq\na\ta_S2_R1_001.fq\ta_S2_R2_001.fq\n",
        "sample-id,absolute-filepath,direction\nb_1,b-1_S1_R2_001.fq,reverse\na,a_S2_R1_001.fq,forward\n"
        "b_1,b-1_S1_R1_001.fq,forward\na,a_S2_R2_001.fq,reverse\n",
        "\xEF\xBB\xBFMy "
        "run;;\r\n\r\nsampleID;forwardReads;reverseReads;run\r\nb_1;b-1_S1_R1_001.fq;b-1_S1_R2_001.fq;A\r\n"
        "a;a_S2_R1_001.fq;a_S2_R2_001.fq;A\r\n",
        "sample,fastq_1,fastq_2\nb_1,b-1_S1_R1_001.fq,b-1_S1_R2_001.fq\na,a_S2_R1_001.fq,a_S2_R2_001.fq\n",
        "# mothur\nb_1  b-1_S1_R1_001.fq b-1_S1_R2_001.fq\na a_S2_R1_001.fq a_S2_R2_001.fq\n",
        "b_1\tb-1_S1_R1_001.fq b-1_S1_R2_001.fq\na\ta_S2_R1_001.fq\ta_S2_R2_001.fq\n",
        "[Header],,\nInvestigator "
        "Name,x,\n[Reads],,\n251,,\n[Data],,\nSample_ID,Sample_Name,index\n1,b_1,ACGT\na,,TTTT\n",
        "[Header]\nFileFormatVersion,2\n[BCLConvert_Data]\nLane,Sample_ID,Index\n1,b_1,ACGT\n1,a,TT\n2,b_1,"
        "ACGT\n"
        "[Cloud_Data]\nSample_ID,ProjectName\nzz,p\n");
    CAPTURE(sheet);
    CHECK(run.listed(sheet) ==
          strings{"b_1: b-1_S1_R1_001.fq+b-1_S1_R2_001.fq", "a: a_S2_R1_001.fq+a_S2_R2_001.fq"});
}

TEST_CASE("a sheet's faults are named with their line", "[samples]") {
    const run_folder run({"a.fq", "b.fq"});
    CHECK_THROWS_WITH(run.listed("id,fastq\nx,a.fq\ny,c.fq\n"), says(":3: there is no file"));
    CHECK_THROWS_WITH(run.listed("id,fastq\nx,a.fq\ny,./a.fq\n"), says(":3:") && says("also on line 2"));
    CHECK_THROWS_WITH(run.listed("id,fastq\nx,a.fq\nx,b.fq\n"), says("listed twice"));
    CHECK(run.listed("id,fastq,lane\nx,a.fq,1\nx,b.fq,2\n") == strings{"x: a.fq b.fq"});
    for (const char* sheet : {"id,fastq,other\nx,a.fq,b.fq\n", "id,fastq,other\n#q2:types,,\nx,a.fq,b.fq\n",
                              "sample-id,site,left\na,gut,b.fq\n"})
        CHECK_THROWS_WITH(run.listed(sheet), says("column 3 holds files"));
    CHECK_THROWS_WITH(run.listed("[Data]\nSample_ID,index\na,AC\nc,GT\n"), says(":4:") && says("no files"));
    CHECK(run.listed("a.fq b.fq none NONE\n") == strings{"a: a.fq+b.fq"});
    for (const char* sheet : {"a.fq b.fq x\n", "a.fq b.fq c.fq\n"})
        CHECK_THROWS_WITH(run.listed(sheet), says(":1: expected a name and then"));
    CHECK_THROWS_WITH(run.listed(""), says("no samples are listed"));
}

TEST_CASE("file stems are safe and distinct", "[samples]") {
    CHECK(linnet::io::file_stems({"a b", "a_b", "A_B", "../x", "-rf", "Zürich.1"}) ==
          strings{"a_b+3", "a_b", "A_B+2", "_._x", "_rf", "Zürich.1"});
}

TEST_CASE("metadata finds its samples however it was saved", "[samples]") {
    const linnet::test::scratch_folder folder;
    strings notes;
    const auto read = [&](const std::string& table) {
        return linnet::io::read_metadata(folder.write("m", table), {"s-1", "007", "s3"}, notes);
    };
    const auto metadata =
        read(GENERATE("#SampleID\tkind\tday\n#q2:types\tcategorical\tnumeric\n007\tcontrol\t2\ns-"
                      "1\tsample\t1\nspare\tx\t3\n",
                      "Title\n\n;Values\nkind;Tube;day\nsample;S_1;1\ncontrol;7;2\n",
                      "\"\",\"kind\",\"day\"\n\"s-1\",\"sample\",1\n\"007\",\"control\",2\n",
                      "kind\tday\ns-1\tsample\t1\n007\tcontrol\t2\n"));
    CHECK(metadata.columns == strings{"kind", "day"});
    CHECK(metadata.rows == std::vector<strings>{{"sample", "1"}, {"control", "2"}, {"", ""}});
    CHECK(notes == strings{"no metadata for s3"});
    CHECK_THROWS_WITH(read("id,kind\nx,1\n"), says("no row names one of the samples"));
    CHECK_THROWS_WITH(read("id,kind\ns3,1\ns3,2\n"), says("also on line 2"));
    CHECK_THROWS_WITH(read("s3,gut\ns-1,skin\n"), says("no header"));
}

TEST_CASE("count tables of every make give the same counts", "[samples]") {
    const std::string a(40, 'A'), c(40, 'C');
    const std::string table = GENERATE_COPY(
        as<std::string>{},
        "# Constructed from biom file\n#OTU ID\tx\ty\ttaxonomy\na\t5.0\t0.0\tk__B; p__C\nb\t1.0\t2.0\tk__B\n",
        "x\ty\na\t5\t0\nb\t1\t2\n", ",x,y\na,5,0\nb,1,2\n", "sample,a,b\nx,5,1\ny,0,2\n",
        "sample,a,b,Total\nx,5,1,6\ny,0,2,2\nTotal,5,3,8\n", "id,x,y,Sum\na,5,0,5\nb,1,2,3\nSum,6,2,8\n",
        a + '\t' + c + "\nx\t5\t1\ny\t0\t2\n",
        "Representative_Sequence\ttotal\tx\ty\na\t5\t5\t0\nb\t3\t1\t2\n",
        "#Compressed Format: "
        "groupIndex,abundance.\n#1,x\t2,y\t\nRepresentative_Sequence\ttotal\tx\ty\na\t5\t1,5\nb\t3\t1,1\t2,"
        "2\n");
    CAPTURE(table);
    CHECK(counts_read_from(table) == strings{"x: A=5 C=1", "y: C=2"});
}

TEST_CASE("a count table loses no read unseen", "[samples]") {
    CHECK(counts_read_from("id\tx\n1\t2\n2\t1\n", ">1\nAAAA\n>2\nCCCC\n") == strings{"x: A=2 C=1"});
    CHECK(counts_read_from("id\t1\t2\n1\t2\t0\n2\t1\t7\n", ">1\nAAAA\n>2\nCCCC\n") ==
          strings{"1: A=2 C=1", "2: C=7"});
    CHECK_THROWS_WITH(counts_read_from("id\tx\nz\t5\na\t1\n"),
                      says(":2:") && says("not among the sequences"));
    CHECK_THROWS_WITH(counts_read_from("id\tx\na\t5\na\t1\n"), says("listed twice"));
    CHECK_THROWS_WITH(counts_read_from("id\tx\tx\na\t5\t1\n"), says("used twice"));
    CHECK_THROWS_WITH(counts_read_from("a\t5\t1\nb\t1\t1\n"), says("no header"));
    for (const std::string cell : {"0.25", "-1", "1.000", "1e30"})
        CHECK_THROWS_WITH(counts_read_from("id\tx\na\t" + cell + '\n'),
                          says("not plainly a number of reads"));
}
