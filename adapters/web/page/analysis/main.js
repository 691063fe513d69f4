// Puts the analysis board together. Whatever changes, draw shows it all again and asks the bot about the position.

import { Aim } from "../aim.js";
import { Board } from "../board.js";
import { hideToast, toast } from "../dialogs.js";
import { byId, element, redraw, setAttribute, setText, stored } from "../dom.js";
import { lookFor, startLook } from "../look.js";
import { untilItWorks } from "../offline.js";
import { signIn } from "../signin.js";
import { signal } from "../sound.js";
import { client, clientEvents, greetClient, showBackButton } from "../telegram.js";
import { say, speak, spokenLanguage } from "../words.js";
import { showExplorer, wantsOwnGames } from "./explorer.js";
import { listenFor, showKeys } from "./keys.js";
import { Lines } from "./lines.js";
import { markedPosition } from "./marks.js";
import { showMenu } from "./menu.js";
import { nameOf, Records } from "./records.js";
import { Review } from "./review.js";
import { Server } from "./server.js";
import { Studies } from "./studies.js";
import { labelling, settingUp, walkingProof } from "./tasks.js";
import { Variations } from "./variations.js";
import { stoneOf } from "./widgets.js";
import { Workspace } from "./workspace.js";

/** @import {Point} from "../types.js" */
/** @import {Shortcut} from "./keys.js" */
/** @import {Task} from "./tasks.js" */
/** @import {Update} from "./types.js" */

const wordsAddress = "analysis/words";
const lastLanguage = stored("localStorage", "language");
const workspace = new Workspace(draw);
const server = new Server(receive);
const board = new Board(byId("board"));
const aim = new Aim(board, choose);
const variations = new Variations(workspace);
const lines = new Lines(workspace, server, { changed: draw, walkProof: (line) => begin(walkingProof(context, line)) });
const review = new Review(workspace, server);
const records = new Records(workspace, server);
const studies = new Studies(workspace, server, records);
const context = { workspace, server, changed: draw, end: () => begin(undefined) };

/** @type {Task | undefined} */
let task;
let numbers = true;

const isHidden = () => document.hidden || !client.visible;

/** @param {Task | undefined} next */
function begin(next) {
	task = next;
	byId("task").hidden = !task;
	byId("task-controls").replaceChildren(...(task?.controls ?? []));
	draw();
}

/** @param {Point} point */
function choose(point) {
	hideToast();
	if (task) task.choose(point);
	else if (server.screen?.ending && !workspace.move.child(point)) toast([server.screen.status ?? ""], "refusal");
	else if (!workspace.tree.isTaken(workspace.move, point)) {
		signal("stone");
		workspace.play(point);
	}
}

function draw() {
	const { tree, move, word, toMove, isChanged } = workspace;
	void server.show({ rule: tree.rule, position: word, lines: task ? 0 : lines.wanted, ownGames: wantsOwnGames() });
	if (task) lines.interrupt();
	lines.draw(!task && !isHidden());
	task?.update?.();
	setText(byId("task-text"), task?.text() ?? "");
	const { position, colour } = task?.board?.() ?? {
		position: markedPosition(workspace, server.screen?.board, task ? [] : lines.marks()),
		colour: toMove,
	};
	board.show(position, { numbers });
	aim.allow(colour, word);
	variations.draw();
	review.draw();
	showExplorer(server, { changed: draw, play: choose, openGame });

	const title = [tree.title, nameOf({ ...tree, title: "" })].filter(Boolean).join(" · ") || say("analysis_page.title");
	setText(byId("title"), title);
	document.title = `${title} – Xobot`;
	setAttribute(byId("save"), "data-primary", isChanged);
	const isStill = task?.board !== undefined;
	for (const id of ["to-start", "back"]) byId(id, HTMLButtonElement).disabled = isStill || !move.parent;
	for (const id of ["forward", "to-end"]) byId(id, HTMLButtonElement).disabled = isStill || move.children.length === 0;
	const { status, notes = [] } = server.screen ?? {};
	const turn = say("analysis_page.turn", { move: move.number + 1, colour: say(`colour.${toMove}`) });
	const terms = [say(`game.${tree.rule}`), ...notes].join(" · ");
	redraw(byId("status"), [status, turn, terms, isStill], () => {
		if (isStill || status) return [isStill ? "" : (status ?? "")];
		return [element("span", {}, stoneOf(toMove), turn), element("small", {}, terms)];
	});
}

