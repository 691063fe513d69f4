// What is on the board: a tree, the move that is shown, and where the tree came from. Changes that have not been saved are kept in
// the browser, and whatever throws moves away can be undone.

import { displace, displacedDrafts, keep, reclaim } from "./drafts.js";
import { Move, Tree } from "./tree.js";

/** @import {Point} from "../types.js" */
/** @import {Draft} from "./drafts.js" */
/** @import {Study} from "./types.js" */

/**
 * @typedef {object} Source
 * @property {string} [address] The fragment that opens the tree again, as it was before any change.
 * @property {Study} [study] Set for one of the viewer's own.
 *
 * @typedef {object} Loss What can be undone: a tree that has left the board, or a move that has been deleted from one.
 * @property {Tree} tree
 * @property {Move} move
 * @property {number} [deletedAt] The deleted move's place among its parent's children.
 */

const mostUndone = 20;

export class Workspace {
	tree = new Tree({}, "renju");
	move = this.tree.root;
	/** @type {Source} */
	source = {};
	isChanged = false;
	/** This grows with each change to the tree. */
	version = 0;
	/** @type {Loss[]} */
	earlier = [];
	/** Each tree has its own, so that one that comes back is saved only over the revision that it has seen. */
	#sources = /** @type {WeakMap<Tree, Source>} */ (new WeakMap());
	#changed;
	#keeping = 0;
	/** The child by which each move was last left, so that going back and forward stays in a variation. */
	#lastLeft = /** @type {WeakMap<Move, Move>} */ (new WeakMap());

	/** @param {() => void} changed */
	constructor(changed) {
		this.#changed = changed;
		for (const { data = {}, word, source } of displacedDrafts()) {
			const tree = new Tree(data, this.tree.rule);
			this.#sources.set(tree, source);
			this.earlier.push({ tree, move: tree.find(word) });
		}
		addEventListener("pagehide", () => this.#keeping && this.#keep());
		addEventListener("beforeunload", (event) => this.isChanged && !this.#keep() && event.preventDefault());
	}

	get word() {
		return this.tree.wordAt(this.move);
	}

	get toMove() {
		return this.tree.colourOf(this.move.number + 1);
	}

	/**
	 * @param {Tree} tree
	 * @param {Source} source
	 * @param {Move} [move]
	 */
	open(tree, source, move = tree.root) {
		if (this.isChanged) this.#remember(this.#putAside());
		this.#show(tree, source, move, false);
	}

	/** @param {Draft} draft */
	restore({ data, word, source, isChanged }) {
		const tree = new Tree(data ?? {}, this.tree.rule);
		this.#show(tree, source, tree.find(word), isChanged);
	}

	/**
	 * @param {Tree} tree
	 * @param {Source} source
	 * @param {Move} move
	 * @param {boolean} isChanged
	 */
	#show(tree, source, move, isChanged) {
		this.tree = tree;
		this.isChanged = isChanged;
		this.version++;
		this.move = move;
		this.cameFrom(source);
	}

	/** @param {Source} source */
	cameFrom(source) {
		this.source = source;
		this.#sources.set(this.tree, source);
		history.replaceState(null, "", location.pathname + (source.address ? `#${source.address}` : ""));
		this.goTo(this.move);
	}

	/** @param {Move | undefined} move */
	goTo(move) {
		if (!move) return;
		this.move = move;
		for (const step of move.path()) if (step.parent) this.#lastLeft.set(step.parent, step);
		this.#keeping ||= setTimeout(() => this.#keep(), 1000);
		this.#changed();
	}

	/** @param {Move} [from] */
	next(from = this.move) {
		return from.children.find((child) => child === this.#lastLeft.get(from)) ?? from.children[0];
	}

	/** Gives the end of the line that is being followed. */
	end() {
		let move = this.move;
		for (let next = this.next(move); next; next = this.next(move)) move = next;
		return move;
	}

	/**
	 * Goes to another variation at the last move that has any.
	 * @param {number} by
	 */
	switchVariation(by) {
		const fork = this.move.path().findLast((move) => (move.parent?.children.length ?? 0) > 1);
		const siblings = fork?.parent?.children;
		if (fork && siblings) this.goTo(siblings.at((siblings.indexOf(fork) + by) % siblings.length));
	}

	/**
	 * Adds a line from the move that is shown, as far as the tree lacks it, and shows its first move.
	 * @param {...(Point | undefined)} points
	 */
	play(...points) {
		let move = this.move;
		for (const point of points) {
			if (this.tree.isTaken(move, point)) break;
			if (!move.child(point)) this.#touch();
			const child = move.child(point) ?? new Move(move, point);
			this.#lastLeft.set(move, child);
			move = child;
		}
		this.goTo(this.move.child(points[0]));
	}

	/** @param {() => void} change one to the tree, which loses no move */
	edit(change) {
		change();
		this.#touch();
		this.goTo(this.move);
	}

	/** Makes the line that is shown the first. */
	promote() {
		this.edit(() => {
			for (const move of this.move.path()) move.parent?.children.sort((a, b) => Number(b === move) - Number(a === move));
		});
	}

	/** Deletes the move that is shown, and all after it. */
	remove() {
		const { parent } = this.move;
		if (!parent) return;
		const deletedAt = parent.children.indexOf(this.move);
		this.#remember({ tree: this.tree, move: this.move, deletedAt });
		this.edit(() => {
			parent.children.splice(deletedAt, 1);
			this.move = parent;
		});
	}

	/** Brings back the last loss. Nothing that has been done since is lost by that. */
	undo() {
		const loss = this.earlier.pop();
		if (!loss) return;
		const { tree, move, deletedAt } = loss;
		if (tree !== this.tree) {
			reclaim(tree.data());
			if (this.isChanged) this.earlier.unshift(this.#putAside());
		}
		if (deletedAt !== undefined) move.putBack(deletedAt);
		this.#show(tree, this.#sources.get(tree) ?? {}, move, true);
	}

	#touch() {
		this.isChanged = true;
		this.version++;
	}

	/** @param {Loss} loss */
	#remember(loss) {
		this.earlier = [...this.earlier.slice(1 - mostUndone), loss];
	}

	/** @returns {Loss} */
	#putAside() {
		displace(this.#draft(true));
		return { tree: this.tree, move: this.move };
	}

	/**
	 * @param {boolean} withData
	 * @returns {Draft}
	 */
	#draft(withData) {
		return { ...(withData && { data: this.tree.data() }), word: this.word, source: this.source, isChanged: this.isChanged };
	}

	#keep() {
		this.#keeping = 0;
		return keep(this.#draft(this.isChanged || !this.source.address));
	}
}
