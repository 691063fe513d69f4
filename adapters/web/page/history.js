// Stepping back through a game's moves.

import { readStone } from "./board.js";
import { byId, element, redraw, reveal, setAttribute } from "./dom.js";
import { say } from "./words.js";

/** @import {Position, Stone} from "./types.js" */

export class History {
	/** @type {Stone[]} */
	#moves = [];
	/** How many moves are shown, or undefined for the game as it stands. */
	shown = /** @type {number | undefined} */ (undefined);
	#changed;
	#list = byId("moves");
	#back = byId("back", HTMLButtonElement);
	#forward = byId("forward", HTMLButtonElement);

	/** @param {() => void} changed */
	constructor(changed) {
		this.#changed = changed;
		this.#back.onclick = () => this.step(-1);
		this.#forward.onclick = () => this.step(1);
		addEventListener("keydown", (event) => {
			const by = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1, Home: -Infinity, End: Infinity }[event.key];
			const isTaken = event.target instanceof Element && event.target.closest("input, select, dialog");
			if (!by || isTaken || event.altKey || document.body.dataset.screen !== "game") return;
			event.preventDefault();
			this.step(by);
		});
	}

	/** @param {number} by */
	step(by) {
		this.#goTo((this.shown ?? this.#moves.length) + by);
	}

	/** @param {number} count */
	#goTo(count) {
		this.shown = count < this.#moves.length && this.#moves.length > 0 ? Math.max(0, count) : undefined;
		this.#changed();
	}

	/**
	 * Lists a position's moves, and gives it as it stood after those that are shown.
	 * @param {Position} position
	 * @returns {Position}
	 */
	of(position) {
		this.#moves = position.moves ?? [];
		if (this.shown !== undefined && this.shown >= this.#moves.length) this.shown = undefined;
		const count = this.shown ?? this.#moves.length;
		this.#back.disabled = count === 0;
		this.#forward.disabled = this.shown === undefined;
		setAttribute(this.#forward, "data-primary", this.shown !== undefined);
		redraw(this.#list, [this.#moves, say("page.pass")], () => this.#moves.map((stone, i) => this.#entry(stone, i + 1)));
		for (const [i, button] of this.#list.querySelectorAll("button").entries()) {
			setAttribute(button, "aria-current", i + 1 === count && "step");
			button.tabIndex = i + 1 === Math.max(1, count) ? 0 : -1;
			if (i + 1 === count) reveal(this.#list, button);
		}
		if (this.shown === undefined) return position;
		return { setup: position.setup ?? [], moves: this.#moves.slice(0, count), numbered: position.numbered === true };
	}

	/**
	 * @param {Stone} stone
	 * @param {number} number
	 */
	#entry(stone, number) {
		const { point, colour } = readStone(stone);
		const parts = [element("small", {}, String(number)), element("span", { class: "stone", "data-colour": colour })];
		const button = element("button", { type: "button" }, ...parts, point ?? say("page.pass"));
		button.onclick = () => this.#goTo(number);
		return element("li", {}, button);
	}
}
