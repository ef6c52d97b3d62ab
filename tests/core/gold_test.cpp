// SPDX-License-Identifier: MIT
/// \file
/// What the default method promises, on real 16S sequences: three orders of the bundled gold set.

#include <linnet/io/read_reference.hpp>

#include "core/methods.hpp"
#include "support/files.hpp"

namespace linnet::test {
namespace {

/// Every eighth record is held out, which takes some small genera whole.
struct gold_split {
    record_list training;
    record_list held_out;

    gold_split() {
        const std::string folder = LINNET_SOURCE_DIR "/examples/data/";
        const reference gold = io::read_reference(folder + "gold.fasta.gz", folder + "gold.tax.gz").data;
        const unsigned genus_rank = gold.tree.find_rank("genus").value();
        const std::set<std::string_view> orders{"Bacillales", "Lactobacillales", "Bacteroidales"};
        std::map<std::string, std::vector<std::string>> by_lineage;
        for (const reference_record& next : gold.records) {
            const taxon_id genus = gold.tree.named_at(next.taxon, genus_rank);
            if (orders.contains(gold.tree.name(gold.tree.cut_at(genus, genus_rank - 2))))
                by_lineage[gold.tree.lineage(next.taxon)].push_back(literal::plain(next.bases));
        }
        for (std::size_t number = 0; const auto& [lineage, members] : by_lineage) {
            for (const std::string& bases : members) {
                (++number % 8 == 0 ? held_out : training).push_back({lineage, bases});
            }
        }
    }
};

const gold_split& gold_records() {
    static const gold_split made;
    return made;
}

const any_classifier& gold_classifier() {
    static const any_classifier made(model_of(gold_records().training, 8), method::calibrated);
    return made;
}

/// About the V4 region, in a record that starts near the gene's start.
std::string middle_of(const std::string& bases) {
    return bases.substr(520, 250);
}

struct tally {
    double right = 0;
    double wrong = 0;
    double reads = 0;

