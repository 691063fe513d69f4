// A game on a club page, to be stepped through on the live board's own board.

import { Board } from "../board.js";
import { byId, setAttribute, setText } from "../dom.js";
import { History } from "../history.js";
import { speak } from "../words.js";

/** @import {Position} from "../types.js" */

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => setAttribute(document.documentElement, "data-theme", dark.matches ? "dark" : "light");
dark.dispatchEvent(new Event("change"));

await speak(document.documentElement.lang, new URL("../words", import.meta.url).href);
const root = byId("board");
root.replaceChildren();
const board = new Board(root);
const history = new History(show);
const [first, last] = [byId("first", HTMLButtonElement), byId("last", HTMLButtonElement)];

function show() {
	const position = /** @type {Position} */ (JSON.parse(root.dataset.position ?? "{}"));
	const count = position.moves?.length ?? 0;
	board.show(history.of(position), { numbers: true });
	// The board's own label tells how to play on it.
	setAttribute(board.points, "aria-label", document.title);
	setText(byId("step"), `${history.shown ?? count} / ${count}`);
	first.disabled = (history.shown ?? count) === 0;
	last.disabled = history.shown === undefined;
}

first.onclick = () => history.step(-Infinity);
last.onclick = () => history.step(Infinity);
// History takes the arrow keys only on this screen.
document.body.dataset.screen = "game";
new MutationObserver(show).observe(root, { attributeFilter: ["data-position"] });
show();
