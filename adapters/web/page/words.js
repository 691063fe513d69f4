// The page's own words, which are the entries of the bot's catalogue that begin with "page." and a few more.

import { setAttribute, setText } from "./dom.js";

/** @typedef {{language: string, entries: Record<string, string>, languages: {code: string, name: string}[]}} Words */

/** @type {Words} */
let words = { language: "", entries: {}, languages: [] };
let wanted = "";

/**
 * Gives an entry with its placeholders filled.
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 */
export function say(id, values = {}) {
	return (words.entries[id] ?? "").replace(/\{(\w+)\}/g, (_, /** @type {string} */ name) => String(values[name] ?? ""));
}

export const spokenLanguage = () => words.language;
export const languages = () => words.languages;

/**
 * Loads a language, or with "" the browser's, and puts it into the page's elements. It rejects if there is no connection.
 * @param {string} language
 * @param {string} [address] where the page's words are
 */
export async function speak(language, address = "words") {
	wanted = language;
	const response = await fetch(`${address}?language=${encodeURIComponent(language)}`);
	const loaded = /** @type {Words} */ (await response.json());
	if (wanted !== language) return;
	words = loaded;
	document.documentElement.lang = words.language;
	for (const labelled of document.querySelectorAll("[data-label]")) {
		const label = say(labelled.getAttribute("data-label") ?? "");
		setAttribute(labelled, "aria-label", label);
		if (labelled instanceof HTMLButtonElement) labelled.title = label;
		if ("placeholder" in labelled) setAttribute(labelled, "placeholder", label);
	}
	for (const worded of document.querySelectorAll("[data-text]")) setText(worded, say(worded.getAttribute("data-text") ?? ""));
}
