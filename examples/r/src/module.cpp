// SPDX-License-Identifier: MIT
/// \file
/// Turns R's objects into those of the shared bindings, and back. Each entry takes one named list.
#include "bindings/columns.hpp"
#include "door.h"

#include <cpp11.hpp>
#include <cpp11/declarations.hpp>

#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

namespace {

using namespace linnet;
using namespace linnet::bindings;
using namespace cpp11::literals;
using texts = std::vector<std::string>;
using classifier_pointer = cpp11::external_pointer<any_classifier>;

class arguments {
public:
    explicit arguments(SEXP list) : list_(list), watch(listener_of(list_["listener"])) {}

    bool has(const char* name) const { return list_[name] != R_NilValue; }

    /// `absent` stands for NULL.
    template <class Value>
    Value get(const char* name, Value absent = {}) const try {
        return has(name) ? cpp11::as_cpp<Value>(list_[name]) : absent;
    } catch (const std::exception&) {
        throw error(std::string(name) + " has the wrong type or length; see the help page");
    }

    std::optional<double> number(const char* name) const {
        return has(name) ? std::optional(get<double>(name)) : std::nullopt;
    }
    unsigned threads() const { return checked_threads(get<double>("threads")); }

    /// A file's name, or a vector with names.
    std::optional<source> input(const char* name) const {
        if (!has(name)) return std::nullopt;
        const cpp11::strings values(list_[name]), keys(values.names());
        if (!values.named()) return std::filesystem::path(get<std::string>(name));
        named_rows rows;
        for (R_xlen_t i = 0; i < values.size(); ++i) rows.emplace_back(keys[i], values[i]);
        return rows;
    }

    /// Valid until the call returns.
    std::vector<std::string_view> sequences() const {
        std::vector<std::string_view> views;
        for (const cpp11::r_string bases : cpp11::strings(list_["sequences"]))
            views.emplace_back(CHAR(bases));
        return views;
    }

    const any_classifier& classifier() const {
        const classifier_pointer pointer(list_["classifier"]);
        if (pointer.get() != nullptr) return *pointer.get();
        throw error("this classifier is from another R process; use saveClassifier() and openClassifier()");
    }

private:
    static watcher::listener listener_of(SEXP listener) {
        return [listener](const char* stage, std::size_t done, std::size_t total) {
            cpp11::check_user_interrupt();
            if (listener != R_NilValue)
                (cpp11::function(listener))(stage, static_cast<double>(done), static_cast<double>(total));
        };
    }

