// What the board shows of the move in hand: its stones, what the rules say of them, and the marks of the tree and the engine.

/** @import {Point, Position} from "../types.js" */
/** @import {Mark} from "./types.js" */
/** @import {Workspace} from "./workspace.js" */

const mostCharacters = 5;

/**
 * A point has one mark. Its text is the author's label if there is one, its colour the engine's, and a move that the tree has
 * already is "known".
 * @param {Workspace} workspace
 * @param {Position | undefined} ruled what the bot has said of the position
 * @param {[Point, Mark][]} ofEngine
 * @returns {Position}
 */
export function markedPosition({ tree, move }, ruled, ofEngine) {
	const { forbidden, winning, foulLines } = ruled ?? {};
	const engine = new Map(ofEngine);
	const known = move.children.flatMap(({ point }) => (point && !forbidden?.includes(point) ? [point] : []));
	/** @type {Record<Point, string>} */
	const marks = {};
	/** @type {Record<Point, string>} */
	const markKinds = {};
	for (const point of new Set([...known, .../** @type {Point[]} */ (Object.keys(move.labels)), ...engine.keys()])) {
		const label = [...(move.labels[point] ?? "")].slice(0, mostCharacters);
		const kind = engine.get(point)?.kind ?? (label.length > 0 ? "label" : "next");
		marks[point] = label.join("") || (engine.get(point)?.text ?? "•");
		markKinds[point] = [kind, engine.has(point) && known.includes(point) && "known", label.length > 2 && "long"]
			.filter(Boolean)
			.join(" ");
	}
	return {
		...tree.stonesAt(move),
		...(forbidden && { forbidden }),
		...(winning && { winning }),
		...(foulLines && { foulLines }),
		marks,
		markKinds,
	};
}
