// Puts the page together: signs in, keeps the place in the address, and passes each update to the part that shows it.

import { Connection } from "./connection.js";
import { showButtons } from "./controls.js";
import { ask, closeDialog, hideToast, showReply, toast } from "./dialogs.js";
import { byId, setText, stored } from "./dom.js";
import { GameScreen } from "./game.js";
import { isLive, showHeader } from "./header.js";
import { showLobby } from "./lobby.js";
import { showOnline, untilItWorks } from "./offline.js";
import { showSettings, startSettings } from "./settings.js";
import { forget, signIn } from "./signin.js";
import { signal } from "./sound.js";
import { Talk } from "./talk.js";
import { client, clientEvents, greetClient, showBackButton } from "./telegram.js";
import { say, speak, spokenLanguage } from "./words.js";

/** @import {Actions, Button, OwnTable, Place, Screen, Update, Viewer} from "./types.js" */

/** @type {Connection | undefined} */
let connection;
let place = placeInAddress();
/** @type {Screen | undefined} */
let screen;
/** @type {Viewer | undefined} */
let viewer;
/** @type {OwnTable[] | undefined} */
let games;
/** The games that have ended out of sight, and have not been looked at since. */
let ended = /** @type {OwnTable[]} */ ([]);
/** A game that has begun while the page was hidden, and opens when it is shown. */
let begun = 0;
/** A second tap on a slow connection must not begin a second game. */
const unanswered = /** @type {Set<string>} */ (new Set());
const lastLanguage = stored("localStorage", "language");

/** @type {Actions} */
const actions = {
	go(to) {
		if (addressOf(to) !== addressOf(place)) history.pushState(null, "", addressOf(to));
		goTo(to);
	},
	send: (line, revision) => connection?.press(line, revision) ?? Promise.resolve(undefined),
	async press(button) {
		if (button.place) actions.go(button.place);
		if (button.address) location.assign(button.address);
		if (button.question) ask(button, actions.press);
		if (!button.line || button.question || unanswered.has(button.line)) return undefined;
		unanswered.add(button.line);
		const answer = await actions.send(button.line, button.revision);
		unanswered.delete(button.line);
		if (!answer || answer.refusal) {
			signal("refused");
			const lines = answer?.refusal === "stale_button" ? [say("page.moved_on")] : answer?.lines;
			toast(lines ?? [say("page.not_sent")], "refusal");
		} else if (button.showsReply) {
			showReply(answer, actions.press);
		}
		return answer;
	},
};

const game = new GameScreen(actions);
const talk = new Talk(actions);

/** @returns {Place} */
function placeInAddress() {
	const query = new URLSearchParams(location.search);
	const table = Number(query.get("table"));
	if (Number.isSafeInteger(table) && table > 0) return { screen: "table", table };
	if (query.has("lesson")) return { screen: "lesson" };
	return { screen: query.has("puzzle") ? "puzzle" : "lobby" };
}

/** @param {Place} to */
function addressOf(to) {
	return location.pathname + { table: `?table=${to.table}`, puzzle: "?puzzle", lesson: "?lesson", lobby: "" }[to.screen];
}

/**
 * The old screen stays until the new one has come, but takes no input.
 * @param {Place} to
 */
function goTo(to) {
	place = to;
	ended = ended.filter(({ table }) => table !== to.table);
	begun = 0;
	document.body.dataset.leaving = "";
	closeDialog();
	hideToast();
	showBackButton(to.screen !== "lobby");
	connection?.show(to);
}

/**
 * @param {string} text
 * @param {Button[]} [buttons]
 * @param {(button: Button) => void} [press]
 */
function showNotice(text, buttons = [], press = actions.press) {
	game.show(undefined, 0);
	delete document.body.dataset.leaving;
	document.body.dataset.screen = screen ? "refused" : "notice";
	setText(byId("notice-text"), text);
	showButtons(byId("notice-choices"), buttons, press);
}

/** @param {Screen} next */
function showScreen(next) {
	const isFirstHere = "leaving" in document.body.dataset || !screen;
	screen = next;
	delete document.body.dataset.leaving;
	document.body.dataset.place = next.place.screen;
	talk.show(next);
	if (next.refusal) {
		showNotice(next.status ?? "", place.screen === "lobby" ? [] : [{ label: say("page.lobby"), place: { screen: "lobby" } }]);
	} else if (next.place.screen === "lobby") {
		game.show(undefined, 0);
		document.body.dataset.screen = "lobby";
		showLobby(next, actions);
	} else if (next.board) {
		document.body.dataset.screen = "game";
		// The bot read the clocks about half a round trip ago.
		game.show(next, performance.now() - (connection?.roundTrip ?? 0) / 2);
	} else {
		// Someone who has yet to try a puzzle or a lesson is given one.
		showNotice("", next.choices);
		if (isFirstHere && next.choices?.[0]) void actions.press(next.choices[0]);
	}
}