    /// Judged at genus. A call above it is neither right nor wrong, unless it is in another clade.
    void add(const taxonomy& tree, taxon_id called, const std::string& truth) {
        const taxon_id cut = tree.cut_at(called, tree.find_rank("genus").value());
        const bool on_path = literal::lies_in(truth, tree.lineage(cut));
        ++reads;
        right += on_path && tree.rank_name(cut) == "genus" ? 1 : 0;
        wrong += on_path ? 0 : 1;
    }
};

TEST_CASE("of held-out genus calls at confidence 0.9, nine in ten are right", "[default][gold]") {
    const any_classifier subject(gold_classifier().model(), method::calibrated, {0.9});
    auto work = subject.workspace();
    tally sure;
    for (const auto& [lineage, bases] : gold_records().held_out) {
        for (const std::string& read :
             {bases, middle_of(bases), bases.substr(100, 300), bases.substr(900, 150)})
            sure.add(subject.tree(), subject.classify(read, work).taxon, lineage);
    }
    CHECK(sure.right >= 9 * sure.wrong);
    CHECK(sure.right >= 0.6 * sure.reads);
}

TEST_CASE("most reads of a genus that the reference lacks stop at family or above", "[default][gold]") {
    const any_classifier& subject = gold_classifier();
    const model& source = subject.model();
    auto work = subject.workspace();
    tally whole;
    tally partial;
    for (taxon_id t = 0; t < source.tree().size(); ++t) {
        if (source.tree().rank_name(t) != "genus") continue;
        const record_range members = source.records_of(t);
        const std::string bases = source.records().bases(members.first);
        const std::string genus = source.tree().lineage(t);
        whole.add(source.tree(), subject.classify_without(bases, members, work).taxon, genus);
        partial.add(source.tree(), subject.classify_without(middle_of(bases), members, work).taxon, genus);
    }
    CHECK(whole.right + partial.right == 0);
    CHECK(whole.wrong <= 0.3 * whole.reads);
    CHECK(partial.wrong <= 0.4 * partial.reads);
}

TEST_CASE("real species that share an amplicon stop at their common ancestor", "[default][gold]") {
    const any_classifier& subject = gold_classifier();
    auto work = subject.workspace();
    std::map<std::string, literal::winners> species_of;
    for (const auto& [lineage, bases] : gold_records().training) {
        const std::size_t primer = bases.find("GTGCCAGCAGCCGCGGTAA");
        if (primer != std::string::npos && literal::clades(lineage).size() == 7)
            species_of[bases.substr(primer + 19, 250)].insert(lineage);
    }
    std::erase_if(species_of, [](const auto& entry) { return entry.second.size() < 2; });
    for (const auto& [amplicon, species] : species_of) {
        const std::string shared = literal::shared_lineage(species);
        const std::string called = subject.tree().lineage(subject.classify(amplicon, work).taxon);
        CAPTURE(shared, called);
        CHECK(literal::lies_in(shared, called));
    }
    CHECK(species_of.size() > 20);
}

TEST_CASE("long reads with 5 to 10% errors get their genus or an ancestor", "[default][gold]") {
    const any_classifier& subject = gold_classifier();
    auto work = subject.workspace();
    dice random(1);
    tally noisy;
    for (std::size_t r = 0; r < gold_records().training.size(); r += 7) {
        const auto& [lineage, bases] = gold_records().training[r];
        const call found = subject.classify(random.misread(bases, r % 2 == 0 ? 0.05 : 0.1), work);
        REQUIRE(found.status == call_status::classified);
        noisy.add(subject.tree(), found.taxon, lineage);
    }
    CHECK(noisy.wrong <= 0.02 * noisy.reads);
    CHECK(noisy.right >= 0.7 * noisy.reads);
}

TEST_CASE("random and repetitive DNA match nothing", "[default][gold]") {
    dice random(2);
    std::vector<std::string> reads;
    for (const std::string_view letters : {"G", "A", "AT", "GC", "GGGGGGGGGGGGGGGGGGGA"}) {
        for (const std::size_t length : {64U, 250U, 1500U}) reads.push_back(random.bases(length, letters));
    }
    for (std::size_t i = 0; i < 1000; ++i)
        reads.push_back(random.bases(60 + random.below(i % 10 == 0 ? 3000 : 400)));
    reads.push_back("GTGCCAGCAGCCGCGGTAA" + std::string(231, 'G'));  // A primer, and then no signal.
    reads.push_back("GTGCCAGCAGCCGCGGTAA" + random.bases(212) + "ATTAGATACCCTGGTAGTCC");
    const std::vector<call> calls = calls_of(gold_classifier(), reads);
    for (std::size_t i = 0; i < reads.size(); ++i) {
        CAPTURE(reads[i]);
        CHECK(calls[i] == unassigned(call_status::no_match));
    }
}

TEST_CASE("reads of another gene match nothing", "[default][gold]") {
    if (!have_data()) return;
    io::sequence_reader fungal_its(data_path("reads/its/P209_R1.fq.gz"));
    std::vector<std::string> reads;
    for (io::sequence_record read; reads.size() < 400 && fungal_its.next(read);) reads.push_back(read.bases);
    const std::vector<call> calls = calls_of(gold_classifier(), reads);
    CHECK(std::count(calls.begin(), calls.end(), unassigned(call_status::no_match)) >= 398);
}

TEST_CASE("evidence tells an exact read from a distant one", "[default][gold]") {
    const any_classifier& subject = gold_classifier();
    const record_store& records = subject.model().records();
    auto work = subject.workspace();
    dice random(3);
    for (record_id r = 0; r < records.size(); r += 29) {
        const std::string read = middle_of(records.bases(r));
        if (read.find('N') != std::string::npos) continue;
        CAPTURE(read);
        std::set<taxon_id> holders;
        for (record_id other = 0; other < records.size(); ++other) {
            if (records.bases(other).find(read) != std::string::npos) holders.insert(records.taxon(other));
        }
        const evidence exact = subject.explain(literal::turned(read), work);
        CHECK(exact.exact_matches == std::vector(holders.begin(), holders.end()));
        CHECK(exact.identity == 1);
        CHECK(records.bases(exact.nearest_record.value()).find(read) != std::string::npos);
        CHECK(exact.runner_up != records.taxon(exact.nearest_record.value()));
        CHECK(exact.runner_up != root_taxon);
        CHECK((exact.runner_up_identity == 1) == (holders.size() > 1));

        const evidence distant = subject.explain(random.mutated(read, 0.15), work);
        CHECK(distant.exact_matches.empty());
        CHECK(distant.identity == Approx(0.85).margin(0.07));
    }
    CHECK_FALSE(subject.explain(random.bases(250), work).nearest_record);
}

}  // namespace
}  // namespace linnet::test
