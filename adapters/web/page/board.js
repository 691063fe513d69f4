// A board that draws a position. It knows no rule, and takes no input: aim.js adds that.

import { element, redraw, setAttribute, shape } from "./dom.js";
import { say } from "./words.js";

/** @import {Colour, Point, Position, Stone} from "./types.js" */

export const size = 15;
const letters = "abcdefghijklmno";

/**
 * Gives the point in a column and a row, both counted from 0 at the top left, or undefined off the board.
 * @param {number} x
 * @param {number} y
 * @returns {Point | undefined}
 */
export function pointAt(x, y) {
	return x >= 0 && x < size && y >= 0 && y < size ? `${letters.charAt(x)}${size - y}` : undefined;
}

/** @param {Point} point */
export function placeOf(point) {
	return { x: letters.indexOf(point.charAt(0)), y: size - Number(point.slice(1)) };
}

/**
 * @param {Stone} stone
 * @returns {{colour: Colour, point: Point | undefined}}
 */
export function readStone(stone) {
	return { colour: stone.startsWith("b") ? "black" : "white", point: /** @type {Point} */ (stone.slice(1)) || undefined };
}

/**
 * Gives the lines of a grid, in a picture whose unit is one point's square.
 * @param {number} first
 * @param {number} count
 */
function gridPath(first, count) {
	const length = count - 1;
	return Array.from({ length: count }, (_, i) => `M${first} ${first + i}h${length}M${first + i} ${first}v${length}`).join("");
}

/** @param {Point[]} points */
function lineThrough(points) {
	const places = points.map(placeOf).sort((a, b) => a.x - b.x || a.y - b.y);
	return `M${places.map(({ x, y }) => `${x + 0.5} ${y + 0.5}`).join("L")}`;
}

export class Board {
	/** @type {Map<Point, HTMLElement>} */
	cells = new Map();
	points = element("div", { class: "points", role: "grid" });
	#columns = Array.from(letters, (letter) => element("span", {}, letter));
	#rows = Array.from(letters, (_, y) => element("span", {}, String(size - y)));
	#lines = shape("svg", { class: "overlay", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" });
	/** @type {Point | undefined} */
	#last;

	/** @param {HTMLElement} root */
	constructor(root) {
		this.root = root;
		for (let y = 0; y < size; y++) {
			const row = element("div", { role: "row" });
			for (let x = 0; x < size; x++) {
				const point = /** @type {Point} */ (pointAt(x, y));
				const cell = element("div", { role: "gridcell", "data-point": point });
				this.cells.set(point, cell);
				row.append(cell);
			}
			this.points.append(row);
		}
		const grid = shape(
			"svg",
			{ class: "grid", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" },
			shape("path", { class: "lines", d: gridPath(0.5, size) }),
			shape("path", { class: "squares", d: gridPath(0, size + 1) }),
			shape("path", { class: "stars", d: "M3.5 3.5h0M11.5 3.5h0M7.5 7.5h0M3.5 11.5h0M11.5 11.5h0" }),
		);
		root.classList.add("board");
		root.append(
			grid,
			element("div", { class: "columns", "aria-hidden": "true" }, ...this.#columns),
			element("div", { class: "rows", "aria-hidden": "true" }, ...this.#rows),
			this.points,
			this.#lines,
		);
	}

	/**
	 * Changes only the points that differ.
	 * @param {Position} position
	 * @param {{numbers?: boolean, tentative?: {point: Point, colour: Colour}}} [options] A tentative stone waits to be confirmed.
	 */
	show(position, { numbers, tentative } = {}) {
		/** @type {Map<Point | undefined, {colour: Colour, number?: number}>} */
		const stones = new Map();
		for (const { point, colour } of (position.setup ?? []).map(readStone)) stones.set(point, { colour });
		const moves = (position.moves ?? []).map(readStone);
		for (const [i, { point, colour }] of moves.entries()) stones.set(point, { colour, number: i + 1 });
		this.#last = moves.at(-1)?.point;

		for (const [point, cell] of this.cells) {
			const stone = stones.get(point);
			const offer = (position.offers?.indexOf(point) ?? -1) + 1;
			const forbidden = position.forbidden?.includes(point);
			const outside = position.zone && !position.zone.includes(point);
			const mark = position.marks?.[point];
			const number = stone ? (numbers || position.numbered) && stone.number : offer;
			setAttribute(cell, "data-stone", stone?.colour);
			setAttribute(cell, "data-last", point === this.#last);
			setAttribute(cell, "data-offer", !stone && offer > 0);
			setAttribute(cell, "data-tentative", point === tentative?.point && tentative.colour);
			setAttribute(cell, "data-forbidden", forbidden);
			setAttribute(cell, "data-outside", outside);
			setAttribute(cell, "data-winning", position.winning?.includes(point));
			setAttribute(cell, "data-mark", mark);
			setAttribute(cell, "data-mark-kind", position.markKinds?.[point]);
			setAttribute(cell, "data-number", number ? String(number) : undefined);
			const facts = [
				point,
				stone && say(`colour.${stone.colour}`),
				point === this.#last && say("page.last_move"),
				!stone && offer > 0 && say("page.offered"),
				forbidden && say("page.forbidden"),
				!stone && outside && say("page.outside"),
				mark,
			];
			setAttribute(cell, "aria-label", facts.filter(Boolean).join(", "));
		}
		setAttribute(this.points, "aria-label", say("page.board"));
		redraw(this.#lines, [position.winning, position.foulLines], () => [
			...(position.winning ? [shape("path", { class: "winning", d: lineThrough(position.winning) })] : []),
			...(position.foulLines ?? []).map((line) => shape("path", { class: "foul", d: lineThrough(line) })),
		]);
		this.#pickOut("data-last", this.#last);
	}

	/**
	 * Picks out the coordinates of the point that is being aimed at.
	 * @param {Point | undefined} point
	 */
	aimAt(point) {
		this.#pickOut("data-aimed", point);
		for (const [name, cell] of this.cells) setAttribute(cell, "data-aimed", name === point);
	}

	/**
	 * @param {string} attribute
	 * @param {Point | undefined} point
	 */
	#pickOut(attribute, point) {
		const place = point && placeOf(point);
		for (const [x, label] of this.#columns.entries()) setAttribute(label, attribute, x === place?.x);
		for (const [y, label] of this.#rows.entries()) setAttribute(label, attribute, y === place?.y);
	}
}
