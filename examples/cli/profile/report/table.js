// SPDX-License-Identifier: MIT
/** @file A table that sorts by any column, and shows its first rows until asked for more. */
import { byId, html, link, whole } from "./dom.js";

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: T) => string | number} value What it sorts by. Text is set to the left.
 * @property {(row: T) => Node | string} [show]
 * @property {(row: T) => string} [style]
 * @property {boolean} [text]
 */

const rowsAtFirst = 100;
const textOrder = new Intl.Collator("en", { numeric: true }).compare;

/** By table. @type {Map<string, {column: number, direction: number}>} */
const sortings = new Map();

/**
 * @template T
 * @param {string} id @param {Column<T>[]} columns @param {T[]} rows
 */
export function drawTable(id, columns, rows, limit = rowsAtFirst) {
    const sorting = sortings.get(id);
    const key = sorting && columns[sorting.column];
    const sorted = !sorting || !key ? rows : [...rows].sort((a, b) => sorting.direction * (key.text
        ? textOrder(String(key.value(a)), String(key.value(b)))
        : Number(key.value(a)) - Number(key.value(b))));

    const headings = columns.map((column, index) => {
        const firstDirection = column.text ? 1 : -1;
        const heading = html("th", { class: column.text ? "text" : "", scope: "col" }, link(column.title, () => {
            const direction = sorting?.column === index ? -sorting.direction : firstDirection;
            sortings.set(id, { column: index, direction });
            drawTable(id, columns, rows, limit);
        }));
        if (sorting?.column === index) {
            heading.setAttribute("aria-sort", sorting.direction > 0 ? "ascending" : "descending");
        }
        return heading;
    });

    const body = html("tbody");
    for (const row of sorted.slice(0, limit)) {
        body.append(html("tr", {}, ...columns.map((column) => html(
            "td",
            column.text ? { class: "text", title: column.value(row) } : { style: column.style?.(row) ?? "" },
            column.show?.(row) ?? String(column.value(row))))));
    }
    byId(id).replaceChildren(html("table", {}, html("thead", {}, html("tr", {}, ...headings)), body));
    if (rows.length > limit) {
        const more = `Show more (${whole(rows.length - limit)} left)`;
        byId(id).append(link(more, () => drawTable(id, columns, rows, limit * 5)));
    }
}
