// SPDX-License-Identifier: MIT
/// \file
/// From the options that name a model or a reference, to a model.
#pragma once

#include "common/source.hpp"

#include <linnet/method.hpp>
#include <linnet/model/model.hpp>

#include <span>
#include <string>

namespace linnet::cli {

/// Whether the file is one of linnet's models, or the properties file of one of RDP's.
bool is_model(const std::string& path);

/// Either of those. RDP's is converted.
model open_model(const std::string& path);

/// --word, or else that of the methods, or else `usual`. Throws `usage_error` if they do not agree.
unsigned word_length_for(std::span<const method> methods, const training_settings& training,
                         unsigned usual = 8);

/// Reads the reference and says what it understood. The model has no caches yet.
model model_from(const source_settings& source, unsigned word_length, unsigned threads);

/// "24,642 records in 3,883 classes, down to genus".
std::string model_extent(const model& trained);

}  // namespace linnet::cli
