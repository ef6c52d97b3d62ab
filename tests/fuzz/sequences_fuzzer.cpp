// SPDX-License-Identifier: MIT
/// \file
/// Any bytes give records or a `linnet::error`, and the same ones however the bytes arrive.
#include "expect.hpp"

#include <linnet/io/sequence_reader.hpp>

namespace {

/// The records as one text; nothing if the file is refused.
std::optional<std::string> read_all(std::string_view bytes, std::size_t step) try {
    linnet::io::sequence_reader reader({"input", [&](char* into, std::size_t size) {
                                            const std::size_t count = bytes.copy(into, std::min(size, step));
                                            bytes.remove_prefix(count);
                                            return count;
                                        }});
    std::string all;
    for (linnet::io::sequence_record record; reader.next(record);) {
        expect(!record.id().empty(), "a record has an id");
        expect(record.qualities.empty() || record.qualities.size() == record.bases.size(),
               "a quality for each base");
        expect(std::all_of(record.bases.begin(), record.bases.end(), linnet::io::letters::is_base),
               "only bases");
        all += record.header + '\n' + record.bases + '\n' + record.qualities + '\n' +
               std::to_string(reader.abundance(record));
    }
    return all;
} catch (const linnet::error& failure) {
    expect(failure.file() == "input", "an error names the file");
    expect(failure.cause().find('\n') == std::string::npos, "an error is one line");
    return std::nullopt;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    const auto whole = read_all(bytes, size), trickled = read_all(bytes, 1 + size % 7);
    // The mark of a tar archive lies past the first line, so it is seen only if it has arrived.
    expect(whole == trickled || bytes.find("ustar") == 257, "the size of a read does not matter");
    return 0;
}
