// Getting a tree onto the board, from an address, a game, a file or pasted text, and off it as SGF.

import { closeDialog, toast } from "../dialogs.js";
import { element } from "../dom.js";
import { untilItWorks } from "../offline.js";
import { say } from "../words.js";
import { lastDraft } from "./drafts.js";
import { fetchShared } from "./server.js";
import { rules, Tree } from "./tree.js";
import { button, choice, labelled, openDialog } from "./widgets.js";

/** @import {Server} from "./server.js" */
/** @import {Opened, TreeData} from "./types.js" */
/** @import {Source, Workspace} from "./workspace.js" */

/** A byte more than the bot reads, so that it refuses a larger file without waiting for all of it. */
const mostBytesSent = 2 ** 20 + 1;

/** @param {Pick<TreeData, "title" | "black" | "white">} tree */
export const nameOf = ({ title, black, white }) => title || (black || white ? `${black || "?"} – ${white || "?"}` : "");

export class Records {
	#workspace;
	#server;

	/**
	 * @param {Workspace} workspace
	 * @param {Server} server
	 */
	constructor(workspace, server) {
		this.#workspace = workspace;
		this.#server = server;
		addEventListener("dragover", (event) => event.preventDefault());
		addEventListener("drop", (event) => this.#take(event, event.dataTransfer));
		addEventListener("paste", (event) => this.#take(event, event.clipboardData));
	}

	/**
	 * @param {Event} event
	 * @param {DataTransfer | null} given
	 */
	#take(event, given) {
		const record = given?.files[0] ?? given?.getData("text");
		const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
		if (!record || (isTyping && typeof record === "string")) return;
		event.preventDefault();
		void this.#read(record);
	}

	/** Shows what the page's address names, or else what was last on the board. */
	async start() {
		const workspace = this.#workspace;
		const draft = lastDraft();
		const address = location.hash.slice(1) || (draft?.source.address ?? "");
		const isResumed = address === (draft?.source.address ?? "");
		if (draft?.data) workspace.restore(draft);
		if (!address || (isResumed && draft?.data)) return;
		const hadChanges = workspace.isChanged;
		if (!(await this.open(address, isResumed ? draft?.word : undefined))) return;
		if (hadChanges) toast([say("analysis_page.earlier_kept")], "news");
	}

	/**
	 * Opens what a fragment names, and reports whether there was anything.
	 * @param {string} address
	 * @param {string} [word] the position to show, as far as the tree has it
	 */
	async open(address, word) {
		const named = new URLSearchParams(address);
		const usualRule = this.#workspace.tree.rule;
		const isLine = named.has("position") || named.has("table");
		const show = (/** @type {Tree} */ tree, /** @type {Source} */ source) =>
			this.#workspace.open(tree, source, word === undefined && isLine ? tree.root.last() : tree.find(word ?? ""));
		if (named.has("position")) {
			const rule = rules.find((known) => known === named.get("rule")) ?? usualRule;
			show(Tree.ofWord(named.get("position")?.toLowerCase() ?? "", rule), { address });
			return true;
		}
		const { trees: [data] = [], study } = (await this.#fetch(named)) ?? {};
		if (data) show(new Tree(data, usualRule), study ? { address: `own=${study.id}`, study } : { address });
		return data !== undefined;
	}

	/**
	 * @param {URLSearchParams} named
	 * @returns {Promise<Opened | undefined>}
	 */
	async #fetch(named) {
		const server = this.#server;
		const link = named.get("study");
		// An empty file sends a command by a request of its own, which need not wait for the socket.
		const now = { file: "" };
		if (named.has("table")) return (await server.ask("opengame", `#${Number(named.get("table"))}`, now)).data;
		if (named.has("own")) return (await server.ask("openstudy", `study=${Number(named.get("own"))}`, now)).data;
		if (link === null) return undefined;
		const { content, refusal } = await untilItWorks(() => fetchShared(link, false));
		if (refusal) {
			openDialog(say("analysis_page.title"), [element("p", {}, refusal)]);
			return undefined;
		}
		const own = (await server.send("liststudies", "", now)).data?.find((study) => study.link?.endsWith(`=${link}`));
		return own
			? this.#fetch(new URLSearchParams({ own: String(own.id) }))
			: { trees: [/** @type {TreeData} */ (JSON.parse(content))] };
	}

	/** Asks for a file or a text. */
	choose() {
		const file = element("input", { type: "file" });
		const text = element("textarea", { rows: "4", placeholder: "h8 i9 j10 …" });
		file.onchange = () => file.files?.[0] && this.#read(file.files[0]);
		openDialog(
			say("analysis_page.open"),
			[labelled(say("analysis_page.file"), file), labelled(say("analysis_page.paste"), text)],
			[button(say("analysis_page.read"), () => this.#read(text.value), { "data-primary": "" })],
		);
	}

	/** @param {File | string} record */
	async #read(record) {
		const isFile = typeof record !== "string";
		const link = isFile ? undefined : record.trim().split(`${location.origin}${location.pathname}#`)[1];
		if (link) {
			closeDialog();
			await this.open(link);
			return;
		}
		const { data, lines = [] } = await this.#server.send("openrecord", "", { file: record.slice(0, mostBytesSent) });
		const show = (/** @type {TreeData} */ chosen) => {
			const tree = new Tree(chosen, this.#workspace.tree.rule);
			if (isFile && !nameOf(tree)) tree.title = record.name.replace(/\.\w+$/, "");
			closeDialog();
			// One line is shown at its end, and a library at its start.
			this.#workspace.open(tree, {}, tree.root.last().number + 1 === chosen.nodes.length ? tree.root.last() : tree.root);
			if (data?.notes) toast(data.notes, "refusal");
		};
		const [first, second] = data?.trees ?? [];
		if (!first) this.#refuse(lines);
		else if (!second) show(first);
		else {
			const entries = data?.trees.map((tree, i) => button(`${i + 1}. ${nameOf(tree) || openingOf(tree)}`, () => show(tree)));
			openDialog(say("analysis_page.which_game"), [element("div", { class: "list" }, ...(entries ?? []))]);
		}
	}

	/**
	 * A dialog that is open keeps what was typed into it, and a toast would lie behind it.
	 * @param {string[]} lines
	 */
	#refuse(lines) {
		const inDialog = document.querySelector("dialog[open] #dialog-text");
		inDialog?.querySelector("[role=alert]")?.remove();
		if (inDialog) inDialog.append(element("p", { role: "alert" }, lines.join(" ")));
		else toast(lines, "refusal");
	}

	/** Offers the tree as a file and as text, since an app's own browser may not save files. */
	async export() {
		const { tree, source, isChanged } = this.#workspace;
		const link = new URLSearchParams(source.address).get("study");
		const isAsShared = link && (!isChanged || !this.#server.isSignedIn);
		const shared = isAsShared ? await untilItWorks(() => fetchShared(link, true)) : undefined;
		if (shared?.refusal) toast([shared.refusal], "refusal");
		const sgf = shared ? shared.content : (await this.#server.ask("writesgf", "", { file: JSON.stringify(tree.data()) })).data;
		if (!sgf) return;
		const download = () => {
			const address = URL.createObjectURL(new Blob([sgf], { type: "application/x-go-sgf" }));
			element("a", { href: address, download: `${nameOf(tree) || "study"}.sgf` }).click();
			setTimeout(() => URL.revokeObjectURL(address), 60_000);
		};
		const field = (/** @type {string} */ value, rows = "1") => {
			const shown = element("textarea", { readonly: "", rows }, value);
			shown.onfocus = () => shown.select();
			return shown;
		};
		const content = [labelled(say("analysis_page.this_position"), field(this.#workspace.word)), labelled("SGF", field(sgf, "5"))];
		const notes = shared && isChanged ? [element("p", { class: "note" }, say("analysis_page.as_shared"))] : [];
		openDialog(say("analysis_page.export"), [...content, ...notes], [choice("download", download, true)]);
	}
}

/** @param {TreeData} tree */
function openingOf({ nodes }) {
	const points = nodes.slice(1, 7).map(({ point }) => point ?? "--");
	return points.join(" ");
}
