// The engine's panel: its best lines for the position that is shown, as they deepen.

import { byId, element, redraw, setAttribute, setText } from "../dom.js";
import { say, spokenLanguage } from "../words.js";
import { button } from "./widgets.js";

/** @import {Point} from "../types.js" */
/** @import {Server} from "./server.js" */
/** @import {EngineLine, EngineLines, Mark} from "./types.js" */
/** @import {Workspace} from "./workspace.js" */

/** An estimate never shows as 0% or 100%, which are for proofs. */
const percentOf = (/** @type {EngineLine} */ line) => Math.max(1, Math.min(99, Math.round(100 * line.winChance)));

/** @param {EngineLine} line */
const isWon = (line) => line.proved === true && line.winChance > 0.5;

/** @param {EngineLine} line */
function verdictOf(line) {
	if (!line.proved) return `${percentOf(line)}%`;
	if (isWon(line)) return say("analysis_page.wins_in", { moves: Math.ceil(line.moves.length / 2) });
	return say("analysis_page.loses", { moves: Math.max(1, Math.floor(line.moves.length / 2)) });
}

export class Lines {
	isOn = false;
	#workspace;
	#server;
	#changed;
	#walkProof;
	#count = byId("line-count", HTMLSelectElement);
	#bar = byId("thinking");
	/**
	 * The thinking about the position that is shown, once it has been asked for.
	 * @type {{key: string, found?: EngineLines, depth: number} | undefined}
	 */
	#asked;

	/**
	 * @param {Workspace} workspace
	 * @param {Server} server
	 * @param {{changed: () => void, walkProof: (line: EngineLine) => void}} actions
	 */
	constructor(workspace, server, { changed, walkProof }) {
		this.#workspace = workspace;
		this.#server = server;
		this.#changed = changed;
		this.#walkProof = walkProof;
		this.#count.onchange = changed;
		byId("engine-switch").onclick = () => this.turn(!this.isOn);
		byId("think-longer").onclick = () => this.thinkLonger();
	}

	/** How many lines the bot is to be asked for. */
	get wanted() {
		return this.isOn ? Number(this.#count.value) : 0;
	}

	get #key() {
		return JSON.stringify([this.#workspace.tree.rule, this.#workspace.word, this.wanted]);
	}

	get #lines() {
		const isWithheld = this.#asked?.key !== this.#key || this.#server.screen?.refusal;
		return isWithheld ? [] : (this.#asked?.found?.lines ?? []);
	}

	/** @param {boolean} on */
	turn(on) {
		this.isOn = on;
		this.#changed();
	}

	/** The bot stops thinking for a page that is hidden or has lost its connection, so what was under way is asked for again. */
	interrupt() {
		if (!this.#asked?.found?.done) this.#asked = undefined;
	}

	thinkLonger() {
		if (this.#asked?.found?.done) void this.#think("time=longer");
	}

	playBest() {
		const [best] = this.#lines;
		if (best) this.#workspace.play(best.moves[0]);
		else this.turn(true);
	}

	/** @param {EngineLines} found */
	receive(found) {
		const asked = this.#asked;
		if (asked?.key !== this.#key || found.position !== this.#workspace.word) return;
		// A longer look starts afresh, and the lines that are shown stay until it has caught up with them.
		if (found.done || found.depth >= asked.depth) Object.assign(asked, { found, depth: found.depth });
	}

	/** @param {string} time */
	async #think(time) {
		const earlier = this.#asked?.key === this.#key ? this.#asked.found : undefined;
		const asked = {
			key: this.#key,
			depth: earlier?.depth ?? 0,
			...(earlier && { found: { ...earlier, done: false, refusal: "" } }),
		};
		this.#asked = asked;
		this.draw();
		const { data: milliseconds = 0, refusal, lines = [] } = await this.#server.send("think", time);
		if (this.#asked !== asked || refusal === "not_sent") return;
		if (refusal)
			asked.found = { position: "", lines: earlier?.lines ?? [], depth: asked.depth, done: true, refusal: lines.join(" ") };
		else this.#bar.animate({ width: ["0", "100%"] }, { duration: milliseconds, fill: "forwards" });
		this.#changed();
	}

	/** @returns {[Point, Mark][]} */
	marks() {
		return this.#lines.map((line, i) => {
			if (line.proved) return [line.moves[0], isWon(line) ? { text: "✓", kind: "best" } : { text: "✗", kind: "loss" }];
			return [line.moves[0], { text: String(percentOf(line)), kind: i === 0 ? "best" : "engine" }];
		});
	}

	/** @param {boolean} [isInSight] The engine is asked only while the page is. */
	draw(isInSight = false) {
		const { screen, isSignedIn, absence } = this.#server;
		if (this.#asked?.key !== this.#key || screen?.refusal) this.#asked = undefined;
		if (this.isOn && isInSight && screen?.board && !screen.ending && !this.#asked) void this.#think("");
		const found = this.#asked?.found;
		const lines = this.#lines;
		setAttribute(byId("engine-switch"), "aria-checked", String(this.isOn));
		setAttribute(this.#bar, "data-running", this.#asked !== undefined && !found?.done);
		const colour = say(`colour.${this.#workspace.toMove}`);
		const isProved = lines.length > 0 && lines.every((line) => line.proved);
		const status = say(isProved ? "analysis_page.all_proved" : "analysis_page.chances", { colour, depth: found?.depth ?? 0 });
		setText(byId("engine-status"), lines.length > 0 ? status : "");
		byId("think-longer").hidden = !found?.done || isProved;
		const whyNone = isSignedIn ? found?.refusal || screen?.status : say(absence);
		setText(byId("engine-note"), this.isOn ? (whyNone ?? "") : say("analysis_page.engine_off"));
		// The rows stay while their numbers change, so that a tap is not lost to an update.
		const list = byId("lines");
		redraw(list, [lines.map((line) => [line.moves[0], isWon(line)]), spokenLanguage()], () =>
			lines.map((line, i) => this.#row(line, i)),
		);
		for (const [i, line] of lines.entries()) {
			const row = list.children[i];
			setAttribute(row ?? list, "data-proved", line.proved && (isWon(line) ? "win" : "loss"));
			setText(row?.querySelector("span") ?? list, verdictOf(line));
			setText(row?.querySelector(".line") ?? list, line.moves.slice(1).join(" ") || "–");
		}
	}

	/**
	 * @param {EngineLine} line
	 * @param {number} index
	 */
	#row(line, index) {
		const [point] = line.moves;
		const current = () => this.#lines[index] ?? line;
		return element(
			"li",
			{},
			button([element("strong", {}, point), element("span")], () => this.#workspace.play(point), { class: "first" }),
			button("", () => this.#workspace.play(...current().moves), { class: "line", title: say("analysis_page.follow") }),
			...(isWon(line) ? [button(say("analysis_page.proof"), () => this.#walkProof(current()), { class: "proof" })] : []),
		);
	}
}