/**
 * An example game opens at the move at which it had the position, which it may have had turned or mirrored.
 * @param {number} table
 */
async function openGame(table) {
	const { number } = workspace.move;
	if (await records.open(`table=${table}`)) workspace.goTo(workspace.move.path()[number - 1] ?? workspace.tree.root);
}

/** @param {Update} update */
function receive(update) {
	if (update.me) {
		lookFor(update.me);
		void followLanguage(update.me.language);
	}
	if (update.lines) lines.receive(update.lines);
	if (Object.keys(update).length === 0) lines.interrupt();
	draw();
}

/** @param {string} language */
async function followLanguage(language) {
	if (language === spokenLanguage()) return;
	lastLanguage.set(language);
	await untilItWorks(() => speak(language, wordsAddress));
	draw();
}

function followVisibility() {
	server.setHidden(isHidden());
	if (isHidden()) lines.interrupt();
	draw();
}

/** @param {string} name */
function showTab(name) {
	document.body.dataset.tab = name;
	for (const tab of byId("tabs").querySelectorAll("button")) setAttribute(tab, "aria-pressed", String(tab.dataset.for === name));
	if (name === "engine") lines.turn(true);
	else draw();
}

function toggleNumbers() {
	numbers = !numbers;
	draw();
}

function writeComment() {
	showTab("moves");
	byId("comment").focus();
}

const steps = {
	"to-start": () => workspace.goTo(workspace.tree.root),
	back: () => workspace.goTo(workspace.move.parent),
	forward: () => workspace.goTo(workspace.next()),
	"to-end": () => workspace.goTo(workspace.end()),
};

/** @type {Shortcut[]} */
const shortcuts = [
	["key_step", { "←": steps.back, Backspace: steps.back, "→": steps.forward }],
	["key_variation", { "↑": () => workspace.switchVariation(-1), "↓": () => workspace.switchVariation(1) }],
	["key_ends", { Home: steps["to-start"], End: steps["to-end"] }],
	["engine", { E: () => lines.turn(!lines.isOn) }],
	["key_best", { Space: () => lines.playBest() }],
	["think_longer", { T: () => lines.thinkLonger() }],
	["comment", { C: writeComment }],
	["label", { L: () => begin(task ? undefined : labelling(context)) }],
	["key_numbers", { N: toggleNumbers }],
	["promote", { M: () => workspace.promote() }],
	["remove", { Delete: () => variations.remove() }],
	["undo", { "Ctrl+Z": () => workspace.undo() }],
	["save", { "Ctrl+S": () => studies.save() }],
	["open", { "Ctrl+O": () => records.choose() }],
	["done", { Escape: () => task?.controls.at(-1)?.click() }],
	["keys", { "?": () => showKeys(shortcuts) }],
];

async function start() {
	greetClient();
	startLook();
	showBackButton(true);
	const toLobby = () => location.assign("./");
	const setUp = () => begin(settingUp(context));
	clientEvents.addEventListener("back", toLobby);
	byId("to-lobby").onclick = toLobby;
	byId("to-menu").onclick = () => showMenu({ workspace, server, records, studies, setUp, showKeys: () => showKeys(shortcuts) });
	byId("save").onclick = () => studies.save();
	byId("label").onclick = () => begin(labelling(context));
	for (const [id, step] of Object.entries(steps)) byId(id).onclick = step;
	for (const tab of byId("tabs").querySelectorAll("button")) tab.onclick = () => showTab(tab.dataset.for ?? "");
	clientEvents.addEventListener("visibility", followVisibility);
	document.addEventListener("visibilitychange", followVisibility);
	addEventListener("hashchange", () => records.open(location.hash.slice(1)));

	const [{ token }] = await Promise.all([untilItWorks(signIn), untilItWorks(() => speak(lastLanguage.get(), wordsAddress))]);
	if (token) server.connect(token);
	// Someone who is told to sign in does so in another tab.
	else addEventListener("storage", ({ key, newValue }) => key === "xobot.token" && newValue && location.reload());
	server.setHidden(isHidden());
	await records.start();
	listenFor(shortcuts);
	showTab("moves");
	delete document.body.dataset.loading;
}

void start();
