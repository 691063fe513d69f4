// Keyboard shortcuts, and the dialog that lists them.

import { element } from "../dom.js";
import { say } from "../words.js";
import { openDialog } from "./widgets.js";

/**
 * A shortcut's entry of the words, and what each of its keys does. "Ctrl" stands for Command too.
 * @typedef {[string, Record<string, () => unknown>]} Shortcut
 */

/** @type {Record<string, string | undefined>} */
const signs = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** @param {KeyboardEvent} event */
function nameOf({ key, code, ctrlKey, metaKey }) {
	// A layout without Latin letters goes by where the keys are.
	const letter = /^[a-z]$/i.test(key) || !code.startsWith("Key") ? key : code.slice(3);
	const name = key === " " ? "Space" : letter.length === 1 ? letter.toUpperCase() : (signs[key] ?? key);
	return (ctrlKey || metaKey ? "Ctrl+" : "") + name;
}

/** @param {Shortcut[]} shortcuts */
export function listenFor(shortcuts) {
	const actions = new Map(shortcuts.flatMap(([, keys]) => Object.entries(keys)));
	addEventListener("keydown", (event) => {
		const name = nameOf(event);
		const within = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
		if (name === "Escape" && within("#app :is(textarea, [data-point])") && event.target instanceof HTMLElement) {
			event.target.blur();
			return;
		}
		const isTyping = within("input, textarea, select") && name !== "Ctrl+S";
		// The space bar presses a button that has been reached by the keyboard.
		const isPressing = name === "Space" && within("button:focus-visible");
		if (!actions.has(name) || isTyping || isPressing || event.altKey || document.querySelector("dialog[open]")) return;
		event.preventDefault();
		actions.get(name)?.();
	});
	// A control that has been clicked gives the keys back.
	addEventListener("click", ({ detail }) => {
		const focused = document.activeElement;
		if (detail > 0 && focused instanceof HTMLElement && focused.matches("#app :is(button, [data-point])")) focused.blur();
	});
}

/** @param {Shortcut[]} shortcuts */
export function showKeys(shortcuts) {
	const rows = shortcuts.flatMap(([entry, keys]) => [
		element("dt", {}, ...Object.keys(keys).map((key) => element("kbd", {}, key))),
		element("dd", {}, say(`analysis_page.${entry}`)),
	]);
	const list = element("dl", { tabindex: "0" }, ...rows);
	openDialog(say("analysis_page.keys"), [
		list,
		element("p", { class: "note" }, say("analysis_page.keys_board"), " ", say("analysis_page.keys_paste")),
	]);
}
