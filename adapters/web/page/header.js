// The top of the page: the screen's title, and the switch between the viewer's games.

import { byId, element, redraw, setAttribute, setText } from "./dom.js";
import { say, spokenLanguage } from "./words.js";

/** @import {Actions, OwnTable, Place} from "./types.js" */

/** @param {OwnTable} game */
export const isLive = ({ state }) => state === "your_turn" || state === "their_turn" || state === "paused";

/** @param {OwnTable} game */
const needsViewer = ({ state }) => state !== "their_turn" && state !== "hosting" && state !== "paused";

/**
 * The switch takes the title's place whenever there is a game to switch to, and a game's title then goes under its status.
 * @param {string} title
 * @param {OwnTable[]} games
 * @param {Place} place
 * @param {Actions} actions
 */
export function showHeader(title, games, place, actions) {
	const nav = byId("games");
	nav.hidden = games.every((game) => game.table === place.table);
	setText(byId("title"), title || "Xobot");
	setText(byId("terms"), nav.hidden ? "" : title);
	byId("title").classList.toggle("unseen", !nav.hidden);
	setAttribute(byId("to-lobby"), "aria-current", place.screen === "lobby" && "page");
	document.title = games.some((game) => game.state === "your_turn") ? `● ${say("page.state_your_turn")} – Xobot` : "Xobot";
	redraw(nav, [games, place, spokenLanguage()], () =>
		games.map((game) => {
			const isClear = game.opponent && !games.some((other) => other !== game && other.opponent === game.opponent);
			const name = element("bdi", {}, isClear ? game.opponent : `#${game.table} ${game.opponent}`.trim());
			const state = element("small", {}, say(`page.state_${game.state}`));
			const button = element("button", { type: "button", "data-table": String(game.table) }, name, state);
			setAttribute(button, "data-needs-viewer", needsViewer(game));
			setAttribute(button, "aria-current", game.table === place.table && "page");
			button.onclick = () => actions.go({ screen: "table", table: game.table });
			return button;
		}),
	);
}
