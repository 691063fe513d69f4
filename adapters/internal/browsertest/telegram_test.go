package browsertest

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// launchURL begins a game in the group, and gives the address at which its first player's client opens the Mini App.
func launchURL(c *club, first, second groupMember, terms string) string {
	c.t.Helper()
	const button = "⚡ Live board"
	first.command("play first " + terms)
	second.command("join")
	initData, err := first.OpenApp(c.groupShows(button), button)
	must(c.t, err)
	return c.network.url() + "#" + url.Values{
		"tgWebAppData": {initData}, "tgWebAppVersion": {"8.0"}, "tgWebAppThemeParams": {`{"bg_color":"#ffffff"}`},
	}.Encode()
}

// enterFrame has the tab look at the page in its frame, which Chromium runs apart from its host.
func (b *tab) enterFrame(address string) {
	b.t.Helper()
	var frame target.ID
	await(b.t, "the frame", func() bool {
		targets, err := chromedp.Targets(b.window)
		must(b.t, err)
		for _, info := range targets {
			if info.Type == "iframe" && strings.HasPrefix(info.URL, address) {
				frame = info.TargetID
			}
		}
		return frame != ""
	})
	// This context ends with the window's.
	b.page, _ = chromedp.NewContext(b.window, chromedp.WithTargetID(frame), chromedp.WithListener(b.note))
	must(b.t, chromedp.Do(b.page))
}

// client is the tab's outermost document, where the mock client's script runs.
func (b *tab) client() *tab { return &tab{t: b.t, name: b.name + "'s client", page: b.window} }

// posts waits until the client has been sent some events.
func (b *tab) posts(events ...string) {
	b.t.Helper()
	for _, event := range events {
		awaitValue[bool](b.client(), `posted.includes(¤)`, event)
	}
}

func (b *tab) tell(event string, data any) {
	b.t.Helper()
	evaluate[chromedp.Void](b.client(), `tell(¤, ¤)`, event, data)
}

// useMiniApp plays against the group, and goes through the events that all clients have.
func useMiniApp(c *club, b *tab, opponent groupMember, game wholeGame) {
	b.posts(`web_app_ready ""`, `web_app_expand ""`, `web_app_setup_swipe_behavior {"allow_vertical_swipe":false}`,
		`web_app_setup_back_button {"is_visible":true}`)
	game.play(b, opponent)
	b.posts(`web_app_trigger_haptic_feedback {"type":"impact","impact_style":"light"}`)
	c.groupShows("Winner: Tom")

	for colour, theme := range map[string]string{"#000000": "dark", "#fafafa": "light"} {
		b.tell("theme_changed", map[string]any{"theme_params": map[string]string{"bg_color": colour}})
		b.sees(`html[data-theme="` + theme + `"]`)
	}
	b.tell("viewport_changed", map[string]any{"height": 560, "is_state_stable": true})
	b.await(`all("#toolbar")[0].getBoundingClientRect().bottom <= 560`)
	b.tell("back_button_pressed", nil)
	b.sees("#lobby")
	b.posts(`web_app_setup_back_button {"is_visible":false}`)
}

func TestMiniAppInAFrame(t *testing.T) {
	c := newClub(t)
	tom, una := c.groupMember("Tom"), c.groupMember("Una")
	b := newTab(t, tom.Name, phone)
	// Only in this test is a page on plain HTTP framed by one on HTTPS.
	b.excuse("requested an insecure element '" + c.network.url())
	b.visit("https://" + telegramHost + "/host.html#" + url.QueryEscape(launchURL(c, tom, una, swap2.terms)))
	b.enterFrame(c.network.url())
	b.posts(`iframe_ready {"reload_supported":true}`)
	// The host has answered with another theme than the address has.
	b.sees(`html[data-theme="dark"]`)
	useMiniApp(c, b, una, swap2)

	evaluate[bool](b, `window.isOld = true`)
	b.tell("reload_iframe", nil)
	b.posts(`iframe_will_reload ""`)
	b.await(`!window.isOld && all("#lobby").length > 0`)
}

func TestMiniAppInANativeClient(t *testing.T) {
	t.Parallel()
	for on, receiver := range map[device]string{phone: "Telegram.WebView", desktop: "TelegramGameProxy"} {
		t.Run(on.name, func(t *testing.T) {
			c := newClub(t)
			tom, una := c.groupMember("Tom"), c.groupMember("Una")
			b := newTab(t, tom.Name, on)
			call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
				window.posted = [];
				window.TelegramWebviewProxy = {postEvent: (name, json) => posted.push(name + " " + json)};
				window.tell = (name, data) => ` + receiver + `.receiveEvent(name, data);`})
			b.visit(launchURL(c, tom, una, taraguchi.terms))
			useMiniApp(c, b, una, taraguchi)
			b.reload()
			b.sees("#lobby")
			b.posts(`web_app_ready ""`)
		})
	}
}
