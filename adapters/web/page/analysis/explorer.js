// The opening explorer's panel: what has been played from the position, in the room's rated games or in the viewer's.

import { byId, element, redraw, setText } from "../dom.js";
import { say } from "../words.js";
import { button } from "./widgets.js";

/** @import {Point} from "../types.js" */
/** @import {Server} from "./server.js" */
/** @import {ExploredMove} from "./types.js" */

const whose = byId("explorer-games", HTMLSelectElement);

export const wantsOwnGames = () => whose.value === "own";

/**
 * @param {Server} server
 * @param {{changed: () => void, play: (point: Point) => void, openGame: (table: number) => void}} actions
 */
export function showExplorer({ screen, isSignedIn, absence }, { changed, play, openGame }) {
	whose.onchange = changed;
	const explorer = screen?.explorer;
	setText(byId("explorer-summary"), isSignedIn ? (explorer?.summary ?? screen?.status ?? "…") : say(absence));
	redraw(byId("explored"), explorer, () => [
		...(explorer?.moves ?? []).map((move) => button(partsOf(move), () => play(move.point), { class: "explored" })),
		...(explorer?.examples ?? []).map(({ table, label }) => button(label, () => openGame(table), { class: "example" })),
	]);
}

/** @param {ExploredMove} move */
function partsOf({ point, opening = "", black, draws, white }) {
	const games = black + draws + white;
	const shares = Object.entries({ black, draws, white }).map(([name, count]) => {
		const percent = Math.round((100 * count) / games);
		const share = element("span", { class: name }, percent >= 20 ? `${percent}%` : "");
		share.style.flexGrow = String(count);
		return share;
	});
	const results = { class: "results", role: "img", "aria-label": say("analysis_page.results", { black, draws, white }) };
	return [
		element("strong", {}, point),
		element("small", {}, opening),
		element("span", {}, String(games)),
		element("span", results, ...shares),
	];
}
