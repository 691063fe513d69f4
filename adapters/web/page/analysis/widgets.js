// The analysis board's buttons and dialogs.

import { byId, element, setAttribute, setText } from "../dom.js";
import { say } from "../words.js";

const dialog = byId("dialog", HTMLDialogElement);

/**
 * @param {string | (Node | string)[]} label
 * @param {() => unknown} press
 * @param {Record<string, string>} [attributes]
 */
export function button(label, press, attributes = {}) {
	const made = element("button", { type: "button", ...attributes }, ...(Array.isArray(label) ? label : [label]));
	made.onclick = press;
	return made;
}

/**
 * Gives a button that closes the dialog and then acts. Its label is an entry of the page's words.
 * @param {string} entry
 * @param {() => unknown} press
 * @param {boolean} [isPrimary]
 */
export function choice(entry, press, isPrimary = false) {
	const closeAndPress = () => {
		dialog.close();
		press();
	};
	const made = button(say(`analysis_page.${entry}`), closeAndPress, { "data-choice": entry });
	setAttribute(made, "data-primary", isPrimary);
	return made;
}

/**
 * @param {string} title
 * @param {Node[]} content
 * @param {HTMLButtonElement[]} [buttons] They come after Close.
 */
export function openDialog(title, content, buttons = []) {
	setText(byId("dialog-title"), title);
	byId("dialog-text").replaceChildren(...content);
	byId("dialog-buttons").replaceChildren(
		button(say("page.close"), () => dialog.close()),
		...buttons,
	);
	if (!dialog.open) dialog.showModal();
	byId("dialog-text").scrollTop = 0;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const labelled = (label, control) => element("label", {}, element("small", {}, label), control);

/** @param {import("../types.js").Colour} colour */
export const stoneOf = (colour) => element("span", { class: "stone", "data-colour": colour });
