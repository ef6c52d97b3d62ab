// SPDX-License-Identifier: MIT
/// \file
/// The vector loops of network.hpp. Each unit has a lane of its own, so every width sums in one order.

inline constexpr std::size_t float_lanes = vector_bytes / sizeof(float);

/// The network's correction to the candidate's log odds. Leaves the units' values in `hidden`.
LINNET_KERNEL float evaluate_network(const float* parameters, const candidate& input,
                                     network_shape::row& hidden) {
    network_shape::row outputs;
    for (std::size_t first = 0; first < network_shape::units; first += 4 * float_lanes) {
        f32v sums[4];
        std::memcpy(sums, parameters + network_shape::bias(input.rank) + first, sizeof sums);
        for (std::size_t f = 0; f < feature_count; ++f) {
            const f32v feature = input.features[f] - f32v{};
#pragma GCC unroll 4
            for (std::size_t v = 0; v < 4; ++v)
                sums[v] += unfused_product(
                    feature, load<f32v>(parameters + f * network_shape::units + first + v * float_lanes));
        }
#pragma GCC unroll 4
        for (std::size_t v = 0; v < 4; ++v) {
            const std::size_t at = first + v * float_lanes;
            const f32v active = greater(sums[v], f32v{});
            store(&hidden[at], active);
            store(&outputs[at],
                  unfused_product(active, load<f32v>(parameters + network_shape::output(input.rank) + at)));
        }
    }
#pragma GCC unroll 8
    for (std::size_t half = network_shape::units / 2; half > 0; half /= 2) {
        for (std::size_t u = 0; u < half; ++u) outputs[u] += outputs[u + half];
    }
    return outputs[0] + parameters[network_shape::constant(input.rank)];
}

LINNET_KERNEL void add_to(float* target, f32v value) {
    store(target, load<f32v>(target) + value);
}

/// Adds to `gradient` that of a loss whose derivative by the candidate's log odds is `slope`.
LINNET_KERNEL void add_gradient(const float* parameters, const candidate& input,
                                const network_shape::row& hidden, float slope, float* gradient) {
    gradient[network_shape::constant(input.rank)] += slope;
    for (std::size_t at = 0; at < network_shape::units; at += float_lanes) {
        const auto active = load<f32v>(&hidden[at]);
        add_to(gradient + network_shape::output(input.rank) + at, unfused_product(active, slope - f32v{}));
        const f32v through =
            unfused_product(load<f32v>(parameters + network_shape::output(input.rank) + at), slope - f32v{});
        const f32v inner = active > 0 ? through : f32v{};
        add_to(gradient + network_shape::bias(input.rank) + at, inner);
        for (std::size_t f = 0; f < feature_count; ++f)
            add_to(gradient + f * network_shape::units + at,
                   unfused_product(inner, input.features[f] - f32v{}));
    }
}

/// One step of Adam on `count` parameters, whose `gradient` is then cleared. Each keeps the share `kept` of
/// its value; `mean` and `square` are the running means of the gradient and of its square.
LINNET_KERNEL void adam_step(std::size_t count, float kept, float step, float* parameters, float* gradient,
                             float* mean, float* square) {
    const f32v zero{};
    for (std::size_t i = 0; i < count; i += float_lanes) {
        const auto slope = load<f32v>(gradient + i);
        // The tiny terms keep idle parameters away from subnormal numbers, which are slow.
        const f32v first =
            unfused_product(0.9F - zero, load<f32v>(mean + i)) + unfused_product(0.1F - zero, slope) + 1e-20F;
        const f32v second = unfused_product(0.995F - zero, load<f32v>(square + i)) +
                            unfused_product(0.005F * slope, slope) + 1e-8F;
        store(parameters + i,
              unfused_product(kept - zero, load<f32v>(parameters + i)) - step * first / square_root(second));
        store(mean + i, first);
        store(square + i, second);
        store(gradient + i, zero);
    }
}
