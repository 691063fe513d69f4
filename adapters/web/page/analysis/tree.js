// A tree of variations. It knows that the colours take turns and that a point holds one stone, and no other rule.

import { readStone, size } from "../board.js";

/** @import {Colour, Point, Position, Stone} from "../types.js" */
/** @import {NodeData, Rule, TreeData} from "./types.js" */

/** A move, or at the root the start. A move without a point is a pass. */
export class Move {
	/** @type {Move[]} */
	children = [];
	number = 0;
	comment = "";
	/** @type {Record<Point, string>} */
	labels = {};

	/**
	 * @param {Move | undefined} parent
	 * @param {Point | undefined} point
	 */
	constructor(parent, point) {
		this.parent = parent;
		this.point = point;
		this.number = parent ? parent.number + 1 : 0;
		parent?.children.push(this);
	}

	/** Gives the moves from the first to this one. */
	path() {
		const moves = [];
		for (let move = /** @type {Move} */ (this); move.parent; move = move.parent) moves.push(move);
		return moves.reverse();
	}

	/** Gives the end of the line that goes on from here by first variations. */
	last() {
		let move = /** @type {Move} */ (this);
		while (move.children[0]) move = move.children[0];
		return move;
	}

	/** @param {Point | undefined} point */
	child(point) {
		return this.children.find((child) => child.point === point);
	}

	/**
	 * Undoes the move's deletion. If it has been played again meanwhile, the two become one.
	 * @param {number} index its place among its parent's children
	 */
	putBack(index) {
		const { parent } = this;
		if (!parent) return;
		const twin = parent.child(this.point);
		if (twin) this.#absorb(twin);
		parent.children = parent.children.filter((child) => child !== twin);
		parent.children.splice(index, 0, this);
	}

	/** @param {Move} twin */
	#absorb(twin) {
		this.comment = [...new Set([this.comment, twin.comment])].filter(Boolean).join("\n");
		Object.assign(this.labels, twin.labels);
		for (const child of twin.children) {
			const known = this.child(child.point);
			if (known) known.#absorb(child);
			else this.children.push(Object.assign(child, { parent: this }));
		}
	}
}

/**
 * Gives the points of a position's word, with undefined for a pass.
 * @param {string} word
 */
export function pointsIn(word) {
	return (word.match(/[a-o](?:1[0-5]|[1-9])|--/g) ?? []).map((name) => (name === "--" ? undefined : /** @type {Point} */ (name)));
}

/**
 * Gives the word for a start, as package notation writes it.
 * @param {Stone[]} stones
 * @param {Colour} next
 */
export function setupWord(stones, next) {
	const of = (/** @type {Colour} */ wanted) =>
		stones
			.map(readStone)
			.filter(({ colour }) => colour === wanted)
			.map(({ point }) => point)
			.join("");
	return stones.length === 0 && next === "black" ? "" : `${of("black")}_${of("white")}_${next.charAt(0)}_`;
}

/** @type {Rule[]} */
export const rules = ["renju", "classic", "freestyle"];

export class Tree {
	root = new Move(undefined, undefined);

	/**
	 * @param {Partial<TreeData>} data
	 * @param {Rule} usualRule for a record that names none
	 */
	constructor({ title = "", black = "", white = "", rule, setup = "", nodes = [], origin = "" }, usualRule) {
		this.title = title;
		this.black = black;
		this.white = white;
		this.rule = rule || usualRule;
		this.setup = setup;
		this.origin = origin;
		/** @type {Move[]} */
		const moves = [];
		for (const { parent, point, comment = "", labels = {} } of nodes) {
			moves.push(Object.assign(moves.length === 0 ? this.root : new Move(moves[parent], point), { comment, labels }));
		}
	}

	/**
	 * Gives the tree with the one line of a position's word, up to any stone on a taken point.
	 * @param {string} word
	 * @param {Rule} rule
	 */
	static ofWord(word, rule) {
		const cut = word.lastIndexOf("_") + 1;
		const tree = new Tree({ setup: /^[a-o\d]*_[a-o\d]*_[bw]_$/.exec(word.slice(0, cut))?.[0] ?? "" }, rule);
		let move = tree.root;
		for (const point of pointsIn(word.slice(cut))) {
			if (tree.isTaken(move, point)) break;
			move = new Move(move, point);
		}
		return tree;
	}

	/** @returns {TreeData} */
	data() {
		/** @type {NodeData[]} */
		const nodes = [];
		const waiting = [{ move: this.root, parent: 0 }];
		for (let next = waiting.pop(); next; next = waiting.pop()) {
			const { point, comment, labels, children } = next.move;
			const index = nodes.length;
			const hasLabels = Object.keys(labels).length > 0;
			nodes.push({ parent: next.parent, ...(point && { point }), ...(comment && { comment }), ...(hasLabels && { labels }) });
			waiting.push(...children.map((move) => ({ move, parent: index })).reverse());
		}
		const { title, black, white, rule, setup, origin } = this;
		return { title, black, white, rule, setup, origin, nodes };
	}

	/**
	 * Gives the colour of a move by its number.
	 * @param {number} number
	 * @returns {Colour}
	 */
	colourOf(number) {
		return (number % 2 === 1) === this.setup.endsWith("_w_") ? "white" : "black";
	}

	/** @param {Move} move */
	wordAt(move) {
		const points = move.path().map(({ point }) => point ?? "--");
		return this.setup + points.join("");
	}

	/**
	 * @param {Move} move
	 * @returns {Required<Pick<Position, "setup" | "moves">>}
	 */
	stonesAt(move) {
		const [black = "", white = ""] = this.setup.split("_");
		const stone = (/** @type {Colour} */ colour, point = "") => /** @type {Stone} */ (colour.charAt(0) + point);
		return {
			setup: [...pointsIn(black).map((point) => stone("black", point)), ...pointsIn(white).map((point) => stone("white", point))],
			moves: move.path().map(({ number, point }) => stone(this.colourOf(number), point)),
		};
	}

	/**
	 * Reports whether a point is taken after a move. A pass is once a line is longer than any game, so that its word fits a frame.
	 * @param {Move} move
	 * @param {Point | undefined} point
	 */
	isTaken(move, point) {
		return point === undefined ? move.number >= 2 * size * size : pointsIn(this.wordAt(move)).includes(point);
	}

	/**
	 * Gives the move that a word leads to, or the last on its way that the tree has.
	 * @param {string} word
	 */
	find(word) {
		let move = this.root;
		for (const point of pointsIn(word.slice(word.lastIndexOf("_") + 1))) {
			const child = move.child(point);
			if (!child) break;
			move = child;
		}
		return move;
	}
}