/**
 * Opens a game that has just begun, or a table that the viewer has just opened, unless they are in the middle of another game.
 * @param {OwnTable[]} now
 */
function followGames(now) {
	const before = games;
	games = now;
	if (!before) return;
	const gone = before.filter((own) => isLive(own) && own.table !== place.table && !now.some(({ table }) => table === own.table));
	ended = [...ended, ...gone.map((own) => /** @type {const} */ ({ ...own, state: "over" }))].slice(-4);
	const was = (/** @type {OwnTable} */ own) => before.find(({ table }) => table === own.table);
	const started = now.find((own) => isLive(own) && !before.some((old) => old.table === own.table && isLive(old)));
	const opened = now.find((own) => own.state === "hosting" && !was(own) && place.screen === "lobby");
	const next = started ?? opened;
	if (started?.table !== place.table && (started || now.some((own) => own.state === "challenged" && !was(own)))) signal("call");
	if (!next || now.some((own) => own.table === place.table && isLive(own))) return;
	if (isHidden()) {
		begun = next.table;
		return;
	}
	// In a tournament the next game may begin at the moment that this one ends.
	const result = screen?.ending && before.some((own) => own.table === place.table) && screen.status;
	actions.go({ screen: "table", table: next.table });
	if (result) toast([result], "news");
}

/** @param {Update} update */
function receive(update) {
	if (update.me) {
		viewer = update.me;
		showSettings(viewer, actions);
		game.draw();
		void followLanguage();
	}
	if (update.screen && addressOf(update.screen.place) === addressOf(place)) showScreen(update.screen);
	if (update.games) followGames(update.games);
	for (const remark of update.remarks ?? []) talk.hear(remark);
	if (screen) showHeader(screen.title ?? "", [...ended, ...(games ?? [])], screen.place, actions);
}

async function followLanguage() {
	if (!viewer || viewer.language === spokenLanguage()) return;
	lastLanguage.set(viewer.language);
	await untilItWorks(() => speak(viewer?.language ?? ""));
	receive({ me: viewer });
}

const isHidden = () => document.hidden || !client.visible;

function followVisibility() {
	connection?.setHidden(isHidden());
	if (begun && !isHidden()) actions.go({ screen: "table", table: begun });
}

async function start() {
	greetClient();
	startSettings(actions);
	byId("to-lobby").onclick = () => actions.go({ screen: "lobby" });
	byId("to-lesson").onclick = () => actions.go({ screen: "lesson" });
	byId("to-analysis").onclick = () => location.assign("analysis");
	byId("to-puzzle").onclick = () => actions.go({ screen: "puzzle" });
	clientEvents.addEventListener("back", () => {
		const dialog = document.querySelector("dialog[open]");
		if (dialog instanceof HTMLDialogElement) dialog.close();
		else actions.go({ screen: "lobby" });
	});
	clientEvents.addEventListener("visibility", followVisibility);
	document.addEventListener("visibilitychange", followVisibility);
	addEventListener("offline", () => connection?.drop());
	addEventListener("online", () => connection?.check());
	addEventListener("popstate", () => goTo(placeInAddress()));
	// A link that is opened in this tab differs from its address only in the fragment, which loads nothing by itself.
	addEventListener("hashchange", () => location.hash.includes("link=") && location.reload());

	const [{ token, table, refusal }] = await Promise.all([untilItWorks(signIn), untilItWorks(() => speak(lastLanguage.get()))]);
	if (!token) {
		showNotice(refusal ?? say("page.signed_out"));
		return;
	}
	if (table) place = { screen: "table", table };
	history.replaceState(null, "", addressOf(place));
	showBackButton(place.screen !== "lobby");
	if (refusal) toast([say("page.still_signed_in")], "news");
	connection = new Connection(token, place, {
		update: receive,
		online: showOnline,
		ended(why) {
			showOnline(true);
			closeDialog();
			screen = undefined;
			if (why === "signed_out") forget(token);
			const again = why === "replaced" ? [{ label: say("page.use_here"), primary: true }] : [];
			showNotice(why === "replaced" ? say("page.replaced") : (refusal ?? say("page.signed_out")), again, () => location.reload());
		},
	});
	connection.open();
	connection.setHidden(isHidden());
}

void start();
