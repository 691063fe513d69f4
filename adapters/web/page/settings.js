// The viewer's settings, which are those of /settings in the chat: applying them, and the dialog that changes them.

import { showButtons, showFields } from "./controls.js";
import { byId, setAttribute, setText, stored } from "./dom.js";
import { mute } from "./sound.js";
import { client, clientEvents, isDark } from "./telegram.js";
import { languages, say } from "./words.js";

/** @import {Actions, Field, Setting, Viewer} from "./types.js" */

const onOff = ["off", "on"];

/**
 * Each setting's values, the default first. The theme has no default: until it is chosen it follows the app or the device.
 * @type {[Setting, string[]][]}
 */
const choices = [
	["theme", ["light", "dark"]],
	["design", ["board", "paper"]],
	["desk", ["auto", "green", "steelblue", "brown", "gray"]],
	["coordinates", onOff],
	["numbers", onOff],
	["confirm", onOff],
	["sound", ["on", "off"]],
];

const dialog = byId("settings", HTMLDialogElement);
const darkDevice = matchMedia("(prefers-color-scheme: dark)");
// The theme is kept so that the next load does not flash the wrong one.
const lastTheme = stored("localStorage", "theme");

/** @type {Viewer | undefined} */
let viewer;

/** @param {Setting} name */
function settingOf(name) {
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

/** @param {Actions} actions */
export function startSettings(actions) {
	applyLook();
	darkDevice.addEventListener("change", applyLook);
	clientEvents.addEventListener("theme", applyLook);
	byId("to-settings").onclick = () => {
		showSettings(viewer, actions);
		dialog.showModal();
	};
}

/**
 * @param {Viewer | undefined} now
 * @param {Actions} actions
 */
export function showSettings(now, actions) {
	viewer = now;
	if (!now) return;
	lastTheme.set(now.settings.theme ?? "");
	applyLook();
	const named = (/** @type {string} */ value) => ({ value, label: say(`value.${value}`) });
	const inOwnName = languages().map(({ code, name }) => ({ value: code, label: name }));
	const fields = [
		...choices.map(([name, values]) => field(name, values.map(named))),
		field("language", [named("auto"), ...inOwnName]),
	];
	setText(byId("settings-title"), say("page.settings_of", { name: now.name }));
	showFields(byId("settings-fields"), fields, (line) => actions.press({ label: "", line }));
	const signOut = { label: say("page.sign_out"), line: "signout", question: say("page.sign_out_sure") };
	showButtons(byId("settings-buttons"), [signOut, { label: say("page.close"), primary: true }], (button) => {
		dialog.close();
		if (button.line) void actions.press(button);
	});
}

/**
 * @param {Setting} name
 * @param {Field["options"]} options
 * @returns {Field}
 */
function field(name, options) {
	const value = settingOf(name);
	// In the chat a desk can be given any colour.
	const all = options.some((option) => option.value === value) ? options : [...options, { value, label: value }];
	return { name, label: say(`page.setting_${name}`), value, options: all, line: `settings ${name}=` };
}
