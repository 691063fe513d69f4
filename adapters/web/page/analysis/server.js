// The analysis board's way to the bot: the position that it shows and its commands go by the socket, and files by plain requests.

import { Connection } from "../connection.js";
import { toast } from "../dialogs.js";
import { showOnline } from "../offline.js";
import { forget } from "../signin.js";
import { say, spokenLanguage } from "../words.js";

/** @import {OwnTable} from "../types.js" */
/** @import {Analysis, Reply, Results, Screen, Update} from "./types.js" */

/** The shortest time between two frames, in milliseconds. The server closes a socket that keeps up more than five a second. */
const pace = 220;

/** @param {Analysis | undefined} analysis */
const keyOf = (analysis) => JSON.stringify([analysis?.rule, analysis?.position, analysis?.lines, analysis?.ownGames]);

export class Server {
	/** @type {OwnTable[]} */
	games = [];
	/** Why there is no connection, as an entry of the words. */
	absence = "analysis_page.sign_in";
	/** @type {Connection | undefined} */
	#connection;
	#token = "";
	/** @type {Analysis} */
	#wanted = { rule: "renju", position: "", lines: 0, ownGames: false };
	/** @type {Screen | undefined} */
	#screen;
	#isPlaceWaiting = false;
	#nextFrameAt = 0;
	#heard;

	/** @param {(update: Update) => void} heard It gets an empty update when the connection has been lost. */
	constructor(heard) {
		this.#heard = heard;
	}

	get isSignedIn() {
		return this.#token !== "";
	}

	/** What the bot says of the position that is wanted, once that has come. */
	get screen() {
		return keyOf(this.#screen?.place.analysis) === keyOf(this.#wanted) ? this.#screen : undefined;
	}

	/** @param {string} token */
	connect(token) {
		this.#token = token;
		const lose = () => {
			this.#screen = undefined;
			this.#heard({});
		};
		const connection = new Connection(token, this.#place(), {
			update: (received) => {
				const update = /** @type {Update} */ (/** @type {unknown} */ (received));
				this.#screen = update.screen ?? this.#screen;
				this.games = update.games ?? this.games;
				this.#heard(update);
			},
			online(online) {
				showOnline(online);
				if (!online) lose();
			},
			ended: (why) => {
				showOnline(true);
				if (why === "signed_out") forget(token);
				else this.absence = "page.replaced";
				this.#token = "";
				this.#connection = undefined;
				lose();
			},
		});
		this.#connection = connection;
		addEventListener("offline", () => connection.drop());
		addEventListener("online", () => connection.check());
		connection.open();
	}

	/** @param {boolean} hidden */
	setHidden(hidden) {
		this.#connection?.setHidden(hidden);
	}

	#place() {
		return /** @type {const} */ ({ screen: "analysis", analysis: this.#wanted });
	}

	/**
	 * Waits until a frame may be sent.
	 * @returns {Promise<void>}
	 */
	#turn() {
		const wait = this.#nextFrameAt - performance.now();
		this.#nextFrameAt = Math.max(this.#nextFrameAt, performance.now()) + pace;
		return wait > 0 ? new Promise((resolve) => setTimeout(resolve, wait)) : Promise.resolve();
	}

	/**
	 * Of several positions in quick succession, only the last is asked about.
	 * @param {Analysis} analysis
	 */
	async show(analysis) {
		if (keyOf(analysis) === keyOf(this.#wanted)) return;
		this.#wanted = analysis;
		this.#screen = undefined;
		if (this.#isPlaceWaiting || !this.#connection) return;
		this.#isPlaceWaiting = true;
		await this.#turn();
		this.#isPlaceWaiting = false;
		this.#connection?.show(this.#place());
	}

	/**
	 * Gives a command. Any failure comes as a refusal.
	 * @template {keyof Results} Name
	 * @param {Name} name
	 * @param {string} [rest] its arguments
	 * @param {{file?: Blob | string, revision?: number}} [options]
	 * @returns {Promise<Reply<Name>>}
	 */
	async send(name, rest = "", { file, revision = 0 } = {}) {
		if (!this.isSignedIn) return { refusal: "signed_out", lines: [say(this.absence)] };
		const line = `${name} ${rest}`.trim();
		if (file === undefined) await this.#turn();
		const answer = await (file === undefined ? this.#connection?.press(line) : this.#upload(line, revision, file));
		return answer ?? { refusal: "not_sent", lines: [say("page.not_sent")] };
	}

	/**
	 * Is send for a command whose refusal is simply to be shown.
	 * @template {keyof Results} Name
	 * @param {Name} name
	 * @param {string} [rest]
	 * @param {{file?: Blob | string, revision?: number}} [options]
	 * @returns {Promise<Reply<Name>>}
	 */
	async ask(name, rest, options) {
		const reply = await this.send(name, rest, options);
		if (reply.refusal) toast(reply.lines ?? [], "refusal");
		return reply;
	}

	/**
	 * @param {string} line
	 * @param {number} revision
	 * @param {Blob | string} body
	 */
	async #upload(line, revision, body) {
		try {
			const response = await post(`upload?${new URLSearchParams({ line, revision: String(revision) })}`, this.#token, body);
			return response.ok ? /** @type {import("../types.js").Answer} */ (await response.json()) : undefined;
		} catch {
			return undefined;
		}
	}
}

/**
 * @param {string} address
 * @param {string} token
 * @param {Blob | string} [body]
 */
function post(address, token, body = "") {
	return fetch(`analysis/${address}`, { method: "POST", headers: { Authorization: `Bearer ${token}` }, body });
}

/**
 * Fetches the study that a link is for, which takes no sign-in. It rejects if the server cannot be asked.
 * @param {string} link the token in the link
 * @param {boolean} asSGF
 * @returns {Promise<{content: string, refusal?: string}>}
 */
export async function fetchShared(link, asSGF) {
	const address = `shared?language=${spokenLanguage()}${asSGF ? "&sgf" : ""}`;
	const response = await post(address, encodeURIComponent(link.slice(0, 64)));
	if (response.ok) return { content: await response.text() };
	if (response.status !== 404) throw new Error(`fetching a study: ${response.status}`);
	return { content: "", refusal: /** @type {{text: string}} */ (await response.json()).text };
}
