// The menu, and the dialog that begins a game from the position that is shown.

import { element } from "../dom.js";
import { say } from "../words.js";
import { rules, Tree } from "./tree.js";
import { choice, labelled, openDialog } from "./widgets.js";

/** @import {Records} from "./records.js" */
/** @import {Server} from "./server.js" */
/** @import {Studies} from "./studies.js" */
/** @import {Rule} from "./types.js" */
/** @import {Workspace} from "./workspace.js" */

/**
 * @typedef {object} Parts
 * @property {Workspace} workspace
 * @property {Server} server
 * @property {Records} records
 * @property {Studies} studies
 * @property {() => void} setUp
 * @property {() => void} showKeys
 */

/** @param {Parts} parts */
export function showMenu({ workspace, server, records, studies, setUp, showKeys }) {
	const rule = element("select", { name: "rule" }, ...rules.map((name) => new Option(say(`game.${name}`), name)));
	rule.value = workspace.tree.rule;
	rule.onchange = () =>
		workspace.edit(() => {
			workspace.tree.rule = /** @type {Rule} */ (rule.value);
		});
	const forSignedIn = [
		choice("open", () => records.choose()),
		choice("studies", () => studies.list()),
		choice("save_as", () => studies.saveAs()),
		choice("share", () => studies.share()),
		choice("play", () => offerGame(workspace, server)),
	];
	for (const entry of forSignedIn) entry.disabled = !server.isSignedIn;
	const entries = [
		choice("new", () => workspace.open(new Tree({}, workspace.tree.rule), {})),
		choice("set_up", setUp),
		...forSignedIn,
		choice("export", () => records.export()),
		choice("pass", () => workspace.play(undefined)),
		choice("keys", showKeys),
	];
	openDialog(say("analysis_page.title"), [
		...(server.isSignedIn ? [] : [element("p", { class: "note" }, say(server.absence))]),
		labelled(say("analysis_page.rule"), rule),
		element("div", { class: "menu" }, ...entries),
	]);
}

/**
 * @param {Workspace} workspace
 * @param {Server} server
 */
function offerGame({ tree, word, move, toMove }, server) {
	const named = (/** @type {string} */ colour, /** @type {string} */ turn) => new Option(say(`colour.${colour}`), turn);
	const side = element("select", { name: "side" }, named(toMove, "first"), named(tree.colourOf(move.number), "second"));
	const against = (/** @type {"xobot" | "link"} */ whom) => async () => {
		const before = server.games;
		const start = word ? `from=${word}` : "opening=none mode=friendly";
		await server.ask("play", `${whom} game=${tree.rule} turn=${side.value} ${start}`);
		const begun = server.games.find(({ table }) => !before.some((old) => old.table === table));
		if (begun) location.assign(`./?table=${begun.table}`);
	};
	openDialog(
		say("analysis_page.play"),
		[labelled(say("analysis_page.your_side"), side), element("p", { class: "note" }, say("analysis_page.friendly"))],
		[choice("play_friend", against("link")), choice("play_xobot", against("xobot"), true)],
	);
}
