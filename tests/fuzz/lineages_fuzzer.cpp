// SPDX-License-Identifier: MIT
/// \file
/// Any reference, taxonomy and weights give a sound tree or a `linnet::error`.
///
/// An input is up to three files, separated by `%%`: sequences, taxonomy, and weights or copy numbers.
/// What follows picks options.
#include "expect.hpp"

#include <linnet/io/copy_numbers.hpp>
#include <linnet/io/read_reference.hpp>
#include <linnet/io/taxon_weights.hpp>
#include <linnet/reference/prepare.hpp>

namespace {

std::optional<linnet::io::input_file> take_file(std::string_view& bytes) {
    const std::string_view text = bytes.substr(0, bytes.find("%%"));
    bytes.remove_prefix(std::min(bytes.size(), text.size() + 2));
    if (text.empty()) return std::nullopt;
    return linnet::io::input_file::from_text(text.starts_with("seq") ? "input.tsv" : "input",
                                             std::string(text));
}

void check(const linnet::reference& data) {
    const linnet::taxonomy& tree = data.tree;
    for (linnet::taxon_id t = 1; t < tree.size(); ++t) {
        expect(tree.rank_of(t) < tree.ranks().size(), "a rank has a name");
        expect(tree.depth(t) == 1 || tree.rank_of(t) > tree.rank_of(tree.parent(t)), "ranks go down");
        expect(tree.name(t).find_first_of(";\t\r\n") == std::string_view::npos, "a name fits in a table");
        expect(linnet::detail::is_utf8(tree.name(t)), "a name is UTF-8");
    }
    for (const auto& record : data.records) expect(tree.is_named(record.taxon), "a lineage ends in a name");
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    std::string_view bytes(reinterpret_cast<const char*>(data), size);
    auto sequences = take_file(bytes), taxonomy = take_file(bytes), weights = take_file(bytes);
    if (!sequences) return 0;
    linnet::io::reference_options options;
    if (bytes.starts_with('r')) options.ranks = {"a", "b", "genus", "species"};
    const auto& layouts = linnet::io::header_layouts;
    if (const std::size_t row = bytes.empty() ? layouts.size() : static_cast<std::size_t>(bytes.back() - '0');
        row < layouts.size())
        options.layout = layouts[row].name;

    auto loaded = linnet::io::read_reference(std::move(*sequences), std::move(taxonomy), options);
    check(loaded.data);
    auto notes = loaded.notes();
    if (weights && bytes.starts_with('c')) {
        linnet::io::read_copy_numbers(std::move(*weights), loaded.data.tree, notes);
    } else if (weights) {
        linnet::io::read_weights(std::move(*weights), loaded.data.tree);
    }
    if (bytes.starts_with('p'))
        linnet::prepare(loaded.data, {linnet::primer_pair{"ACGTACGTAC", "TTGGCCAANN"}, 1});
    return 0;
} catch (const linnet::error& failure) {
    expect(std::string_view(failure.what()).find('\n') == std::string_view::npos, "an error is one line");
    return 0;
}
