package browsertest

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// spot is a place in the window.
type spot struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// find gives the middle of an element whose label ends with a text, once it is enabled and nothing covers it.
func (b *tab) find(selector, label string) spot {
	b.t.Helper()
	return awaitValue[spot](b, `all(¤).map((e) => {
		if (e.disabled || !(e.ariaLabel ?? e.textContent).endsWith(¤)) return false;
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const {left, top, width, height} = e.getBoundingClientRect();
		const [x, y] = [left + width / 2, top + height / 2];
		return e.contains(document.elementFromPoint(x, y)) && {x, y};
	}).find(Boolean)`, selector, label)
}

// press taps or clicks the button with a label.
func (b *tab) press(label string) { b.t.Helper(); b.tapAt(b.find("button", label)) }

func (b *tab) tap(selector string) { b.t.Helper(); b.tapAt(b.find(selector, "")) }

func (b *tab) tapAt(at spot) {
	b.t.Helper()
	if b.device.touch {
		b.touch(at)
		b.lift()
	} else {
		b.do(chromedp.MouseClickXY(at.X, at.Y))
	}
}

func (b *tab) touch(at spot) { b.t.Helper(); b.finger(input.DispatchTouchEventTypeTouchStart, at) }
func (b *tab) slide(to spot) { b.t.Helper(); b.finger(input.DispatchTouchEventTypeTouchMove, to) }
func (b *tab) lift()         { b.t.Helper(); b.finger(input.DispatchTouchEventTypeTouchEnd) }

func (b *tab) finger(kind input.DispatchTouchEventType, spots ...spot) {
	b.t.Helper()
	points := []*input.TouchPoint{}
	for _, at := range spots {
		points = append(points, &input.TouchPoint{X: at.X, Y: at.Y})
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

func (b *tab) keys(keys string) { b.t.Helper(); b.do(chromedp.KeyEvent(keys)) }

// choose picks from a drop-down list by script, since the system draws the list and no event reaches it.
func (b *tab) choose(name, value string) {
	b.t.Helper()
	b.await(`all("select").some((e) => e.name === ¤ && [...e.options].some((option) => {
		if (option.value !== ¤) return false;
		option.selected = true;
		return e.dispatchEvent(new Event("change"));
	}))`, name, value)
}
