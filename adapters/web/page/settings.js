// The dialog that changes the viewer's settings.

import { showButtons, showFields } from "./controls.js";
import { byId, setText } from "./dom.js";
import { choices, lookFor, settingOf, startLook } from "./look.js";
import { languages, say } from "./words.js";

/** @import {Actions, Field, Setting, Viewer} from "./types.js" */

const dialog = byId("settings", HTMLDialogElement);

/** @type {Viewer | undefined} */
let viewer;

/** @param {Actions} actions */
export function startSettings(actions) {
	startLook();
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
	lookFor(now);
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
