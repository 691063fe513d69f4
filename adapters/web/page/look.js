// The viewer's settings, which are those of /settings in the chat, and how they make the page look.

import { setAttribute, stored } from "./dom.js";
import { mute } from "./sound.js";
import { client, clientEvents, isDark } from "./telegram.js";

/** @import {Setting, Viewer} from "./types.js" */

const onOff = ["off", "on"];

/**
 * Each setting's values, the default first. The theme has no default: until it is chosen it follows the app or the device.
 * @type {[Setting, string[]][]}
 */
export const choices = [
	["theme", ["light", "dark"]],
	["design", ["board", "paper"]],
	["desk", ["auto", "green", "steelblue", "brown", "gray"]],
	["coordinates", onOff],
	["numbers", onOff],
	["confirm", onOff],
	["sound", ["on", "off"]],
];

const darkDevice = matchMedia("(prefers-color-scheme: dark)");
// The theme is kept so that the next load does not flash the wrong one.
const lastTheme = stored("localStorage", "theme");

/** @type {Viewer | undefined} */
let viewer;

/** @param {Setting} name */
export function settingOf(name) {
	if (name !== "theme") return viewer?.settings[name] ?? choices.find(([setting]) => setting === name)?.[1][0] ?? "auto";
	return (viewer ? viewer.settings.theme : lastTheme.get()) || ((client.dark ?? darkDevice.matches) ? "dark" : "light");
}

/** @param {Setting} name */
export const isOn = (name) => settingOf(name) === "on";

function applyLook() {
	const root = document.documentElement;
	root.dataset.theme = settingOf("theme");
	root.dataset.design = settingOf("design");
	setAttribute(root, "data-coordinates", isOn("coordinates"));
	const desk = viewer?.desk && `#${viewer.desk}`;
	setAttribute(root, "data-desk", desk && (root.dataset.theme === "dark" || isDark(desk) ? "dark" : "light"));
	root.style.setProperty("--chosen-desk", desk ?? "");
	mute(!isOn("sound"));
}

export function startLook() {
	applyLook();
	darkDevice.addEventListener("change", applyLook);
	clientEvents.addEventListener("theme", applyLook);
}

/** @param {Viewer} now */
export function lookFor(now) {
	viewer = now;
	lastTheme.set(now.settings.theme ?? "");
	applyLook();
}
