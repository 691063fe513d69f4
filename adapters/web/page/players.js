// A player's line, with their clock. The clock here only shows the time: the bot alone counts it.

import { element, setAttribute, setText } from "./dom.js";
import { signal } from "./sound.js";
import { say } from "./words.js";

/** @import {Player} from "./types.js" */

/** @param {number} left in milliseconds */
export function clockFace(left, withTenths = left < 10000) {
	const seconds = Math.floor(left / 1000);
	const [days, hours, minutes] = [Math.floor(seconds / 86400), Math.floor(seconds / 3600) % 24, Math.floor(seconds / 60) % 60];
	const twoDigits = (/** @type {number} */ n) => String(n).padStart(2, "0");
	if (days > 0) return say("unit.days_hours", { days, hours });
	if (hours > 0) return `${hours}:${twoDigits(minutes)}:${twoDigits(seconds % 60)}`;
	return `${minutes}:${twoDigits(seconds % 60)}${withTenths ? `.${Math.floor(left / 100) % 10}` : ""}`;
}

export class PlayerLine {
	#root;
	#stone = element("span", { class: "stone", role: "img" });
	#name = element("bdi", { class: "name" });
	#present = element("span", { class: "present", role: "img" });
	#strength = element("span", { class: "strength" });
	#clock = element("span", { class: "clock", role: "timer" });
	/** @type {Player | undefined} */
	#player;
	#readAt = 0;
	#timer = 0;
	#announce;

	/**
	 * @param {HTMLElement} root
	 * @param {(text: string) => void} announce
	 */
	constructor(root, announce) {
		this.#root = root;
		this.#announce = announce;
		root.append(this.#stone, this.#name, this.#present, this.#strength, this.#clock);
	}

	/**
	 * @param {Player | undefined} player
	 * @param {number} readAt when the bot read their clock, by performance.now()
	 */
	show(player, readAt) {
		this.#player = player;
		this.#readAt = readAt;
		setAttribute(this.#root, "data-empty", !player);
		setAttribute(this.#root, "data-to-act", player?.toAct);
		setAttribute(this.#stone, "data-colour", player?.colour);
		setAttribute(this.#stone, "aria-label", player?.colour && say(`colour.${player.colour}`));
		this.#stone.hidden = !player?.colour;
		this.#present.hidden = !player?.onPage || player.isViewer === true;
		this.#present.title = say("page.present");
		setAttribute(this.#present, "aria-label", say("page.present"));
		setText(this.#name, player?.name ?? "");
		setText(this.#strength, player?.strength ?? "");
		this.#clock.hidden = !player?.clock;
		this.#tick();
	}

	#tick() {
		clearTimeout(this.#timer);
		const clock = this.#player?.clock;
		if (!clock) return;
		const left = Math.max(0, clock.left - (clock.running ? performance.now() - this.#readAt : 0));
		const isLow = left <= clock.low;
		if (isLow && !this.#clock.hasAttribute("data-low") && clock.running && this.#player?.isViewer) {
			signal("lowTime");
			this.#announce(say("page.low_time", { time: clockFace(left) }));
		}
		setAttribute(this.#clock, "data-low", isLow);
		setAttribute(this.#clock, "data-running", clock.running);
		setText(this.#clock, clockFace(left));
		if (clock.running && left > 0) this.#timer = setTimeout(() => this.#tick(), (left % (left < 11000 ? 100 : 1000)) + 1);
	}
}
