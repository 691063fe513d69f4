// The shapes of what the analysis board and the bot send each other, as bot/internal/screen defines them. No browser loads this.

/** @import {Answer, Point, Position} from "../types.js" */

/**
 * @typedef {"classic" | "freestyle" | "renju"} Rule
 * @typedef {{rule: Rule, position: string, lines: number, ownGames: boolean}} Analysis
 * @typedef {{screen: "analysis", analysis: Analysis}} Place
 *
 * @typedef {{parent: number, point?: Point, comment?: string, labels?: Record<Point, string>}} NodeData
 *
 * @typedef {object} TreeData
 * @property {string} title
 * @property {string} black
 * @property {string} white
 * @property {Rule | ""} rule
 * @property {string} setup
 * @property {NodeData[]} nodes
 * @property {string} origin
 *
 * @typedef {{id: number, revision: number, title: string, moves: number, savedAt: number, link?: string}} Study
 * @typedef {{trees: TreeData[], study?: Study, notes?: string[]}} Opened
 *
 * @typedef {{point: Point, opening?: string, black: number, draws: number, white: number}} ExploredMove
 * @typedef {{summary: string, moves?: ExploredMove[], examples?: {table: number, label: string}[]}} Explorer
 *
 * @typedef {object} Screen
 * @property {Place} place
 * @property {string} [refusal]
 * @property {string} [status]
 * @property {string[]} [notes]
 * @property {"over"} [ending]
 * @property {Position} [board]
 * @property {Explorer} [explorer]
 *
 * @typedef {{moves: [Point, ...Point[]], winChance: number, proved?: boolean}} EngineLine
 * @typedef {{position: string, lines: EngineLine[], depth: number, done?: boolean, refusal?: string}} EngineLines
 * @typedef {{line: [Point, ...Point[]], moves: number}} Proof
 * @typedef {{leads: number[], proved: boolean[], moments: {move: number, text: string}[]}} Graph
 *
 * @typedef {Omit<import("../types.js").Update, "screen"> & {screen?: Screen, lines?: EngineLines}} Update
 *
 * @typedef {object} Results What each of the page's commands answers with.
 * @property {number} think
 * @property {Proof} proof
 * @property {Graph} graph
 * @property {Opened} opengame
 * @property {Opened} openrecord
 * @property {Opened} openstudy
 * @property {string} writesgf
 * @property {Study} savestudy
 * @property {Study[] | null} liststudies
 * @property {Study} linkstudy
 * @property {Study} unlinkstudy
 * @property {Study} erasestudy
 * @property {undefined} poststudy
 * @property {undefined} play
 *
 * @typedef {{text: string, kind: "best" | "engine" | "loss"}} Mark
 */

/**
 * @template {keyof Results} Name
 * @typedef {Omit<Answer, "id"> & {data?: Results[Name]}} Reply
 */

export {};
