// The panel of moves: the tree around the move that is shown, that move's comment, and the buttons that change the tree.

import { toast } from "../dialogs.js";
import { byId, element, redraw, reveal, setAttribute } from "../dom.js";
import { say, spokenLanguage } from "../words.js";
import { button } from "./widgets.js";

/** @import {Move} from "./tree.js" */
/** @import {Workspace} from "./workspace.js" */

// A library has thousands of variations, so only those on the way to the move that is shown are written out. Each other one is
// shown by its first few moves, or where there are many by its first alone.
const movesOfFolded = 4;
const mostRows = 4;
// A wide fork that is far from that move is only counted, or a tree could have 25,000 buttons to draw at each step.
const wideFork = 12;
const nearMoves = 2;

export class Variations {
	#workspace;
	#list = byId("variations");
	#comment = byId("comment", HTMLTextAreaElement);

	/** @param {Workspace} workspace */
	constructor(workspace) {
		this.#workspace = workspace;
		this.#comment.oninput = () =>
			workspace.edit(() => {
				workspace.move.comment = this.#comment.value;
			});
		byId("promote").onclick = () => workspace.promote();
		byId("remove").onclick = () => this.remove();
		byId("undo").onclick = () => workspace.undo();
	}

	/** Deletes the move that is shown, and says how many went with it. */
	remove() {
		const moves = this.#workspace.move.parent ? [this.#workspace.move] : [];
		for (const move of moves) moves.push(...move.children);
		this.#workspace.remove();
		if (moves.length > 1) toast([say("analysis_page.removed", { moves: moves.length })], "news");
	}

	draw() {
		const { tree, move, version, word, earlier } = this.#workspace;
		const path = new Set(move.path());
		if (this.#comment.value !== move.comment) this.#comment.value = move.comment;
		this.#comment.rows = move.comment.split("\n").reduce((rows, line) => rows + 1 + Math.floor(line.length / 36), 0);
		byId("promote", HTMLButtonElement).disabled = [...path].every((step) => step.parent?.children[0] === step);
		byId("remove", HTMLButtonElement).disabled = !move.parent;
		byId("undo", HTMLButtonElement).disabled = earlier.length === 0;
		const hadFocus = this.#list.contains(document.activeElement);
		redraw(this.#list, [version, word, spokenLanguage()], () =>
			tree.root.children.length > 0
				? this.#after(tree.root, path)
				: [element("p", { class: "note" }, say("analysis_page.no_moves"))],
		);
		if (hadFocus) this.#list.focus();
		const current = this.#list.querySelector("[aria-current]") ?? this.#list.firstElementChild;
		if (current instanceof HTMLElement) reveal(this.#list, current);
	}

	/**
	 * Writes out the first line after a move, with the other variations where they branch off.
	 * @param {Move} start
	 * @param {Set<Move>} path
	 * @returns {HTMLElement[]}
	 */
	#after(start, path) {
		const parts = [];
		for (let move = start; move.children[0]; move = move.children[0]) {
			const [first, ...others] = move.children;
			parts.push(this.#entry(first));
			if (others.length === 0) continue;
			const isCounted = others.length > wideFork && Math.abs(move.number - path.size) > nearMoves;
			const listed = isCounted ? others.filter((other) => path.has(other)) : others;
			const shown = listed.map((other) => this.#variation(other, path, others.length > mostRows ? 1 : movesOfFolded));
			if (isCounted) shown.push(this.#count(move, others.length - listed.length));
			parts.push(element("div", { class: "branches" }, ...shown));
		}
		return parts;
	}

	/**
	 * @param {Move} first
	 * @param {Set<Move>} path
	 * @param {number} most how many moves it shows if it is off the path
	 */
	#variation(first, path, most) {
		if (path.has(first)) return element("div", { class: "variation" }, this.#entry(first), ...this.#after(first, path));
		const moves = [first];
		for (let next = first.children[0]; next && moves.length < most; next = next.children[0]) moves.push(next);
		const hasMore = moves.some((move, i) => move.children.length > (i + 1 < moves.length ? 1 : 0));
		const shown = element("div", { class: most > 1 ? "variation" : "" }, ...moves.map((move) => this.#entry(move)));
		setAttribute(shown, "data-goes-on", hasMore && most > 1);
		return shown;
	}

	/**
	 * @param {Move} fork
	 * @param {number} unlisted how many of its variations are left out
	 */
	#count(fork, unlisted) {
		const entry = button(`+${unlisted}`, () => this.#workspace.goTo(fork), { tabindex: "-1" });
		return element("div", {}, entry);
	}

	/** @param {Move} move */
	#entry(move) {
		const workspace = this.#workspace;
		const number = element("small", { "data-colour": workspace.tree.colourOf(move.number) }, String(move.number));
		const entry = button([number, move.point ?? say("page.pass")], () => workspace.goTo(move), { tabindex: "-1" });
		setAttribute(entry, "aria-current", move === workspace.move && "step");
		setAttribute(entry, "data-commented", move.comment !== "");
		return entry;
	}
}
