// SPDX-License-Identifier: MIT
/// \file
/// A changed model is refused; one whose checksums were made to fit is refused or safe to walk.
///
/// An input edits a small saved model: a byte of flags, then triples of offset (two bytes) and value.
#include "expect.hpp"

#include <linnet/model/model_builder.hpp>
#include <linnet/reference/reference_builder.hpp>

namespace {

using linnet::detail::line_bytes;

const std::string& sound_model() {
    static const std::string bytes = [] {
        linnet::reference_builder builder;
        builder.add("a", "D;P;C;O;F;G;G one", "ACGTACGTTGCANACGT");
        builder.add("b", "D;P;C;O;F;G;G one", "ACGTACGTTGCATACGTA");
        builder.add("c", "D;Q;;O", "TTGACCGTAGGCAT");
        const linnet::detail::file_descriptor file(::memfd_create("model", 0));
        linnet::build_model(std::move(builder).finish(), 8, {.notes = {{"key", "value"}}, .threads = 1})
            .save("/proc/self/fd/" + std::to_string(file.get()));
        std::string saved(1 << 16, '\0');
        saved.resize(static_cast<std::size_t>(::pread(file.get(), saved.data(), saved.size(), 0)));
        return saved;
    }();
    return bytes;
}

void fit_checksums(std::string& bytes) {
    linnet::detail::model_header header;
    if (bytes.size() < line_bytes) return;
    std::memcpy(&header, bytes.data(), line_bytes);
    if (header.sections >= bytes.size() / line_bytes) return;
    for (std::size_t i = 1; i <= header.sections; ++i) {
        linnet::detail::directory_entry entry;
        std::memcpy(&entry, &bytes[i * line_bytes], line_bytes);
        const auto section = std::string_view(bytes).substr(std::min<std::size_t>(entry.offset, bytes.size()),
                                                            linnet::detail::round_up(entry.size, line_bytes));
        entry.checksum = linnet::detail::hash_bytes(section.data(), section.size());
        std::memcpy(&bytes[i * line_bytes], &entry, line_bytes);
    }
    header.checksum = linnet::detail::hash_bytes(&bytes[line_bytes], header.sections * line_bytes);
    std::memcpy(bytes.data(), &header, line_bytes);
}

/// Copies each section to the heap, where AddressSanitizer sees its bounds, and reads all there is.
void walk(const linnet::model& mapped) {
    linnet::section_store copies;
    for (const auto& [name, section] : mapped.sections().all())
        copies.put(name, std::vector<std::byte>(section.bytes.begin(), section.bytes.end()));
    const linnet::model model(std::move(copies));
    const linnet::taxonomy& tree = model.tree();
    std::string text(model.level());
    for (const auto& [key, value] : model.notes()) text.append(key).append(value);
    for (linnet::taxon_id t = 0; t < tree.size(); ++t) {
        text.append(tree.lineage(t)).append(tree.rank_name(t));
        expect(model.records_of(t).last <= model.classes().total_records(), "a clade's records exist");
    }
    for (linnet::record_id r = 0; r < model.records().size(); ++r) {
        text.append(model.records().id(r)).append(model.records().bases(r));
        expect(model.records_of(model.records().taxon(r)).contains(r), "a record lies in its taxon");
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const bool fitted = (data[0] & 1) != 0, cut = (data[0] & 2) != 0;
    std::string bytes = sound_model();
    std::size_t offset = 0;
    for (std::size_t i = 1; i + 3 <= size; i += 3) {
        offset = (std::size_t{data[i]} << 8 | data[i + 1]) % bytes.size();
        bytes[offset] = static_cast<char>(data[i + 2]);
    }
    if (cut) bytes.resize(offset);
    if (fitted) fit_checksums(bytes);

    const linnet::detail::file_descriptor file(::memfd_create("model", 0));
    expect(::write(file.get(), bytes.data(), bytes.size()) >= 0, "the input is written");
    try {
        walk(linnet::model::open("/proc/self/fd/" + std::to_string(file.get())));
        expect(fitted || bytes == sound_model(), "a changed model is refused");
    } catch (const linnet::error&) {
        expect(bytes != sound_model(), "a sound model opens");
    }
    return 0;
}
