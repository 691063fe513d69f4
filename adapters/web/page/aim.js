// Choosing a point on a board by finger, mouse, keyboard or screen reader.

import { placeOf, pointAt, size } from "./board.js";
import { element, setAttribute } from "./dom.js";
import { signal } from "./sound.js";

/** @import {Board} from "./board.js" */
/** @import {Colour, Point} from "./types.js" */

/** @type {Record<string, [number, number] | undefined>} */
const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Home: [-size, 0], End: [size, 0] };

export class Aim {
	#board;
	#choose;
	#label = element("span");
	#crosshair = element("div", { class: "crosshair", "aria-hidden": "true", hidden: "" }, this.#label);
	/** @type {Colour | undefined} */
	#colour;
	#position = "";
	/** The finger that is aiming, if any. */
	#finger = /** @type {number | undefined} */ (undefined);
	/** @type {Point | undefined} */
	#aimed;
	/** A click counts only if this is set. One whose press began before the position was shown must play nothing. */
	#clickCounts = true;
	/** @type {Point} */
	#focused = "h8";
	#typed = "";

	/**
	 * @param {Board} board
	 * @param {(point: Point) => void} choose
	 */
	constructor(board, choose) {
		this.#board = board;
		this.#choose = choose;
		const { root, points } = board;
		root.append(this.#crosshair);
		board.cells.get(this.#focused)?.setAttribute("tabindex", "0");
		root.addEventListener("pointerdown", (event) => this.#press(event));
		root.addEventListener("pointermove", (event) => {
			if (event.pointerId === this.#finger) this.#aim(this.#pointUnder(event));
		});
		root.addEventListener("pointerup", (event) => this.#lift(event));
		root.addEventListener("pointercancel", () => this.#cancel());
		root.addEventListener("contextmenu", (event) => this.#finger !== undefined && event.preventDefault());
		points.addEventListener("click", (event) => this.#click(event));
		points.addEventListener("keydown", (event) => this.#key(event));
	}

	/**
	 * Says which stone a point would get, or that none can be chosen. When the position changes, an aim that was begun is dropped.
	 * @param {Colour | undefined} colour
	 * @param {string} position
	 */
	allow(colour, position) {
		if (colour !== this.#colour || position !== this.#position) this.#cancel();
		this.#colour = colour;
		this.#position = position;
		setAttribute(this.#board.root, "data-to-play", colour);
	}

	/** @param {PointerEvent} event */
	#press(event) {
		this.#cancel();
		this.#clickCounts = event.pointerType === "mouse" && this.#colour !== undefined;
		// A second finger only calls the first one's aim off.
		if (event.pointerType === "mouse" || !event.isPrimary || !this.#colour) return;
		this.#finger = event.pointerId;
		this.#aim(this.#pointUnder(event));
	}

	/** @param {PointerEvent} event */
	#lift(event) {
		const point = event.pointerId === this.#finger ? this.#aimed : undefined;
		if (event.pointerType !== "mouse") this.#cancel();
		if (point) this.#choose(point);
	}

	/** @param {MouseEvent} event */
	#click(event) {
		const point = event.target instanceof HTMLElement && /** @type {Point | undefined} */ (event.target.dataset.point);
		// A click that no pointer has made, as by a screen reader, has no detail.
		if (!point || !this.#colour || (event.detail > 0 && !this.#clickCounts)) return;
		this.#choose(point);
	}

	#cancel() {
		this.#finger = undefined;
		this.#clickCounts = false;
		this.#aim(undefined);
	}

	/**
	 * Gives a finger a margin of half a point around the board, since it hides the edge that it is aiming at.
	 * @param {PointerEvent} event
	 */
	#pointUnder({ clientX, clientY }) {
		const { left, top, width } = this.#board.points.getBoundingClientRect();
		const [x = 0, y = 0] = [clientX - left, clientY - top].map((offset) => {
			const exact = (offset / width) * size;
			return exact < -0.5 || exact >= size + 0.5 ? -1 : clamp(Math.floor(exact));
		});
		return pointAt(x, y);
	}

	/** @param {Point | undefined} point */
	#aim(point) {
		if (point === this.#aimed) return;
		if (point && this.#aimed) signal("aim");
		this.#aimed = point;
		this.#board.aimAt(point);
		this.#crosshair.hidden = !point;
		if (!point) return;
		const { x, y } = placeOf(point);
		this.#crosshair.style.setProperty("--x", String(x));
		this.#crosshair.style.setProperty("--y", String(y));
		this.#label.textContent = point;
	}

	/**
	 * The arrows move, a typed name such as "h8" jumps, and Enter or the space bar chooses.
	 * @param {KeyboardEvent} event
	 */
	#key(event) {
		const step = steps[event.key];
		const { x, y } = placeOf(this.#focused);
		if (event.ctrlKey || event.metaKey || event.altKey) return;
		if (step) {
			this.#typed = "";
			this.#focus(pointAt(clamp(x + step[0]), clamp(y + step[1])));
		} else if (event.key === "Enter" || event.key === " ") {
			this.#typed = "";
			if (this.#colour && !event.repeat) this.#choose(this.#focused);
		} else if (/^[a-o]$/i.test(event.key)) {
			this.#typed = event.key.toLowerCase();
			this.#focus(`${this.#typed}${size - y}`);
		} else if (/^\d$/.test(event.key) && this.#typed) {
			this.#typed += event.key;
			this.#focus(/** @type {Point} */ (this.#typed));
		} else {
			return;
		}
		event.preventDefault();
		event.stopPropagation();
	}

	/** @param {Point | undefined} point */
	#focus(point) {
		const cell = point && this.#board.cells.get(point);
		if (!cell) return;
		this.#board.cells.get(this.#focused)?.setAttribute("tabindex", "-1");
		this.#focused = point;
		cell.tabIndex = 0;
		cell.focus();
	}
}

/** @param {number} line */
function clamp(line) {
	return Math.max(0, Math.min(size - 1, line));
}