    cpp11::list list_;

public:
    watcher watch;
};

SEXP to_r(const any_classifier& classifier, const texts& notes = {}) {
    return cpp11::writable::list({"pointer"_nm = classifier_pointer(new any_classifier(classifier)),
                                  "method"_nm = std::string(to_string(classifier.method())),
                                  "cutoff"_nm = classifier.cutoff(), "ranks"_nm = classifier.tree().ranks(),
                                  "notes"_nm = notes});
}

/// R spells out the texts, which come with their places from 0.
cpp11::sexp to_r(const frame& columns) {
    cpp11::writable::list made(static_cast<R_xlen_t>(columns.size()));
    texts names;
    for (const auto& [name, column] : columns) {
        const auto place = static_cast<R_xlen_t>(names.size());
        names.push_back(name);
        if (const auto* text = std::get_if<text_column>(&column)) {
            made[place] = cpp11::writable::list({"texts"_nm = text->texts, "codes"_nm = text->codes});
        } else {
            made[place] = cpp11::as_sexp(std::get<number_column>(column));
        }
    }
    made.names() = names;
    return static_cast<SEXP>(made);
}

SEXP train_entry(arguments& given) {
    const training settings{given.input("reference").value(),
                            given.input("taxonomy"),
                            given.get<std::string>("method"),
                            given.get<std::string>("layout"),
                            given.get<texts>("ranks"),
                            given.get<std::string>("rank"),
                            given.get<unsigned>("wordLength"),
                            given.get<texts>("primers"),
                            given.input("weights"),
                            given.threads()};
    texts notes;
    const any_classifier trained = train(settings, given.watch, notes);
    return to_r(trained, notes);
}

SEXP open_entry(arguments& given) {
    return to_r(any_classifier::open(given.get<std::string>("path"),
                                     method_named(given.get<std::string>("method")), {}, given.threads(),
                                     given.watch.stage("Training")));
}

SEXP save_entry(arguments& given) {
    given.classifier().save(given.get<std::string>("path"), given.get<bool>("compact"));
    return R_NilValue;
}

SEXP with_method_entry(arguments& given) {
    const method_choice chosen{given.get<std::string>("method"), given.number("cutoff"),
                               given.number("margin"),           given.number("speciesGain"),
                               given.number("minWords"),         given.get<bool>("literalTrials")};
    return to_r(with_method(given.classifier(), chosen, given.threads(), given.watch));
}

SEXP classify_entry(arguments& given) {
    const any_classifier classifier = with_prior(given.classifier(), given.input("prior").value());
    const batch_options options =
        checked_options(given.threads(), given.get<bool>("evidence"), given.get<double>("hits"), given.watch);
    texts ids;
    calls made =
        given.has("path")
            ? classify_file(classifier, {given.get<std::string>("path"), given.get<std::string>("mates")},
                            options, ids)
            : classify(classifier, given.sequences(), options);
    if (const auto cutoff = given.number("cutoff")) made = made.with_cutoff(*cutoff);

    const call_columns columns(made);
    const frame names = columns.by_rank();
    frame confidences, prior;
    for (unsigned rank = 0; rank < names.size(); ++rank) {
        confidences.emplace_back(names[rank].first, numbers_of(made.table.size(), [&](std::size_t row) {
                                     return rounded_down(columns.confidence(row, rank));
                                 }));
    }
    for (const auto& [kind, share] : made.prior()) prior.emplace_back(kind, number_column{share});
    return cpp11::writable::list({"ids"_nm = ids, "columns"_nm = to_r(columns.all()),
                                  "names"_nm = to_r(names), "confidences"_nm = to_r(confidences),
                                  "prior"_nm = to_r(prior)});
}

SEXP is_model_entry(arguments& given) {
    return cpp11::as_sexp(model::is_one(given.get<std::string>("path")));
}

SEXP read_entry(arguments& given) {
    io::sequence_reader reader(given.get<std::string>("path"));
    texts headers, sequences;
    for (io::sequence_record record; reader.next(record);) {
        headers.push_back(record.header);
        sequences.push_back(record.bases);
    }
    return cpp11::writable::list({"headers"_nm = headers, "sequences"_nm = sequences});
}

model species_model(arguments& given) {
    if (given.has("classifier")) return given.classifier().model();
    const auto path = given.get<std::string>("path");
    if (model::is_one(path)) return model::open(path);
    return r::model_of_records(io::read_reference(watched(path, given.watch.stage("Reading"))).data);
}

/// A row for each exact match: the sequence's number from 1, and the genus and species, which may be empty.
SEXP exact_matches_entry(arguments& given) {
    const std::vector<std::string_view> sequences = given.sequences();
    for (std::size_t i = 0; i < sequences.size(); ++i) check_bases(sequences[i], i + 1);
    const model source = species_model(given);
    const taxonomy& tree = source.tree();
    const auto genus = tree.find_rank("genus"), species = tree.find_rank("species");
    if (!genus || !species || source.records().empty())
        throw error("this reference names no species; give one that does, such as DADA2's for assignSpecies");
    const auto name = [&](taxon_id taxon, unsigned rank) {
        const taxon_id node = tree.named_at(taxon, rank);
        return node == root_taxon ? std::string_view() : tree.bare_name(node);
    };
    std::vector<double> rows;
    texts genera, binomials;
    for (double row = 1;
         const auto& taxa : r::exact_matches(source, sequences, given.watch.stage("Matching"))) {
        for (const taxon_id taxon : taxa) {
            rows.push_back(row);
            genera.emplace_back(name(taxon, *genus));
            binomials.emplace_back(name(taxon, *species));
        }
        ++row;
    }
    return cpp11::writable::list({"row"_nm = rows, "genus"_nm = genera, "species"_nm = binomials});
}

/// Turns exceptions into R's errors, once every destructor has run.
template <SEXP (*Entry)(arguments&)>
SEXP guarded(SEXP list) {
    BEGIN_CPP11
    arguments given(list);
    return Entry(given);
    END_CPP11
}

template <SEXP (*Entry)(arguments&)>
R_CallMethodDef entry(const char* name) {
    return {name, reinterpret_cast<DL_FUNC>(reinterpret_cast<void (*)()>(&guarded<Entry>)), 1};
}

}  // namespace

extern "C" attribute_visible void R_init_linnet(DllInfo* library) {  // NOLINT(readability-identifier-naming)
    static const R_CallMethodDef entries[] = {entry<train_entry>("train"),
                                              entry<open_entry>("open"),
                                              entry<save_entry>("save"),
                                              entry<with_method_entry>("with_method"),
                                              entry<classify_entry>("classify"),
                                              entry<is_model_entry>("is_model"),
                                              entry<read_entry>("read"),
                                              entry<exact_matches_entry>("exact_matches"),
                                              {}};
    R_registerRoutines(library, nullptr, entries, nullptr, nullptr);
    R_useDynamicSymbols(library, FALSE);
}
