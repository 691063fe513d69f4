// The shapes of what the bot sends, as bot/internal/screen and bot/internal/pages define them. No browser loads this file.

/**
 * @typedef {`${string}${number}`} Point A point's name, such as "h8".
 * @typedef {"black" | "white"} Colour
 * @typedef {`${"b" | "w"}${Point | ""}`} Stone A colour's letter and a point, which a pass lacks.
 * @typedef {{screen: "lobby" | "puzzle" | "lesson", table?: undefined} | {screen: "table", table: number}} Place
 *
 * @typedef {object} Position
 * @property {Stone[]} [setup]
 * @property {Stone[]} [moves]
 * @property {boolean} [numbered]
 * @property {Point[]} [zone]
 * @property {Point[]} [offers]
 * @property {Point[]} [forbidden]
 * @property {Point[]} [winning]
 * @property {Point[][]} [foulLines]
 * @property {Record<Point, string>} [marks]
 * @property {Record<Point, string>} [markKinds] Only a page sets these, for its styles to tell marks apart.
 *
 * @typedef {{left: number, low: number, running?: boolean}} Clock
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {string} strength
 * @property {Colour} [colour]
 * @property {boolean} [isViewer]
 * @property {boolean} [toAct]
 * @property {boolean} [onPage]
 * @property {Clock} [clock]
 *
 * @typedef {{line: string, colour: Colour, kind: "place" | "offer" | "choose"}} Move
 * @typedef {"help" | "hint" | "undo" | "pass" | "pause" | "draw" | "abort" | "resign"} Icon
 *
 * @typedef {object} Button
 * @property {string} label
 * @property {string} [line]
 * @property {number} [revision]
 * @property {Place} [place]
 * @property {string} [address]
 * @property {Icon} [icon]
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {string} [question]
 * @property {boolean} [showsReply]
 * @property {boolean} [takesFields]
 *
 * @typedef {{value: string, label: string}} Option
 * @typedef {{name: string, label: string, value: string, options: Option[], line?: string}} Field
 * @typedef {{table: number, players: string, terms: string, button?: Button}} Entry
 * @typedef {{heading: string, entries: Entry[]}} List
 * @typedef {{text: string, shareURL?: string}} Invitation
 *
 * @typedef {object} Screen
 * @property {Place} place
 * @property {string} [refusal]
 * @property {number} [revision]
 * @property {string} [title]
 * @property {string} [status]
 * @property {string[]} [notes]
 * @property {{words: string, ticking: string, left: number}} [countdown]
 * @property {string} [lastTurn]
 * @property {"won" | "lost" | "over"} [ending]
 * @property {Position} [board]
 * @property {Player[]} [players]
 * @property {Move} [move]
 * @property {Button[]} [choices]
 * @property {Button[]} [tools]
 * @property {Field[]} [fields]
 * @property {List[]} [lists]
 * @property {string} [talk]
 * @property {Invitation} [invitation]
 *
 * @typedef {"theme" | "design" | "desk" | "coordinates" | "numbers" | "confirm" | "sound" | "language"} Setting
 * @typedef {{name: string, language: string, settings: Partial<Record<Setting, string>>, desk?: string}} Viewer
 * @typedef {"your_turn" | "their_turn" | "paused" | "hosting" | "challenged" | "over"} OwnState
 * @typedef {{table: number, opponent: string, state: OwnState}} OwnTable
 * The page itself keeps a game as "over" that has ended while it showed something else.
 *
 * @typedef {{id: number, refusal?: string, lines?: string[], board?: Position, buttons?: Button[]}} Answer
 * @typedef {{table: number, name: string, text: string, isViewer?: boolean}} Remark
 *
 * @typedef {object} Update One message from the server. A part that is left out has not changed.
 * @property {string} [version]
 * @property {number} [pong]
 * @property {Viewer} [me]
 * @property {OwnTable[]} [games]
 * @property {Screen} [screen]
 * @property {Answer[]} [answers]
 * @property {Remark[]} [remarks]
 *
 * @typedef {object} Actions What the parts of the page can have done.
 * @property {(place: Place) => void} go
 * @property {(button: Button) => Promise<Answer | undefined>} press Does all that a button stands for, and shows a refusal.
 * @property {(line: string, revision?: number) => Promise<Answer | undefined>} send Gives undefined if the connection fails first.
 */

export {};
