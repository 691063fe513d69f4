// The buttons and fields that the bot describes.

import { element, redraw, setAttribute, shape } from "./dom.js";

/** @import {Button, Field} from "./types.js" */

/**
 * Keeps the element of a button that stays, so that an update takes neither the focus nor a tap from it. One that now does something
 * else is replaced, so that a tap which has begun on it does nothing.
 * @param {HTMLElement} parent
 * @param {Button[]} buttons
 * @param {(button: Button) => void} press
 */
export function showButtons(parent, buttons, press) {
	const kept = [...parent.querySelectorAll("button")];
	const wanted = buttons.map((button) => {
		const shown = kept.find((old) => old.dataset.line === (button.line ?? "") && old.title + old.textContent === titled(button));
		return update(shown ?? makeButton(button), button, press);
	});
	const gone = kept.filter((old) => !wanted.includes(old));
	for (const old of gone) old.remove();
	for (const [i, shown] of wanted.entries()) {
		if (parent.children[i] !== shown) parent.insertBefore(shown, parent.children[i] ?? null);
	}
	if (gone.length > 0 && wanted[0]?.clientWidth) {
		for (const added of wanted.filter((shown) => shown.dataset.line && !shown.disabled && !kept.includes(shown))) holdBack(added);
	}
}

/**
 * Keeps a button that has taken another's place from getting a tap that was meant for that one.
 * @param {HTMLButtonElement} button
 */
function holdBack(button) {
	const release = () => {
		delete button.dataset.held;
		button.disabled = button.hasAttribute("data-disabled");
	};
	button.dataset.held = "";
	button.disabled = true;
	setTimeout(release, 450);
}

/** @param {Button} button */
const titled = (button) => (button.icon ? button.label : "") + button.label;

/** @param {Button} button */
function makeButton({ line = "", icon, label }) {
	if (!icon) return element("button", { type: "button", "data-line": line }, label);
	const picture = shape("svg", { "aria-hidden": "true" }, shape("use", { href: `#icon-${icon}` }));
	const attributes = { type: "button", class: "icon", "data-line": line, title: label, "aria-label": label };
	return element("button", attributes, picture, element("span", {}, label));
}

/**
 * @param {HTMLButtonElement} shown
 * @param {Button} button
 * @param {(button: Button) => void} press
 */
function update(shown, button, press) {
	setAttribute(shown, "data-primary", button.primary);
	setAttribute(shown, "data-disabled", button.disabled);
	shown.disabled = button.disabled === true || "held" in shown.dataset;
	shown.onclick = () => press(button);
	return shown;
}

/**
 * Shows some fields as drop-down lists. One without a line of its own keeps what has been chosen in it, for valuesOf.
 * @param {HTMLElement} parent
 * @param {Field[]} fields
 * @param {(line: string) => Promise<unknown>} give
 */
export function showFields(parent, fields, give) {
	const earlier = new Map([...parent.querySelectorAll("select")].map((select) => [select.name, select.value]));
	redraw(parent, fields, () =>
		fields.map(({ name, label, value, options, line }) => {
			const select = element("select", { name }, ...options.map((option) => new Option(option.label, option.value)));
			select.value = (line ? undefined : earlier.get(name)) ?? value;
			if (select.selectedIndex < 0) select.value = value;
			if (line) {
				select.dataset.line = line;
				select.onchange = async () => {
					await give(line.endsWith("=") ? line + select.value : `${line} ${select.value}`);
					// If the choice was taken, this element has been replaced.
					select.value = value;
				};
			}
			return element("label", { "data-field": name }, element("span", {}, label), select);
		}),
	);
}

/** @param {HTMLElement} parent */
export function valuesOf(parent) {
	return [...parent.querySelectorAll("select")].filter((select) => !select.dataset.line).map((select) => select.value);
}
