// The banner that says that the connection is down, and trying again until it is back.

import { byId, setText } from "./dom.js";
import { say } from "./words.js";

let offlineTimer = 0;

/** @param {boolean} online */
export function showOnline(online) {
	const banner = byId("offline");
	if (online) {
		clearTimeout(offlineTimer);
		offlineTimer = 0;
		banner.hidden = true;
		return;
	}
	// Most drops are mended before anyone would notice.
	offlineTimer ||= setTimeout(() => {
		setText(banner, say("page.offline") || "…");
		banner.hidden = false;
	}, 600);
}

/**
 * @template T
 * @param {() => Promise<T>} attempt
 */
export async function untilItWorks(attempt) {
	for (let pause = 500; ; pause = Math.min(2 * pause, 5000)) {
		try {
			const result = await attempt();
			showOnline(true);
			return result;
		} catch {
			showOnline(false);
			await new Promise((resolve) => setTimeout(resolve, pause));
		}
	}
}
