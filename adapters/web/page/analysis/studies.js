// The viewer's saved studies: saving the board as one, its link, and the list of them all.

import { closeDialog, copy, toast } from "../dialogs.js";
import { element } from "../dom.js";
import { say, spokenLanguage } from "../words.js";
import { nameOf } from "./records.js";
import { button, choice, labelled, openDialog } from "./widgets.js";

/** @import {Records} from "./records.js" */
/** @import {Server} from "./server.js" */
/** @import {Study} from "./types.js" */
/** @import {Workspace} from "./workspace.js" */

export class Studies {
	#workspace;
	#server;
	#records;
	#isSaving = false;

	/**
	 * @param {Workspace} workspace
	 * @param {Server} server
	 * @param {Records} records
	 */
	constructor(workspace, server, records) {
		this.#workspace = workspace;
		this.#server = server;
		this.#records = records;
	}

	/**
	 * Saves the board, and first asks for a title if it is no study of the viewer's yet.
	 * @param {(study: Study) => void} [then]
	 */
	save(then = () => toast([say("analysis_page.saved")], "news")) {
		const { source, isChanged } = this.#workspace;
		if (!this.#server.isSignedIn) toast([say(this.#server.absence)], "refusal");
		else if (!source.study) this.saveAs(then);
		else if (isChanged) void this.#store(source.study, then);
		else then(source.study);
	}

	/**
	 * Asks for a title, under which the board is saved as a new study, or the one that it is already.
	 * @param {(study: Study) => void} [then]
	 * @param {string[]} [why] the reason why it can only be a new one
	 */
	saveAs(then = () => toast([say("analysis_page.saved")], "news"), why = undefined) {
		const { tree, source } = this.#workspace;
		const title = element("input", { maxlength: "80", value: nameOf(tree), autofocus: "" });
		const saving = (/** @type {Study | undefined} */ over) => () => {
			tree.title = title.value.trim();
			void this.#store(over, then);
		};
		const choices = source.study ? [choice("save_copy", saving(undefined), why !== undefined)] : [];
		if (!why) choices.push(choice("save", saving(source.study), true));
		title.onkeydown = (event) => {
			if (event.key !== "Enter" || event.isComposing) return;
			event.preventDefault();
			choices.at(-1)?.click();
		};
		const content = [...(why ?? []).map((line) => element("p", {}, line)), labelled(say("analysis_page.study_title"), title)];
		openDialog(say("analysis_page.save_as"), content, choices);
	}

	/**
	 * @param {Study | undefined} over
	 * @param {(study: Study) => void} then
	 */
	async #store(over, then) {
		const workspace = this.#workspace;
		const { tree, version } = workspace;
		if (this.#isSaving) return;
		this.#isSaving = true;
		const sent = { file: JSON.stringify(tree.data()), revision: over?.revision ?? 0 };
		const { data: study, refusal, lines = [] } = await this.#server.send("savestudy", over ? `study=${over.id}` : "", sent);
		this.#isSaving = false;
		if (refusal === "study_changed" || refusal === "study_gone") this.saveAs(then, lines);
		else if (!study) toast(lines, "refusal");
		else if (workspace.tree === tree) {
			workspace.isChanged = workspace.version !== version;
			workspace.cameFrom({ address: `own=${study.id}`, study });
			then(study);
		}
	}

	share() {
		const { study } = this.#workspace.source;
		if (study) this.#showLink(study);
		else this.save((saved) => this.#showLink(saved));
	}

	/** @param {Study} study */
	#showLink({ id, link }) {
		const change = async (/** @type {"linkstudy" | "unlinkstudy"} */ command) => {
			const { data } = await this.#server.ask(command, `study=${id}`);
			const { source } = this.#workspace;
			// The revision stays the one that was opened, so that a save still notices another window's.
			if (data && source.study?.id === id)
				this.#workspace.cameFrom({ ...source, study: { ...data, revision: source.study.revision } });
			return data;
		};
		const changeAndShow = (/** @type {"linkstudy" | "unlinkstudy"} */ command) => async () => {
			const changed = await change(command);
			if (changed) this.#showLink(changed);
		};
		const post = async () => {
			const { refusal, lines } = await this.#server.ask("poststudy", `study=${id}`);
			if (!refusal && (await change("linkstudy"))) toast(lines ?? [say("analysis_page.posted")], "news");
		};
		const unsaved = this.#workspace.isChanged ? [element("p", { class: "note" }, say("analysis_page.unsaved"))] : [];
		if (!link) {
			const about = element("p", {}, say("analysis_page.not_shared"));
			openDialog(
				say("page.share"),
				[about, ...unsaved],
				[choice("post", post), choice("make_link", changeAndShow("linkstudy"), true)],
			);
			return;
		}
		const field = element("input", { readonly: "", value: link });
		field.onfocus = () => field.select();
		const copyLink = () => copy(field).then(closeDialog);
		openDialog(
			say("page.share"),
			[labelled(say("analysis_page.shared"), field), ...unsaved],
			[
				choice("withdraw", changeAndShow("unlinkstudy")),
				choice("post", post),
				button(say("page.copy"), copyLink, { "data-primary": "" }),
			],
		);
	}

	async list() {
		const { data, refusal } = await this.#server.ask("liststudies");
		if (refusal) return;
		const rows = (data ?? []).map((study) => this.#row(study));
		const content =
			rows.length > 0 ? element("div", { class: "list" }, ...rows) : element("p", {}, say("analysis_page.no_studies"));
		openDialog(say("analysis_page.studies"), [content]);
	}

	/** @param {Study} study */
	#row({ id, title, moves, savedAt, link }) {
		const name = title || say("analysis_page.untitled");
		const facts = [
			new Date(savedAt).toLocaleString(spokenLanguage(), { dateStyle: "medium", timeStyle: "short" }),
			say("analysis_page.move_count", { moves }),
			link && "🔗",
		];
		const open = () => {
			closeDialog();
			void this.#records.open(`own=${id}`);
		};
		const erase = async () => {
			if ((await this.#server.ask("erasestudy", `study=${id}`)).refusal) return;
			if (this.#workspace.source.study?.id === id) this.#workspace.cameFrom({});
			await this.list();
		};
		const askFirst = () => openDialog(name, [element("p", {}, say("analysis_page.erase_sure"))], [choice("remove", erase, true)]);
		return element(
			"div",
			{ class: "row" },
			button([element("bdi", {}, name), element("small", {}, facts.filter(Boolean).join(" · "))], open, { class: "study" }),
			button(say("analysis_page.remove"), askFirst),
		);
	}
}
