// Text enters the page only as text nodes and attributes, so nothing that a person has written is ever read as markup.

/**
 * Gives an element that the page's HTML has.
 * @template {typeof HTMLElement} [T=typeof HTMLElement]
 * @param {string} id
 * @param {T} [kind]
 * @returns {InstanceType<T>}
 */
export function byId(id, kind) {
	const found = document.getElementById(id);
	if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
	return /** @type {InstanceType<T>} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
	return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...Node} children
 */
export function shape(tag, attributes = {}, ...children) {
	return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {T} made
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function fill(made, attributes, children) {
	for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
	made.append(...children);
	return made;
}

/**
 * Sets an attribute, or removes it for undefined or false. It leaves one alone that is right, so no animation starts again.
 * @param {Element} on
 * @param {string} name
 * @param {string | boolean | undefined} value
 */
export function setAttribute(on, name, value) {
	const written = value === true ? "" : value;
	if (written === undefined || written === false) on.removeAttribute(name);
	else if (on.getAttribute(name) !== written) on.setAttribute(name, written);
}

/**
 * Leaves a text alone that is right, so that it stays selected and is not read out again.
 * @param {Element} on
 * @param {string} text
 */
export function setText(on, text) {
	if (on.textContent !== text) on.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Gives an element new children, unless it already shows the same data.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => (Node | string)[]} draw
 */
export function redraw(parent, data, draw) {
	const key = JSON.stringify(data) ?? "";
	if (drawn.get(parent) === key) return;
	drawn.set(parent, key);
	parent.replaceChildren(...draw());
}

/** @type {WeakMap<Element, {entry: Element, height: number}>} */
const revealed = new WeakMap();

/**
 * Scrolls a list to its current entry, if that is out of sight. It does so only when the entry or the list's height has changed
 * since the last call, so that an update about something else leaves the list where the reader has scrolled it.
 * @param {Element} list the offset parent of its entries
 * @param {HTMLElement} entry
 */
export function reveal(list, entry) {
	const { scrollTop, clientHeight: height } = list;
	const last = revealed.get(list);
	if (last?.entry === entry && last.height === height) return;
	revealed.set(list, { entry, height });
	const { offsetTop: top, offsetHeight } = entry;
	if (top < scrollTop || top + offsetHeight > scrollTop + height) list.scrollTop = top - (height - offsetHeight) / 2;
}

/**
 * A command to join is kept on one line with its code.
 * @param {string[]} lines
 */
export function paragraphs(lines) {
	const parts = (/** @type {string} */ line) => line.split(/(\/join \w{5}-\w{5})/);
	return lines.map((line) => element("p", {}, ...parts(line).map((part, i) => (i % 2 ? element("kbd", {}, part) : part))));
}

/**
 * Measures an element whenever what fits into it may have changed.
 * @param {Element} box
 * @param {() => void} measure
 */
export function watchFit(box, measure) {
	new ResizeObserver(measure).observe(box);
	new MutationObserver(measure).observe(box, { subtree: true, childList: true });
	box.addEventListener("scroll", measure);
}

// A phone shows no scroll bar, so a box with more to scroll to is marked.
for (const box of document.querySelectorAll("#texts, #choices, #toast, #dialog-text")) {
	watchFit(box, () => {
		const unseen = Math.max(
			box.scrollHeight - box.clientHeight - box.scrollTop,
			box.scrollWidth - box.clientWidth - box.scrollLeft,
		);
		setAttribute(box, "data-more", unseen > 2);
	});
}

/**
 * Browser storage that does nothing where it is blocked, as it may be in a frame.
 * @param {"localStorage" | "sessionStorage"} kind
 * @param {string} key
 */
export function stored(kind, key) {
	return {
		get() {
			try {
				return window[kind].getItem(`xobot.${key}`) ?? "";
			} catch {
				return "";
			}
		},
		/**
		 * Reports whether the value has been stored.
		 * @param {string} value
		 */
		set(value) {
			try {
				window[kind].setItem(`xobot.${key}`, value);
				return true;
			} catch {
				// The page works without, but a reload starts afresh.
				return false;
			}
		},
	};
}
