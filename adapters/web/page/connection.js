// The socket to the bot. It comes back by itself, and does not wait for the browser to notice that a connection has died.

/** @import {Answer, Update} from "./types.js" */
/** @typedef {import("./types.js").Place | import("./analysis/types.js").Place} Place */

const closeSignedOut = 4001;
const closeReplaced = 4002;

// In milliseconds: the silence after which the server is pinged, and how long it then has to answer.
const quietFor = 6000;
const answerWithin = 4000;
const longestPause = 4000;

/**
 * @typedef {object} Listener
 * @property {(update: Update) => void} update
 * @property {(online: boolean) => void} online
 * @property {(why: "signed_out" | "replaced") => void} ended The connection will not come back unless it is opened again.
 */

export class Connection {
	/** The shortest of the last few round trips, in milliseconds. */
	roundTrip = 0;
	/** @type {number[]} */
	#roundTrips = [];
	/** @type {WebSocket | undefined} */
	#socket;
	/** @type {Map<number, (answer: Answer | undefined) => void>} */
	#unanswered = new Map();
	#lastID = 0;
	#failures = 0;
	#timer = 0;
	/** Set while the timer waits for the server to answer. Further presses must not put that off. */
	#awaitsAnswer = false;
	#ended = false;
	#hidden = false;
	#version = "";
	#token;
	#place;
	#listener;

	/**
	 * @param {string} token
	 * @param {Place} place
	 * @param {Listener} listener
	 */
	constructor(token, place, listener) {
		this.#token = token;
		this.#place = place;
		this.#listener = listener;
	}

	open() {
		this.#ended = false;
		const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
		this.#socket = socket;
		this.#after(2 * answerWithin, () => this.drop());
		socket.onopen = () => {
			this.#send({ token: this.#token });
			this.#send({ hidden: this.#hidden });
			this.#send({ show: this.#place });
			this.#ping();
		};
		socket.onmessage = (/** @type {MessageEvent<string>} */ { data }) => this.#receive(/** @type {Update} */ (JSON.parse(data)));
		socket.onclose = ({ code }) => {
			this.drop();
			if (code !== closeSignedOut && code !== closeReplaced) return;
			this.#ended = true;
			clearTimeout(this.#timer);
			this.#listener.ended(code === closeSignedOut ? "signed_out" : "replaced");
		};
	}

	/** Finds out now whether the connection lives, as after sleep or a change of network, and has the screen sent again. */
	check() {
		if (this.#ended) return;
		if (!this.#socket) this.open();
		else if (this.#send({ show: this.#place })) this.#ping();
	}

	/** @param {Place} place */
	show(place) {
		this.#place = place;
		this.#send({ show: place });
	}

	/** @param {boolean} hidden */
	setHidden(hidden) {
		this.#hidden = hidden;
		this.#send({ hidden });
		if (!hidden) this.check();
	}

	/**
	 * Gives a command once. Without an answer, it may or may not have been taken.
	 * @param {string} line
	 * @param {number} [revision]
	 * @returns {Promise<Answer | undefined>}
	 */
	press(line, revision) {
		const id = ++this.#lastID;
		if (!this.#send({ press: { id, line, revision } })) return Promise.resolve(undefined);
		// A clock may be running, so a dead connection has to be found sooner than usual.
		if (!this.#awaitsAnswer) this.#after(1000, () => this.#ping());
		this.#awaitsAnswer = true;
		return new Promise((resolve) => this.#unanswered.set(id, resolve));
	}

	/** @param {object} frame */
	#send(frame) {
		if (this.#socket?.readyState !== WebSocket.OPEN) return false;
		this.#socket.send(JSON.stringify(frame));
		return true;
	}

	#ping() {
		this.#send({ ping: Math.ceil(performance.now()) });
		this.#after(answerWithin, () => this.drop());
		this.#awaitsAnswer = true;
	}

	/** @param {Update} update */
	#receive(update) {
		this.#awaitsAnswer = false;
		this.#after(quietFor, () => this.#ping());
		if (update.version) {
			if (this.#version && this.#version !== update.version) location.reload();
			this.#version = update.version;
		}
		if (update.pong) {
			this.#roundTrips = [...this.#roundTrips.slice(-4), Math.max(0, performance.now() - update.pong)];
			this.roundTrip = Math.min(...this.#roundTrips);
		}
		if (update.screen) {
			this.#failures = 0;
			this.#listener.online(true);
		}
		this.#listener.update(update);
		for (const answer of update.answers ?? []) {
			this.#unanswered.get(answer.id)?.(answer);
			this.#unanswered.delete(answer.id);
		}
	}

	/** Gives the socket up, and tries again soon. */
	drop() {
		if (this.#ended) return;
		if (this.#socket) {
			this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
			this.#socket.close();
			this.#socket = undefined;
		}
		for (const resolve of this.#unanswered.values()) resolve(undefined);
		this.#unanswered.clear();
		this.#listener.online(false);
		// The chance in the pause keeps all pages from coming back at once after a restart.
		this.#after(Math.min(longestPause, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2), () => this.open());
	}

	/**
	 * Sets the one timer, in place of whatever it was waiting for.
	 * @param {number} delay
	 * @param {() => void} then
	 */
	#after(delay, then) {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(then, delay);
	}
}
