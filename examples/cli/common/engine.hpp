// SPDX-License-Identifier: MIT
/// \file
/// The classifier that the options ask for. It has the members of `linnet::any_classifier`, which is slow
/// to compile and so stays in engine.cpp, and adds a cache of calls to each workspace.
#pragma once

#include "common/source.hpp"

#include <linnet/call.hpp>
#include <linnet/taxonomy/taxonomy.hpp>

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace linnet {
class model;
struct evidence;
struct record_range;
}  // namespace linnet

namespace linnet::cli {

/// Cheap to copy, and shared by threads.
class engine {
public:
    /// One for each thread. Keep it from file to file, so that its cache stays warm.
    class scratch {
        friend engine;
        struct state;
        std::shared_ptr<state> state_;
    };

    engine(const linnet::model& trained, const method_settings& method, unsigned threads);

    scratch workspace() const;
    call classify(std::string_view bases, scratch& work) const;
    std::span<const hit> hits(std::string_view bases, std::size_t count, scratch& work) const;
    evidence explain(std::string_view bases, scratch& work) const;
    call classify_without(std::string_view bases, const record_range& left_out, scratch& work) const;

    const taxonomy& tree() const;
    const linnet::model& model() const;

private:
    struct state;
    std::shared_ptr<const state> state_;
};

/// Opens --model, or reads and trains on --reference and says what it understood. Throws `usage_error`
/// if neither is given, or if an option does not belong to the method.
engine open_engine(const source_settings& source, const method_settings& method, unsigned threads);

/// The method's name, then each option that it uses, defaults filled in: {"method", "wang"},
/// {"confidence", "0.8"}, ... With the model's checksum, these settle every call.
std::vector<std::pair<std::string, std::string>> settled_options(const method_settings& method);

}  // namespace linnet::cli
