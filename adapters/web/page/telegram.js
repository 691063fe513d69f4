// The few events that the page trades with a Telegram client when it is a Mini App. Elsewhere all of this does nothing.

import { stored } from "./dom.js";

/**
 * @typedef {{top?: number, bottom?: number, left?: number, right?: number}} Insets
 * @typedef {{bg_color?: string}} Theme
 * @typedef {Insets & {theme_params?: Theme, height?: number, is_state_stable?: boolean, is_visible?: boolean}} EventData
 * @typedef {{eventType?: string, eventData?: EventData}} ClientEvent
 * @typedef {{postEvent(name: string, json: string): void}} NativeClient
 */

const fragment = new URLSearchParams(location.hash.slice(1));
const remembered = stored("sessionStorage", "telegram");
if (fragment.has("tgWebAppData")) remembered.set(fragment.get("tgWebAppThemeParams") ?? "{}");

/** The signed data that says who has opened the page. Only the first load has it. */
export const launchData = fragment.get("tgWebAppData") ?? "";
export const isMiniApp = launchData !== "" || remembered.get() !== "";

/** What the client has last said. `dark` is undefined until it has named a theme. */
export const client = { dark: /** @type {boolean | undefined} */ (undefined), visible: true };

/** Fires "theme", "visibility" and "back". */
export const clientEvents = new EventTarget();

/**
 * @param {string} name
 * @param {object} [data]
 */
function post(name, data) {
	const native = /** @type {{TelegramWebviewProxy?: NativeClient}} */ (/** @type {unknown} */ (window)).TelegramWebviewProxy;
	if (!isMiniApp) return;
	if (native) native.postEvent(name, JSON.stringify(data ?? ""));
	else if (parent !== window) parent.postMessage(JSON.stringify({ eventType: name, eventData: data ?? "" }), "*");
}

/**
 * @param {string} name
 * @param {EventData} [data]
 */
function receive(name, data) {
	const style = document.documentElement.style;
	switch (name) {
		case "theme_changed":
			remembered.set(JSON.stringify(data?.theme_params ?? {}));
			if (data?.theme_params?.bg_color) client.dark = isDark(data.theme_params.bg_color);
			clientEvents.dispatchEvent(new Event("theme"));
			break;
		case "viewport_changed":
			if (data?.is_state_stable && data.height) style.setProperty("--client-height", `${Number(data.height)}px`);
			break;
		case "safe_area_changed":
		case "content_safe_area_changed":
			for (const side of /** @type {const} */ (["top", "bottom", "left", "right"])) {
				style.setProperty(`--${name === "safe_area_changed" ? "device" : "client"}-${side}`, `${Number(data?.[side] ?? 0)}px`);
			}
			break;
		case "visibility_changed":
			client.visible = data?.is_visible !== false;
			clientEvents.dispatchEvent(new Event("visibility"));
			break;
		case "back_button_pressed":
			clientEvents.dispatchEvent(new Event("back"));
			break;
		case "reload_iframe":
			post("iframe_will_reload");
			location.reload();
			break;
	}
}

/** @param {string} hex such as "#17212b" */
export function isDark(hex) {
	const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
	return 0.299 * red + 0.587 * green + 0.114 * blue < 120;
}

/**
 * Gives an empty object for whatever is not JSON. The result is a client's event or its theme, which have no member in common.
 * @param {unknown} json
 * @returns {ClientEvent & Theme}
 */
function parse(json) {
	try {
		return /** @type {(ClientEvent & Theme) | null} */ (JSON.parse(String(json))) ?? {};
	} catch {
		return {};
	}
}

export function greetClient() {
	if (!isMiniApp) return;
	// Phones call the first, and the desktop client the second.
	Object.assign(window, { Telegram: { WebView: { receiveEvent: receive } }, TelegramGameProxy: { receiveEvent: receive } });
	addEventListener("message", (/** @type {MessageEvent<unknown>} */ message) => {
		if (message.source !== parent) return;
		const { eventType = "", eventData } = parse(message.data);
		receive(eventType, eventData);
	});
	receive("theme_changed", { theme_params: parse(fragment.get("tgWebAppThemeParams") ?? remembered.get()) });
	if (parent !== window) post("iframe_ready", { reload_supported: true });
	for (const wanted of ["theme", "viewport", "safe_area", "content_safe_area"]) post(`web_app_request_${wanted}`);
	post("web_app_expand");
	// Otherwise a finger that slides down the board would drag the whole sheet away.
	post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
	post("web_app_ready");
}

/** @param {boolean} visible */
export function showBackButton(visible) {
	post("web_app_setup_back_button", { is_visible: visible });
}

/**
 * Opens an address outside the page. A Mini App has its client open one of Telegram's own.
 * @param {string} address
 */
export function openLink(address) {
	const { host, pathname, search } = new URL(address);
	if (isMiniApp && host === "t.me") post("web_app_open_tg_link", { path_full: pathname + search });
	else open(address, "_blank", "noopener");
}

/** @param {"selection" | "light" | "success" | "warning" | "error"} kind */
export function hapticFeedback(kind) {
	if (kind === "selection") post("web_app_trigger_haptic_feedback", { type: "selection_change" });
	else if (kind === "light") post("web_app_trigger_haptic_feedback", { type: "impact", impact_style: kind });
	else post("web_app_trigger_haptic_feedback", { type: "notification", notification_type: kind });
}
