// Keeps a club page up to date. Only what differs is changed, so the reader's scroll position, focus and selection stay.

const usualWait = 4000;
const longestWait = 60_000;

/**
 * Makes a node like another. What an element marked data-scripted holds belongs to another script.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function patch(old, fresh) {
	if (old.nodeName !== fresh.nodeName) {
		old.replaceWith(fresh);
	} else if (old instanceof Element && fresh instanceof Element) {
		const isScripted = old.hasAttribute("data-scripted");
		for (const name of isScripted ? [] : old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
		for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
		if (!isScripted) patchChildren(old, fresh);
	} else if (old.nodeValue !== fresh.nodeValue) {
		old.nodeValue = fresh.nodeValue;
	}
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patchChildren(old, fresh) {
	const had = [...old.childNodes];
	const wanted = [...fresh.childNodes];
	for (const [i, child] of wanted.entries()) {
		const counterpart = had[i];
		if (counterpart) patch(counterpart, child);
		else old.append(child);
	}
	for (const child of had.slice(wanted.length)) child.remove();
}

/**
 * The content security policy lets no string become markup, so it is the browser that reads the page.
 * @returns {Promise<XMLHttpRequest>}
 */
function load() {
	return new Promise((resolve) => {
		const request = new XMLHttpRequest();
		request.open("GET", location.href);
		request.responseType = "document";
		request.timeout = longestWait;
		request.onloadend = () => resolve(request);
		request.send();
	});
}

/** @param {number} wait */
function pause(wait) {
	return new Promise((resolve) => {
		const stop = new AbortController();
		const end = () => {
			if (document.hidden) return;
			stop.abort();
			resolve(undefined);
		};
		setTimeout(end, wait);
		document.addEventListener("visibilitychange", end, { signal: stop.signal });
	});
}

async function follow() {
	for (let wait = usualWait; document.querySelector("[data-updates]"); ) {
		await pause(wait);
		const { status, responseXML } = await load();
		// A page that has been taken off says so in place of what it showed.
		if (responseXML && (status === 200 || status === 404)) {
			document.title = responseXML.title;
			patchChildren(document.body, responseXML.body);
			wait = usualWait;
		} else {
			wait = Math.min(2 * wait, longestWait);
		}
	}
}

for (const tab of document.querySelectorAll("nav [aria-current]")) {
	const row = /** @type {HTMLElement} */ (tab.parentElement);
	row.scrollLeft = tab.getBoundingClientRect().right - row.getBoundingClientRect().right + 48;
}
follow();
