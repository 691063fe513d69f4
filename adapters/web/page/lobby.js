// The lobby: the terms of a new game, and the room's tables.

import { showButtons, showFields, valuesOf } from "./controls.js";
import { byId, element, redraw } from "./dom.js";

/** @import {Actions, Button, Entry, Screen} from "./types.js" */

/**
 * @param {Screen} screen
 * @param {Actions} actions
 */
export function showLobby(screen, actions) {
	const fields = byId("lobby-fields");
	showFields(fields, screen.fields ?? [], (line) => actions.press({ label: "", line }));
	const press = (/** @type {Button} */ button) => {
		const line = [button.line, ...(button.takesFields ? valuesOf(fields) : [])].filter(Boolean).join(" ");
		void actions.press({ ...button, line });
	};
	showButtons(byId("lobby-choices"), screen.choices ?? [], press);
	showButtons(byId("lobby-tools"), screen.tools ?? [], press);
	redraw(byId("lists"), [screen.lists, screen.status], () => [
		...(screen.status ? [element("p", { class: "card empty" }, screen.status)] : []),
		...(screen.lists ?? []).map(({ heading, entries }) => {
			const items = entries.map((entry) => item(entry, actions));
			return element("section", { class: "card" }, element("h2", {}, heading), element("ul", {}, ...items));
		}),
	]);
}

/**
 * @param {Entry} entry
 * @param {Actions} actions
 */
function item({ table, players, terms, button }, actions) {
	const id = `table-${table}`;
	const buttons = element("div");
	showButtons(buttons, button ? [button] : [], actions.press);
	buttons.firstElementChild?.setAttribute("aria-describedby", id);
	const words = element("div", { id }, element("strong", {}, players), element("small", {}, `#${table} · ${terms}`));
	return element("li", { "data-table": String(table) }, words, buttons);
}
