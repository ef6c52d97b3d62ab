// SPDX-License-Identifier: MIT
/// \file
/// `linnet._core`: turns Python's objects into those of the shared bindings, and back.
#include "bindings/columns.hpp"
#include "bindings/profile.hpp"
#include "samples/sample_files.hpp"
#include "samples/sample_folder.hpp"
#include "samples/sample_sheet.hpp"

#include <linnet/run_time/prior_sentence.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

namespace {

namespace nb = nanobind;
using namespace linnet;
using namespace linnet::bindings;
using std::filesystem::path;
using strings = std::vector<std::string>;

/// Ids and file names need not be UTF-8.
nb::object to_python(std::string_view text) {
    PyObject* const made = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
    if (made == nullptr) throw nb::python_error();
    return nb::steal(made);
}

nb::list to_python(const strings& texts) {
    nb::list list;
    for (const std::string& text : texts) list.append(to_python(std::string_view(text)));
    return list;
}

/// NumPy takes the numbers over.
template <class Number>
nb::object to_numpy(std::vector<Number> numbers) {
    using owned = std::vector<Number>;
    auto* const kept = new owned(std::move(numbers));
    const nb::capsule owner(kept, [](void* held) noexcept { delete static_cast<owned*>(held); });
    return nb::cast(nb::ndarray<nb::numpy, Number>(kept->data(), {kept->size()}, owner));
}

nb::dict to_python(frame&& columns) {
    nb::dict made;
    for (auto& [name, column] : columns) {
        if (auto* text = std::get_if<text_column>(&column)) {
            made[name.c_str()] = nb::make_tuple(to_python(text->texts), to_numpy(std::move(text->codes)));
        } else {
            made[name.c_str()] = to_numpy(std::get<number_column>(std::move(column)));
        }
    }
    return made;
}

auto without_gil(const auto& work) {
    const nb::gil_scoped_release released;
    return work();
}

/// Python runs its signal handlers, and so raises KeyboardInterrupt, whenever the listener is called.
watcher watcher_for(const nb::callable& listener) {
    return watcher([&listener](const char* stage, std::size_t done, std::size_t total) {
        const nb::gil_scoped_acquire held;
        listener(stage, done, total);
    });
}

void raise_in_python(const std::exception_ptr& thrown, void* /*unused*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const error& fault) {
        const nb::object type = nb::module_::import_("linnet").attr("LinnetError");
        const nb::object raised = type(to_python(fault.what()), to_python(fault.file()), fault.line());
        PyErr_SetObject(type.ptr(), raised.ptr());
    }
}

void bind_training(nb::module_& module) {
    module.def("check_model", [](const path& file) { without_gil([&] { model::open(file); }); });
    module.def(
        "train",
        [](source sequences, std::optional<source> lineages, std::string name, std::string layout,
           strings ranks, std::string rank, unsigned word_length, strings primers,
           std::optional<source> weights, double threads, const nb::callable& listener) {
            const training given{
                std::move(sequences), std::move(lineages),     std::move(name), std::move(layout),
                std::move(ranks),     std::move(rank),         word_length,     std::move(primers),
                std::move(weights),   checked_threads(threads)};
            watcher watch = watcher_for(listener);
            strings notes;
            const any_classifier trained = without_gil([&] { return train(given, watch, notes); });
            return std::pair(trained, to_python(notes));
        },
        nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
        nb::arg().none(), nb::arg(), nb::arg());
    module.def("open",
               [](const path& file, std::string_view name, double threads, const nb::callable& listener) {
                   watcher watch = watcher_for(listener);
                   return without_gil([&] {
                       return any_classifier::open(file, method_named(name), {}, checked_threads(threads),
                                                   watch.stage("Training"));
                   });
               });
}

void bind_classifier(nb::module_& module) {
    using number = std::optional<double>;
    const auto optional = nb::arg().none();
    nb::class_<any_classifier>(module, "Classifier")
        .def("method", [](const any_classifier& self) { return to_string(self.method()); })
        .def("cutoff", &any_classifier::cutoff)
        .def("ranks", [](const any_classifier& self) { return self.tree().ranks(); })
        .def("save", [](const any_classifier& self, const path& file,
                        bool compact) { without_gil([&] { self.save(file, compact); }); })
        .def("with_prior", &with_prior)
        .def(
            "with_method",
            [](const any_classifier& self, std::string name, number cutoff, number margin,
               number species_gain, number min_words, bool literal_trials, double threads,
               const nb::callable& listener) {
                const method_choice chosen{std::move(name), cutoff,    margin,
                                           species_gain,    min_words, literal_trials};
                watcher watch = watcher_for(listener);
                return without_gil(
                    [&] { return with_method(self, chosen, checked_threads(threads), watch); });
            },
            nb::arg(), optional, optional, optional, optional, nb::arg(), nb::arg(), nb::arg())
        .def("classify",
             [](const any_classifier& self, const nb::tuple& sequences, bool evidence, double hits,
                double threads, const nb::callable& listener) {
                 std::vector<std::string_view> views;  // No other thread can change a tuple of strings.
                 views.reserve(sequences.size());
                 for (const nb::handle sequence : sequences)
                     views.push_back(nb::cast<std::string_view>(sequence));
                 watcher watch = watcher_for(listener);
                 return without_gil(
                     [&] { return classify(self, views, checked_options(threads, evidence, hits, watch)); });
             })
        .def("classify_file", [](const any_classifier& self, const path& reads, const path& mates,
                                 bool evidence, double hits, double threads, const nb::callable& listener) {
            watcher watch = watcher_for(listener);
            strings ids;
            calls made = without_gil([&] {
                return classify_file(self, {reads, mates}, checked_options(threads, evidence, hits, watch),
                                     ids);
            });
            return std::pair(std::move(made), to_python(ids));
        });
}

void bind_calls(nb::module_& module) {
    nb::class_<calls>(module, "Calls")
        .def("with_cutoff", &calls::with_cutoff, nb::call_guard<nb::gil_scoped_release>())
        .def("prior", &calls::prior)
        .def("prior_sentence",
             [](const calls& self) {
                 return self.table.prior ? prior_sentence(*self.table.prior, self.classifier.tree()) : "";
             })
        .def("columns",
             [](const calls& self) {
                 return to_python(without_gil([&] { return call_columns(self).all(); }));
             })
        .def("by_rank",
             [](const calls& self) {
                 return to_python(without_gil([&] { return call_columns(self).by_rank(); }));
             })
        .def("ranks", [](const calls& self) { return self.classifier.tree().ranks(); })
        .def("confidences", [](const calls& self) {
            const call_columns columns(self);
            const std::size_t ranks = self.table.ranks;
            return to_numpy(numbers_of(self.table.size() * ranks, [&](std::size_t cell) {
                return columns.confidence(cell / ranks, static_cast<unsigned>(cell % ranks));
            }));
        });
}

cli::sample_set samples_in(const std::vector<path>& paths) {
    if (paths.size() == 1 && is_directory(paths[0])) return cli::samples_in_folder(paths[0]);
    if (paths.size() == 1 && !cli::parse_read_file_name(paths[0]) && !cli::holds_sequences(paths[0]))
        return cli::samples_in_sheet(paths[0]);
    return cli::samples_in_files({paths.begin(), paths.end()});
}

nb::tuple profile_paths(const any_classifier& classifier, const std::vector<path>& paths,
                        const strings& primers, double threads, const nb::callable& listener) {
    const cli::sample_set found = without_gil([&] { return samples_in(paths); });
    if (found.samples.empty())
        throw error("no sample's reads are here; their files should end in .fastq, .fq or .fasta");
    watcher watch = watcher_for(listener);
    run_profile made = without_gil(
        [&] { return profile(classifier, found.samples, primers, checked_threads(threads), watch); });

    const auto& [rows, columns] = made.table.counts;
    strings ids, samples;
    std::vector<std::int64_t> cells(rows.size() * columns.size());
    for (const study::feature& row : rows) ids.push_back(row.id);
    for (const study::sample_column& column : columns) {
        for (const auto& [row, reads] : column.counts)
            cells[row * columns.size() + samples.size()] = static_cast<std::int64_t>(reads);
        samples.push_back(column.name);
    }
    return nb::make_tuple(std::move(made.variants), made.table.bases, std::move(made.rows), ids, samples,
                          to_numpy(std::move(cells)), to_python(found.notes.lines()));
}

}  // namespace

NB_MODULE(_core, module) {
    nb::register_exception_translator(raise_in_python);
    bind_calls(module);
    bind_classifier(module);
    bind_training(module);
    module.def("profile", &profile_paths);
}
