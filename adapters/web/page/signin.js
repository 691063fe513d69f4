// Signing in: by a personal link or a Mini App's launch the first time, and after that by the token that they were traded for.

import { stored } from "./dom.js";
import { isMiniApp, launchData } from "./telegram.js";

/**
 * @typedef {{token: string, table?: number}} SignedIn
 * @typedef {{code?: string, text: string}} Refusal
 */

// A tab keeps its own token, so that two people can play in one browser. A new tab takes the newest. A Mini App never does, since
// the accounts of one Telegram client share their storage.
const ofTab = stored("sessionStorage", "token");
const newest = stored("localStorage", "token");

/**
 * Gives the token to connect with, which is "" if there is none. `refusal` says why the address's credentials were not taken, and
 * `table` is the one that they named. It rejects if the server cannot be asked, and may then be called again.
 * @returns {Promise<{token: string, table?: number, refusal?: string}>}
 */
export async function signIn() {
	const link = new URLSearchParams(location.hash.slice(1)).get("link") ?? "";
	const earlier = ofTab.get() || (isMiniApp ? "" : newest.get());
	if (!link && !launchData) {
		ofTab.set(earlier);
		return { token: earlier };
	}
	const response = await fetch("sign-in", { method: "POST", body: JSON.stringify({ link, launch: launchData }) });
	if (response.status >= 500 || response.status === 429) throw new Error(`signing in: ${response.status}`);
	const answer = await read(response);
	history.replaceState(null, "", location.pathname + location.search);
	if (!("token" in answer)) {
		// A launch that is refused may be another account's, or name a room that the earlier sign-in is not for.
		const token = link || answer.code === "launch_stale" ? earlier : "";
		ofTab.set(token);
		return { token, refusal: answer.text };
	}
	ofTab.set(answer.token);
	if (!isMiniApp) newest.set(answer.token);
	return answer;
}

/**
 * A refusal from a proxy, or for the wrong origin, is plain text.
 * @param {Response} response
 * @returns {Promise<SignedIn | Refusal>}
 */
async function read(response) {
	if (response.headers.get("Content-Type") !== "application/json") return { text: await response.text() };
	return /** @type {SignedIn | Refusal} */ (await response.json());
}

/** @param {string} token one that the server no longer takes */
export function forget(token) {
	for (const place of [ofTab, newest]) {
		if (place.get() === token) place.set("");
	}
}
