// The review's panel: a graph of who stood better along a line, and the moments that decided it, to click through.

import { byId, redraw, setText, shape } from "../dom.js";
import { say } from "../words.js";
import { button } from "./widgets.js";

/** @import {Server} from "./server.js" */
/** @import {Move, Tree} from "./tree.js" */
/** @import {Graph, Rule} from "./types.js" */
/** @import {Workspace} from "./workspace.js" */

export class Review {
	#workspace;
	#server;
	#ask = byId("ask-review", HTMLButtonElement);
	/** @type {{tree: Tree, rule: Rule, moves: Move[], graph: Graph} | undefined} */
	#found;
	#note = "";
	#isWorking = false;

	/**
	 * @param {Workspace} workspace
	 * @param {Server} server
	 */
	constructor(workspace, server) {
		this.#workspace = workspace;
		this.#server = server;
		this.#ask.onclick = () => this.#review();
	}

	async #review() {
		const { tree } = this.#workspace;
		const { rule } = tree;
		const end = this.#workspace.end();
		this.#isWorking = true;
		this.#note = say("analysis_page.reviewing");
		this.draw();
		const { data: graph, lines = [] } = await this.#server.send("graph", `record=${tree.wordAt(end)}`);
		this.#isWorking = false;
		this.#note = lines.join(" ");
		if (graph) this.#found = { tree, rule, graph, moves: [tree.root, ...end.path()].slice(0, graph.leads.length) };
		this.draw();
	}

	draw() {
		const workspace = this.#workspace;
		const isKept = (/** @type {Move} */ move) => move.parent?.children.includes(move) ?? true;
		const holds =
			this.#found?.tree === workspace.tree && this.#found.rule === workspace.tree.rule && this.#found.moves.every(isKept);
		if (!holds) this.#found = undefined;
		const { moves = [], graph } = this.#found ?? {};
		const end = workspace.end();
		this.#ask.hidden = end === moves.at(-1);
		this.#ask.disabled = this.#isWorking || !end.parent;
		setText(byId("review-note"), this.#note || say(graph ? "analysis_page.graph" : "analysis_page.about_review"));
		const key = [graph, workspace.version];
		redraw(byId("graph"), [key, moves.indexOf(workspace.move)], () => (graph ? [this.#picture(graph, moves)] : []));
		redraw(byId("moments"), key, () =>
			// A moment is shown before its move, where there was a better one to find.
			(graph?.moments ?? []).map(({ move, text }) => button(text, () => workspace.goTo(moves[move - 1]))),
		);
	}

	/**
	 * @param {Graph} graph
	 * @param {Move[]} moves
	 */
	#picture({ leads, proved, moments }, moves) {
		const rectangle = (/** @type {string} */ kind, /** @type {number[]} */ ...[x, y, width, height]) =>
			shape("rect", { class: kind, x: String(x), y: String(y), width: String(width), height: String(height) });
		const current = moves.indexOf(this.#workspace.move);
		const picture = shape(
			"svg",
			{
				viewBox: `0 -115 ${leads.length} 230`,
				preserveAspectRatio: "none",
				role: "img",
				"aria-label": say("analysis_page.graph"),
			},
			...(current < 0 ? [] : [rectangle("current", current, -115, 1, 230)]),
			...leads.flatMap((lead, i) => [
				rectangle(lead > 0 ? "black" : "white", i + 0.12, Math.min(0, -lead), 0.76, Math.max(1, Math.abs(lead))),
				...(proved[i] ? [rectangle("proved", i + 0.12, lead > 0 ? -112 : 102, 0.76, 10)] : []),
			]),
			...moments.map(({ move }) => rectangle("moment", Math.min(move, leads.length - 1), -5, 1, 10)),
		);
		picture.onclick = ({ clientX }) => {
			const { left, width } = picture.getBoundingClientRect();
			this.#workspace.goTo(moves[Math.floor(((clientX - left) / width) * moves.length)]);
		};
		return picture;
	}
}
