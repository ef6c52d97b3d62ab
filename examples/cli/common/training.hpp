// SPDX-License-Identifier: MIT
/// \file
/// From the options that name a model or a reference, to a model.
#pragma once

#include "common/source.hpp"

#include <linnet/method.hpp>
#include <linnet/model/model.hpp>

#include <span>
#include <string>

namespace linnet {
struct reference;
struct train_options;
}  // namespace linnet

namespace linnet::cli {

/// One of linnet's, or the properties file of one of RDP's, which is converted.
model open_model(const std::string& path);

/// Reads the reference, says what it understood, and trains for `methods`. `word_length` is settled.
model train_from(const source_settings& source, unsigned word_length, std::span<const method> methods,
                 unsigned threads);

/// `linnet::train_model`, compiled in engine.cpp.
model train_prepared(reference source, unsigned word_length, std::span<const method> methods,
                     const train_options& options);

/// "24,642 records in 3,883 classes, down to genus".
std::string model_extent(const model& trained);

}  // namespace linnet::cli
