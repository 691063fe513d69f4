// The screen of a table, a puzzle or a lesson.

import { Aim } from "./aim.js";
import { Board } from "./board.js";
import { showButtons, showFields } from "./controls.js";
import { closeDialog, hideToast, toast } from "./dialogs.js";
import { byId, paragraphs, redraw, setAttribute, setText, watchFit } from "./dom.js";
import { History } from "./history.js";
import { showInvitation } from "./invitation.js";
import { isOn } from "./look.js";
import { clockFace, PlayerLine } from "./players.js";
import { signal } from "./sound.js";
import { say } from "./words.js";

/** @import {Actions, Answer, Move, Point, Position, Screen, Stone} from "./types.js" */

/**
 * A point that the viewer has chosen, and the bot has yet to take. It belongs to one revision, and is dropped with that, so it is
 * never played twice or in another position.
 * @typedef {{point: Point, move: Move, state: "to confirm" | "to send" | "sent"}} Chosen
 */

/** @param {string} text */
function announce(text) {
	byId("announcer").textContent = text;
}

/** @param {Screen | undefined} screen */
const positionOf = (screen) => JSON.stringify([screen?.place, screen?.revision]);

/** @param {Position | undefined} board */
const stonesOn = (board) => (board?.moves?.length ?? 0) + (board?.offers?.length ?? 0);

export class GameScreen {
	#actions;
	#board = new Board(byId("board"));
	#aim = new Aim(this.#board, (point) => this.#choose(point));
	#history = new History(() => this.draw());
	#top = new PlayerLine(byId("top-player"), announce);
	#bottom = new PlayerLine(byId("bottom-player"), announce);
	/** @type {Screen | undefined} */
	#screen;
	#readAt = 0;
	#notesTimer = 0;
	/** @type {Chosen | undefined} */
	#chosen;
	/** The diagram of a refusal, such as a foul's lines, which takes the position's place for a while. */
	#explanation = /** @type {Position | undefined} */ (undefined);

	/** @param {Actions} actions */
	constructor(actions) {
		this.#actions = actions;
		// This comes after the board's own listener, so the tap that returns to the game plays nothing.
		this.#board.root.addEventListener("click", () => this.#history.shown !== undefined && this.#history.step(Infinity));
		const toolbar = byId("toolbar");
		watchFit(toolbar, () => {
			setAttribute(toolbar, "data-crowded", false);
			setAttribute(
				toolbar,
				"data-crowded",
				toolbar.scrollWidth > toolbar.clientWidth || toolbar.scrollHeight > toolbar.clientHeight,
			);
		});
	}

	/**
	 * @param {Screen | undefined} screen undefined when another kind of screen is shown
	 * @param {number} readAt when the bot read the clocks, by performance.now()
	 */
	show(screen, readAt) {
		const before = this.#screen;
		const isSamePlace = JSON.stringify(before?.place) === JSON.stringify(screen?.place);
		const hasMoved = positionOf(before) !== positionOf(screen);
		if (before && screen && isSamePlace) this.#signalChange(before, screen);
		if (hasMoved || !screen?.move) this.#chosen = this.#explanation = undefined;
		// A spectator may study an earlier position in peace, but a player has to see the new one.
		if (!isSamePlace || (hasMoved && screen?.players?.some((player) => player.isViewer))) this.#history.shown = undefined;
		if (hasMoved || before?.status !== screen?.status || before?.notes?.[0] !== screen?.notes?.[0]) {
			announce([hasMoved && screen?.lastTurn, screen?.status, screen?.notes?.[0]].filter(Boolean).join(" "));
		}
		this.#screen = screen;
		this.#readAt = readAt;
		if (this.#chosen?.state === "to send") void this.#send(this.#chosen);
		this.draw();
	}

	/**
	 * @param {Screen} before
	 * @param {Screen} now
	 */
	#signalChange(before, now) {
		const alreadyHeard = this.#chosen && this.#chosen.state !== "to confirm" ? 1 : 0;
		const isCall = (/** @type {Screen} */ screen) => screen.choices?.some((choice) => choice.primary);
		if (stonesOn(now.board) > stonesOn(before.board) + alreadyHeard) signal("stone");
		if (now.ending && !before.ending) {
			closeDialog();
			signal(now.ending);
		} else if ((isCall(now) && !isCall(before)) || ((before.revision ?? 0) < 0 && (now.revision ?? 0) > 0)) {
			signal("call");
			// On a phone the talk covers the panel.
			if (byId("talk").hasAttribute("data-open") && now.notes?.[0]) toast([now.notes[0]], "news");
		}
	}

