// What the page says over the screen: a passing line, a question, or a long reply.

import { Board } from "./board.js";
import { showButtons } from "./controls.js";
import { byId, element, paragraphs } from "./dom.js";
import { say } from "./words.js";

/** @import {Answer, Button} from "./types.js" */

const toastElement = byId("toast");
const dialog = byId("dialog", HTMLDialogElement);
let toastTimer = 0;

toastElement.addEventListener("click", hideToast);
for (const modal of document.querySelectorAll("dialog")) {
	// Only the backdrop is the dialog itself; its content fills the rest.
	modal.addEventListener("click", (event) => event.target === modal && modal.close());
}

/**
 * Shows some lines for as long as it takes to read them, and gives that time in milliseconds.
 * @param {string[]} lines
 * @param {"refusal" | "news"} kind
 */
export function toast(lines, kind) {
	const time = Math.min(12000, 2500 + 60 * lines.join("").length);
	toastElement.dataset.kind = kind;
	toastElement.hidden = false;
	toastElement.replaceChildren(...paragraphs(lines));
	clearTimeout(toastTimer);
	toastTimer = setTimeout(hideToast, time);
	return time;
}

/**
 * Copies a field's text, and says whether that has worked.
 * @param {HTMLInputElement} field
 */
export async function copy(field) {
	field.select();
	let copied = true;
	try {
		await navigator.clipboard.writeText(field.value);
	} catch {
		// A frame or a plain http address has no clipboard, but may still copy what is selected.
		copied = document.execCommand("copy");
	}
	toast([copied ? say("page.copied") : say("page.copy_yourself")], "news");
}

export function hideToast() {
	toastElement.hidden = true;
}

/**
 * @param {Node[]} content
 * @param {Button[]} buttons
 * @param {(button: Button) => void} press
 */
function open(content, buttons, press) {
	byId("dialog-text").replaceChildren(...content);
	byId("dialog-text").scrollTop = 0;
	showButtons(byId("dialog-buttons"), buttons, (button) => {
		dialog.close();
		if (button.line) press(button);
	});
	if (!dialog.open) dialog.showModal();
}

export function closeDialog() {
	dialog.close();
}

/**
 * Asks a button's question, and presses it without the question if the answer is yes.
 * @param {Button} button
 * @param {(button: Button) => void} press
 */
export function ask({ question = "", icon: _, ...button }, press) {
	open(paragraphs([question]), [{ label: say("page.cancel") }, { ...button, primary: true }], press);
}

/**
 * @param {Answer} answer
 * @param {(button: Button) => void} press
 */
export function showReply({ lines = [], board, buttons = [] }, press) {
	const content = /** @type {HTMLElement[]} */ (paragraphs(lines));
	if (board) {
		const diagram = new Board(element("div"));
		diagram.show(board);
		content.push(diagram.root);
	}
	open(content, [...buttons, { label: say("page.close"), primary: true }], press);
}
