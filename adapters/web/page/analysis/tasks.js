// What the board can be used for other than playing moves: setting a position up, writing labels, and walking through a proof.
// While one of these goes on, its controls take the panels' place.

import { readStone } from "../board.js";
import { element } from "../dom.js";
import { say } from "../words.js";
import { setupWord, Tree } from "./tree.js";
import { button, labelled, stoneOf } from "./widgets.js";

/** @import {Colour, Point, Position, Stone} from "../types.js" */
/** @import {Server} from "./server.js" */
/** @import {Move} from "./tree.js" */
/** @import {EngineLine} from "./types.js" */
/** @import {Workspace} from "./workspace.js" */

/**
 * @typedef {object} Task
 * @property {() => string} text
 * @property {HTMLElement[]} controls The last one ends it.
 * @property {(point: Point) => void} choose
 * @property {() => {position: Position, colour: Colour}} [board] What is shown instead of the tree's position, and the stone in hand.
 * @property {() => void} [update] It is called whenever anything may have changed.
 *
 * @typedef {{workspace: Workspace, server: Server, changed: () => void, end: () => void}} Context
 */

const primary = { "data-primary": "" };

/**
 * @param {Context} context
 * @returns {Task}
 */
export function settingUp({ workspace, changed, end }) {
	const { setup, moves } = workspace.tree.stonesAt(workspace.move);
	let stones = [...setup, ...moves].filter((stone) => readStone(stone).point);
	/** @type {Colour} */
	let inHand = "black";
	const colours = /** @type {Colour[]} */ (["black", "white"]);
	const pickers = colours.map((colour) =>
		button([stoneOf(colour), say(`colour.${colour}`)], () => pick(colour), { "data-colour": colour }),
	);
	const pick = (/** @type {Colour} */ colour) => {
		inHand = colour;
		for (const picker of pickers) picker.setAttribute("aria-pressed", String(picker.dataset.colour === colour));
		changed();
	};
	const next = element("select", { name: "next" }, ...colours.map((colour) => new Option(say(`colour.${colour}`), colour)));
	next.value = workspace.toMove;
	const clear = () => {
		stones = [];
		changed();
	};
	const finish = () => {
		end();
		workspace.open(new Tree({ setup: setupWord(stones, /** @type {Colour} */ (next.value)) }, workspace.tree.rule), {});
		workspace.edit(() => {});
	};
	pick(inHand);
	return {
		text: () => say("analysis_page.setting_up"),
		controls: [
			...pickers,
			labelled(say("analysis_page.to_move"), next),
			button(say("analysis_page.clear"), clear),
			button(say("page.cancel"), end),
			button(say("analysis_page.done"), finish, primary),
		],
		board: () => ({ position: { setup: stones }, colour: inHand }),
		choose(point) {
			const others = stones.filter((stone) => readStone(stone).point !== point);
			stones = others.length < stones.length ? others : [...stones, /** @type {Stone} */ (inHand.charAt(0) + point)];
			changed();
		},
	};
}

/**
 * @param {Context} context
 * @returns {Task}
 */
export function labelling({ workspace, end }) {
	const text = element("input", { maxlength: "5", size: "5", placeholder: "A B C" });
	return {
		text: () => say("analysis_page.labelling"),
		controls: [labelled(say("analysis_page.label"), text), button(say("analysis_page.done"), end, primary)],
		choose: (point) =>
			workspace.edit(() => {
				const { labels } = workspace.move;
				const unused = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !Object.values(labels).includes(letter));
				if (labels[point]) delete labels[point];
				else labels[point] = text.value.trim() || unused || "?";
			}),
	};
}

/**
 * The viewer defends as they like, and each defence is answered from a proof.
 * @param {Context} context
 * @param {EngineLine} line a proved win for the side to move
 * @returns {Task}
 */
export function walkingProof({ workspace, server, changed, end }, line) {
	const attacker = workspace.toMove;
	/** The winning line that goes on from each move of the attacker's. */
	const lines = /** @type {WeakMap<Move, Point[]>} */ (new WeakMap());
	/** The defence that has yet to be answered, and whether the bot has been asked. */
	let waiting = /** @type {{defence: Move, isAsked: boolean} | undefined} */ (undefined);
	let refusal = "";
	const attack = (/** @type {Point[]} */ [first, ...rest]) => {
		workspace.play(first);
		lines.set(workspace.move, rest);
		changed();
	};
	const defend = (/** @type {Point | undefined} */ point) => {
		if (!point || workspace.toMove === attacker || server.screen?.ending || workspace.tree.isTaken(workspace.move, point)) return;
		refusal = "";
		workspace.play(point);
		waiting = { defence: workspace.move, isAsked: false };
		changed();
	};
	const takeBack = () => {
		refusal = "";
		workspace.goTo(workspace.move.path().findLast((move) => move !== workspace.move && lines.has(move)));
	};
	const longest = button(say("analysis_page.longest_defence"), () => defend(lines.get(workspace.move)?.[0]));
	const again = button(say("analysis_page.another_defence"), takeBack);
	attack(line.moves);
	return {
		text() {
			const rest = lines.get(workspace.move);
			if (refusal || server.screen?.status) return refusal || (server.screen?.status ?? "");
			if (workspace.move.children.some((answer) => lines.has(answer))) return say("analysis_page.answered");
			if (!rest) return waiting ? "…" : say("analysis_page.off_proof");
			const values = { colour: say(`colour.${attacker}`), moves: Math.floor(rest.length / 2) };
			return say(values.moves > 0 ? "analysis_page.defend" : "analysis_page.defend_last", values);
		},
		controls: [longest, again, button(say("analysis_page.done"), end, primary)],
		choose: defend,
		async update() {
			longest.disabled = !lines.get(workspace.move)?.[0];
			again.disabled = !workspace.move.parent?.path().some((move) => lines.has(move));
			if (waiting?.defence !== workspace.move || server.screen?.status) waiting = undefined;
			if (!waiting || waiting.isAsked || !server.screen) return;
			const asked = waiting;
			asked.isAsked = true;
			const reply = await server.send("proof");
			if (waiting !== asked) return;
			refusal = reply.lines?.join(" ") ?? "";
			if (reply.data) attack(reply.data.line);
			else changed();
		},
	};
}
