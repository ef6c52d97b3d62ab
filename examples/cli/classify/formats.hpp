// SPDX-License-Identifier: MIT
/// \file
/// The writer that --format asks for.
#pragma once

#include "classify/classify.hpp"

#include <linnet/io/calls/called_read.hpp>
#include <linnet/model/model.hpp>

#include <functional>
#include <string>

namespace linnet::cli {

/// Any `io::call_writer`. The default one writes nothing.
struct row_writer {
    row_writer() = default;

    template <io::call_writer Writer>
    row_writer(const Writer& writer)
        : header(writer.header()),
          append([writer](std::string& text, const io::called_read& read) { writer.append(text, read); }) {}

    std::string header;
    std::function<void(std::string&, const io::called_read&)> append = [](auto&, const auto&) {};
};

/// The format that has counts by taxon in place of rows.
inline constexpr std::string_view summary_format = "mothur-summary";

row_writer make_row_writer(const model& trained, const classify_settings& settings, bool has_samples);

}  // namespace linnet::cli
