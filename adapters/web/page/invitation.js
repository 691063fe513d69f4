// What a host sends to a friend: a link or a command, to copy or to share.

import { copy } from "./dialogs.js";
import { byId } from "./dom.js";
import { openLink } from "./telegram.js";

/** @import {Invitation} from "./types.js" */

const field = byId("invitation-text", HTMLInputElement);

field.onfocus = () => field.select();
byId("copy").onclick = () => copy(field);

/** @param {Invitation | undefined} invitation */
export function showInvitation(invitation) {
	byId("invitation").hidden = !invitation;
	const { text = "", shareURL } = invitation ?? {};
	if (field.value !== text) field.value = text;
	byId("share").hidden = !shareURL && !("share" in navigator);
	byId("share").onclick = () => (shareURL ? openLink(shareURL) : share(text));
}

/** @param {string} text */
async function share(text) {
	try {
		await navigator.share({ text });
	} catch (error) {
		const isCalledOff = error instanceof DOMException && error.name === "AbortError";
		if (!isCalledOff) await copy(field);
	}
}