	draw() {
		const screen = this.#screen;
		const players = screen?.players ?? [];
		const bottom = players.find((player) => player.isViewer) ?? players[0];
		const top = players.find((player) => player !== bottom);
		this.#top.show(top, this.#readAt);
		this.#bottom.show(bottom, this.#readAt);
		if (!screen) return;

		const chosen = this.#chosen;
		const toConfirm = chosen?.state === "to confirm" ? chosen : undefined;
		const position = this.#history.of(this.#explanation ?? withChosen(screen.board ?? {}, toConfirm ? undefined : chosen));
		const isPast = this.#history.shown !== undefined;
		const tentative = toConfirm && !isPast ? { tentative: { point: toConfirm.point, colour: toConfirm.move.colour } } : {};
		this.#board.show(position, { numbers: isOn("numbers"), ...tentative });
		setAttribute(this.#board.root, "data-unanswered", chosen && !toConfirm && !isPast);
		this.#aim.allow(isPast || (chosen && !toConfirm) ? undefined : screen.move?.colour, positionOf(screen));

		const status = isPast ? say("page.past", { shown: this.#history.shown ?? 0, count: screen.board?.moves?.length ?? 0 }) : "";
		setText(byId("status"), status || (screen.status ?? ""));
		setAttribute(byId("status"), "data-ending", !isPast && screen.ending);
		this.#drawNotes();
		showInvitation(screen.invitation);
		const icon = screen.place.screen === "lesson" ? "#icon-list" : "#icon-gauge";
		byId("game-options").querySelector("use")?.setAttribute("href", icon);
		showFields(byId("game-fields"), screen.fields ?? [], (line) => this.#actions.press({ label: "", line }));
		showButtons(byId("tools"), screen.tools ?? [], this.#actions.press);
		if (!toConfirm) {
			showButtons(byId("choices"), screen.choices ?? [], this.#actions.press);
			return;
		}
		const yes = { label: say("page.play", { point: toConfirm.point }), primary: true };
		showButtons(byId("choices"), [{ label: say("page.cancel") }, yes], (button) => {
			if (button === yes) this.#choose(toConfirm.point);
			else this.#chosen = undefined;
			this.draw();
		});
	}

	#drawNotes() {
		clearTimeout(this.#notesTimer);
		const { notes = [], countdown } = this.#screen ?? {};
		redraw(byId("notes"), [notes, Boolean(countdown)], () => paragraphs(notes));
		if (!countdown) return;
		const left = Math.max(0, countdown.left - (performance.now() - this.#readAt));
		const words = countdown.ticking.replace("{time}", clockFace(Math.ceil(left / 1000) * 1000, false));
		const i = notes.findIndex((note) => note.includes(countdown.words));
		byId("notes").children[i]?.replaceChildren(notes[i]?.replace(countdown.words, words) ?? "");
		if (left > 0) this.#notesTimer = setTimeout(() => this.#drawNotes(), (left % 1000) + 1);
	}

	/** @param {Point} point */
	#choose(point) {
		const move = this.#screen?.move;
		if (!move || this.#board.cells.get(point)?.hasAttribute("data-stone")) return;
		const mustConfirm = isOn("confirm") && this.#chosen?.point !== point;
		this.#explanation = undefined;
		this.#chosen = { point, move, state: mustConfirm ? "to confirm" : "to send" };
		hideToast();
		if (mustConfirm) {
			announce(say("page.play_sure", { point }));
		} else {
			signal("stone");
			void this.#send(this.#chosen);
		}
		this.draw();
	}

	/** @param {Chosen} chosen */
	async #send(chosen) {
		chosen.state = "sent";
		const answer = await this.#actions.send(`${chosen.move.line} ${chosen.point}`, this.#screen?.revision);
		if (!answer) {
			// It goes again once the connection is back, if the position is still the same.
			chosen.state = "to send";
			return;
		}
		if (this.#chosen === chosen) this.#chosen = undefined;
		const stone = /** @type {Stone} */ (chosen.move.colour.charAt(0) + chosen.point);
		// A move that went twice is refused the second time, which is no news to someone who sees it on the board.
		const wentTwice = answer.refusal === "stale_button" && this.#screen?.board?.moves?.includes(stone);
		if (answer.refusal && !wentTwice) this.#explain(answer);
		this.draw();
	}

	/** @param {Answer} refusal */
	#explain({ lines = [], board, refusal }) {
		signal("refused");
		const time = toast(refusal === "stale_button" ? [say("page.moved_on")] : lines, "refusal");
		if (!board) return;
		const { foulLines = [], forbidden = [] } = board;
		const explanation = { ...this.#screen?.board, foulLines, forbidden };
		this.#explanation = explanation;
		setTimeout(() => {
			if (this.#explanation === explanation) this.#explanation = undefined;
			this.draw();
		}, time);
	}
}

/**
 * Gives a position as it will be if the bot takes a chosen point.
 * @param {Position} position
 * @param {Chosen | undefined} chosen
 * @returns {Position}
 */
function withChosen(position, chosen) {
	if (!chosen) return position;
	if (chosen.move.kind === "offer") return { ...position, offers: [...(position.offers ?? []), chosen.point] };
	const stone = /** @type {Stone} */ (chosen.move.colour.charAt(0) + chosen.point);
	return { ...position, moves: [...(position.moves ?? []), stone], marks: {} };
}
