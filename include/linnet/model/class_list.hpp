// SPDX-License-Identifier: MIT
/// \file
/// The classes that a model tells apart: the taxa at which its records' lineages end.
#pragma once

#include <linnet/model/record_range.hpp>
#include <linnet/model/section_store.hpp>
#include <linnet/taxonomy/taxon.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace linnet {

using class_id = std::uint32_t;

/// Classes are in the order of their taxa and records in the order of their classes, so the classes
/// and the records of any clade are adjacent. One class may be the ancestor of another.
class class_list {
public:
    struct entry {
        taxon_id taxon;
        record_id records_end;
    };

    static void write(section_store& store, std::vector<entry> classes) {
        store.put("classes", std::move(classes));
    }

    class_list(const section_store& store, taxon_id taxa) : classes_(store.get<entry>("classes")) {
        entry before{root_taxon, 0};
        for (const entry& next : classes_) {
            section_store::expect(
                before.taxon < next.taxon && next.taxon < taxa && before.records_end < next.records_end,
                "classes");
            before = next;
        }
        section_store::expect(!classes_.empty(), "classes");
    }

    class_id size() const { return static_cast<class_id>(classes_.size()); }
    taxon_id taxon(class_id c) const { return classes_[c].taxon; }
    record_range records(class_id c) const { return {records_before(c), classes_[c].records_end}; }
    std::uint32_t record_count(class_id c) const { return records(c).size(); }
    std::uint32_t total_records() const { return classes_.back().records_end; }

    /// The records whose taxa have ids from `first` up to, but not including, `last`.
    record_range records_between(taxon_id first, taxon_id last) const {
        return {records_before(first_from(first)), records_before(first_from(last))};
    }

private:
    record_id records_before(class_id c) const { return c == 0 ? 0 : classes_[c - 1].records_end; }
    class_id first_from(taxon_id t) const {
        const auto found = std::partition_point(classes_.begin(), classes_.end(),
                                                [t](const entry& e) { return e.taxon < t; });
        return static_cast<class_id>(found - classes_.begin());
    }

    std::span<const entry> classes_;
};

}  // namespace linnet
