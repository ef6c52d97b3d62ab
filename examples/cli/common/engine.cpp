// SPDX-License-Identifier: MIT
/// \file
/// The one place where the tool compiles the classifiers. Keep all else out of it.
#include "common/engine.hpp"

#include "common/methods.hpp"
#include "common/training.hpp"

#include <linnet/any_classifier.hpp>
#include <linnet/call_cache.hpp>

namespace linnet::cli {

struct engine::state {
    any_classifier classifier;
};

struct engine::scratch::state {
    any_classifier::workspace_type work;
    call_cache cache{};
};

engine::engine(const linnet::model& trained, const method_settings& method, unsigned threads)
    : state_(new state{any_classifier(trained, chosen_method(method), chosen_options(method), threads)}) {}

engine::scratch engine::workspace() const {
    scratch fresh;
    fresh.state_.reset(new scratch::state{state_->classifier.workspace()});
    return fresh;
}

call engine::classify(std::string_view bases, scratch& work) const {
    return work.state_->cache.get(bases, [&](std::string_view unseen) {
        return state_->classifier.classify(unseen, work.state_->work);
    });
}

std::span<const hit> engine::hits(std::string_view bases, std::size_t count, scratch& work) const {
    return state_->classifier.hits(bases, count, work.state_->work);
}

evidence engine::explain(std::string_view bases, scratch& work) const {
    return state_->classifier.explain(bases, work.state_->work);
}

call engine::classify_without(std::string_view bases, const record_range& left_out, scratch& work) const {
    return state_->classifier.classify_without(bases, left_out, work.state_->work);
}

const taxonomy& engine::tree() const {
    return model().tree();
}

const model& engine::model() const {
    return state_->classifier.model();
}

model train_prepared(reference source, unsigned word_length, std::span<const method> methods,
                     const train_options& options) {
    return train_model(std::move(source), word_length, methods, options);
}

}  // namespace linnet::cli
