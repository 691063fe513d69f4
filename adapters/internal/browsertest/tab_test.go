package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	cdpnetwork "github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

type device struct {
	name          string
	width, height int64
	touch         bool
}

var (
	phone   = device{"phone", 360, 640, true}
	desktop = device{"desktop", 1280, 800, false}
)

// tab is one of the browser's. Whatever it writes to the console, a policy violation included, fails the test.
type tab struct {
	t      *testing.T
	name   string
	device device
	// window takes the input, and page is the live board's document. They differ if that is in a frame.
	window, page context.Context

	mu sync.Mutex
	// complaints is the console, and excuses has parts of those that the test has caused.
	complaints, excuses []string
	// frames is what was written to sockets, and transferred counts the bytes of all responses as they were sent.
	frames      []string
	transferred int
}

// newTab shares no storage or cache with any other.
func newTab(t *testing.T, name string, on device) *tab {
	t.Helper()
	shared, err := browser()
	must(t, err)
	return openTab(shared, t, name, on, chromedp.WithNewBrowserContext())
}

// sibling opens another tab of the same browser.
func (b *tab) sibling() *tab { return openTab(b.window, b.t, b.name+"'s other tab", b.device) }

func openTab(parent context.Context, t *testing.T, name string, on device, options ...chromedp.ContextOption) *tab {
	t.Helper()
	b := &tab{t: t, name: name, device: on}
	window, closeTab := chromedp.NewContext(parent, append(options, chromedp.WithListener(b.note))...)
	b.window, b.page = window, window
	t.Cleanup(func() {
		closeTab()
		b.checkConsole()
	})
	must(t, chromedp.Do(window))
	call(b, emulation.SetDeviceMetricsOverride,
		emulation.SetDeviceMetricsOverrideParams{Width: on.width, Height: on.height, DeviceScaleFactor: 1, Mobile: on.touch})
	call(b, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: on.touch, MaxTouchPoints: 2})
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return b
}

func (b *tab) note(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		b.complaints = append(b.complaints, (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
	case *runtime.EventConsoleAPICalled:
		arguments, _ := json.Marshal(e.Args)
		b.complaints = append(b.complaints, fmt.Sprintf("console.%s %s", e.Type, arguments))
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" || e.Entry.Source == "security" {
			b.complaints = append(b.complaints, e.Entry.Text+" "+e.Entry.URL)
		}
	case *cdpnetwork.EventWebSocketFrameSent:
		b.frames = append(b.frames, string(e.Response.PayloadData))
	case *cdpnetwork.EventLoadingFinished:
		b.transferred += int(e.EncodedDataLength)
	}
}

// excuse allows what Chromium itself writes to the console about a request that the test makes fail.
func (b *tab) excuse(part string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.excuses = append(b.excuses, part)
}

func (b *tab) checkConsole() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, complaint := range b.complaints {
		if !slices.ContainsFunc(b.excuses, func(part string) bool { return strings.Contains(complaint, part) }) {
			b.t.Errorf("%s: the console has: %s", b.name, complaint)
		}
	}
}

// hasSent checks how often the page has sent a move at a point.
func (b *tab) hasSent(point string, want int) {
	b.t.Helper()
	b.mu.Lock()
	defer b.mu.Unlock()
	if got := strings.Count(strings.Join(b.frames, "\n"), " "+point+`"`); got != want {
		b.t.Errorf("%s has sent %s %d times, want %d", b.name, point, got, want)
	}
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	b.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, command, params)
		return err
	}))
}

func (b *tab) do(action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.window, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, action))
}

func (b *tab) visit(url string) { b.t.Helper(); b.do(chromedp.Navigate(url)) }
func (b *tab) reload()          { b.t.Helper(); b.do(chromedp.Reload()) }

// shorthands are what the scripts of the tests can use. To `all`, an element that is not shown does not exist.
const shorthands = `const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
	const text = (selector) => all(selector).map((e) => e.textContent).join("\n");`

// evaluate gives the value of an expression, whose arguments are put in as JSON.
func evaluate[T any](b *tab, expression string, arguments ...any) T {
	b.t.Helper()
	value, err := tryEvaluate[T](b.page, script(expression, arguments))
	if err != nil {
		b.t.Fatalf("%s: %s: %v", b.name, expression, err)
	}
	return value
}

func tryEvaluate[T any](in context.Context, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(in, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T]("{"+shorthands+"("+expression+")}", chromedp.EvalAwaitPromise))
}

// script puts an argument in the place of each ¤.
func script(expression string, arguments []any) string {
	for _, argument := range arguments {
		written, _ := json.Marshal(argument)
		expression = strings.Replace(expression, "¤", string(written), 1)
	}
	return expression
}

// isStyled holds once a page can be shown. A script sees the elements sooner, with no layout that a reader ever would.
const isStyled = `document.readyState !== "loading" &&
	[...document.querySelectorAll("link[rel=stylesheet]")].every((link) => link.sheet)`

// awaitValue gives the first truthy value of an expression, on a page that isStyled. It outlasts a reload.
func awaitValue[T any](b *tab, expression string, arguments ...any) T {
	b.t.Helper()
	condition := script(expression, arguments)
	var err error
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		var value *T
		value, err = tryEvaluate[*T](b.page, `(async () => {
			for (let tries = 0; tries < 100; tries++) {
				const value = `+isStyled+` && (`+condition+`);
				if (value) return value;
				await new Promise((resolve) => setTimeout(resolve, 15));
			}
			return null;
		})()`)
		if err == nil && value != nil {
			return *value
		}
	}
	shown, _ := tryEvaluate[string](b.page, `document.body.innerText.replace(/\s+/g, " ") + "\n" + `+stonesShown)
	b.t.Fatalf("%s: gave up waiting for %s (error: %v). The page shows: %s", b.name, condition, err, shown)
	panic("unreachable")
}

func (b *tab) await(condition string, arguments ...any) {
	b.t.Helper()
	awaitValue[bool](b, "Boolean("+condition+")", arguments...)
}

func (b *tab) sees(selector string)  { b.t.Helper(); b.await(`all(¤).length > 0`, selector) }
func (b *tab) lacks(selector string) { b.t.Helper(); b.await(`all(¤).length === 0`, selector) }

func (b *tab) reads(selector, part string) {
	b.t.Helper()
	b.await(`text(¤).includes(¤)`, selector, part)
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, `text(¤)`, selector)
}

// changes returns once what an action has done shows in the text of some elements.
func (b *tab) changes(selector string, action func()) {
	b.t.Helper()
	before := b.text(selector)
	action()
	b.await(`text(¤) !== ¤`, selector, before)
}
