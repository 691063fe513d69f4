// Table talk. The bot keeps none of it, so a page has only what was said while it showed the table.

import { toast } from "./dialogs.js";
import { byId, element, setAttribute } from "./dom.js";

/** @import {Actions, Remark, Screen} from "./types.js" */

const mostRemarks = 100;

export class Talk {
	#section = byId("talk");
	#log = byId("remarks");
	#toggle = byId("to-talk");
	#form = byId("say");
	#input = byId("remark", HTMLInputElement);
	/** @type {Remark[]} */
	#remarks = [];
	/** @type {Screen | undefined} */
	#screen;

	/** @param {Actions} actions */
	constructor(actions) {
		this.#toggle.onclick = () => this.#open(!this.#section.hasAttribute("data-open"));
		byId("close-talk").onclick = () => this.#open(false);
		this.#form.onsubmit = async (event) => {
			event.preventDefault();
			const text = this.#input.value.trim();
			if (!text || !this.#screen?.talk) return;
			this.#input.value = "";
			const answer = await actions.press({ label: "", line: `${this.#screen.talk} ${text}` });
			if (!answer || answer.refusal) this.#input.value ||= text;
		};
	}

	/** @param {Screen} screen */
	show(screen) {
		const isOtherTable = screen.place.table !== this.#screen?.place.table;
		this.#screen = screen;
		this.#toggle.hidden = this.#section.hidden = screen.place.screen !== "table";
		this.#input.disabled = !screen.talk;
		if (!isOtherTable) return;
		this.#open(false);
		this.#log.replaceChildren(...this.#remarks.filter(({ table }) => table === screen.place.table).map(line));
	}

	/** @param {Remark} remark */
	hear(remark) {
		this.#remarks = [...this.#remarks.slice(1 - mostRemarks), remark];
		if (remark.table !== this.#screen?.place.table) return;
		this.#log.append(line(remark));
		if (this.#log.childElementCount > mostRemarks) this.#log.firstElementChild?.remove();
		this.#log.scrollTop = this.#log.scrollHeight;
		if (remark.isViewer || this.#log.clientHeight > 0) return;
		setAttribute(this.#toggle, "data-unread", true);
		toast([`${remark.name}: ${remark.text}`], "news");
	}

	/** @param {boolean} open on a screen too small to show the talk beside the board */
	#open(open) {
		setAttribute(this.#section, "data-open", open);
		setAttribute(this.#toggle, "aria-expanded", String(open));
		setAttribute(this.#toggle, "data-unread", false);
		this.#log.scrollTop = this.#log.scrollHeight;
		if (open) this.#input.focus();
	}
}

/** @param {Remark} remark */
function line({ name, text }) {
	return element("p", {}, element("bdi", {}, name), " ", element("span", { dir: "auto" }, text));
}
