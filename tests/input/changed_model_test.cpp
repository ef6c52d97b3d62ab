// SPDX-License-Identifier: MIT
/// \file
/// No byte of a model file goes unchecked.
#include "input/samples.hpp"

#include <linnet/model/model_builder.hpp>
#include <linnet/reference/reference_builder.hpp>

using namespace linnet;
using namespace linnet::test;

TEST_CASE("a model with any one bit changed is refused", "[model]") {
    reference_builder builder;
    builder.add("a", "D;P;G", "ACGTACGTTGCANACGT");
    builder.add("b", "D;Q", "TTGACCGTAGGCAT");
    const scratch_folder folder;
    const std::string path = folder / "model";
    build_model(std::move(builder).finish(), 8).save(path);
    const std::string sound = read_file(path);

    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    const auto set = [&](std::size_t place, int byte) {
        file.seekp(static_cast<std::streamoff>(place)).put(static_cast<char>(byte)).flush();
    };
    std::vector<std::size_t> unnoticed;
    for (std::size_t place = 0; place < sound.size(); ++place) {
        for (int bit = 0; bit < 8; ++bit) {
            set(place, sound[place] ^ 1 << bit);
            if (!message_of([&] { model::open(path); }).starts_with(path)) unnoticed.push_back(place);
        }
        set(place, sound[place]);
    }
    CHECK(unnoticed.empty());
    CHECK(model::open(path).records().size() == 2);
}
