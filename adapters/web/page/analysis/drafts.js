// What the browser keeps of the board: each tab's own draft, the newest of any tab, and unsaved ones that others have displaced.

import { stored } from "../dom.js";
import { isMiniApp } from "../telegram.js";

/** @import {TreeData} from "./types.js" */
/** @import {Source} from "./workspace.js" */

/**
 * @typedef {object} Draft
 * @property {TreeData} [data] It is left out if the source's address gives it.
 * @property {string} word
 * @property {Source} source
 * @property {boolean} isChanged
 */

// The accounts of one Telegram client share their storage.
const lasting = isMiniApp ? "sessionStorage" : "localStorage";
const ofTab = stored("sessionStorage", "analysis");
const newest = stored(lasting, "analysis");
const displaced = stored(lasting, "analysis-displaced");
const mostDisplaced = 5;
/** A browser stores about five million characters for a site, and the newest draft needs its share. */
const mostDisplacedLength = 2_500_000;

/** The draft that this tab last wrote or began with. If the newest is any other, it is another tab's. */
let own = ofTab.get() || newest.get();

/**
 * @template T
 * @param {string} written
 * @returns {T | undefined}
 */
function read(written) {
	try {
		return /** @type {T} */ (JSON.parse(written));
	} catch {
		return undefined;
	}
}

/** @returns {Draft | undefined} */
export const lastDraft = () => read(own);

/**
 * Gives the oldest first.
 * @returns {Draft[]}
 */
export const displacedDrafts = () => read(displaced.get()) ?? [];

/** @param {TreeData | undefined} data */
function displacedBut(data) {
	const written = JSON.stringify(data);
	return displacedDrafts().filter((draft) => JSON.stringify(draft.data) !== written);
}

/** @param {Draft} draft */
export function displace(draft) {
	const drafts = [...displacedBut(draft.data), draft].slice(-mostDisplaced);
	while (drafts.length > 1 && JSON.stringify(drafts).length > mostDisplacedLength) drafts.shift();
	displaced.set(JSON.stringify(drafts));
}

/** @param {TreeData} data a displaced tree that is on the board again */
export function reclaim(data) {
	displaced.set(JSON.stringify(displacedBut(data)));
}

/**
 * Reports whether the browser had room for the draft.
 * @param {Draft} draft
 */
export function keep(draft) {
	const last = newest.get();
	const others = last === own ? undefined : /** @type {Draft | undefined} */ (read(last));
	if (others?.isChanged) displace(others);
	own = JSON.stringify(draft);
	const isInTab = ofTab.set(own);
	return newest.set(own) && isInTab;
}
