package discord

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"xobot/adapters/internal/utf16text"
	"xobot/bot/chat"
)

func TestSpansBecomeMarkdown(t *testing.T) {
	quoted := func(name string) chat.Text { return chat.Text{{Kind: chat.Quoted, Value: name}} }
	for want, text := range map[string]chat.Text{
		`\@everyone`:                quoted("@everyone"),
		`\*\_\[x\]\(y\)`:            quoted("*_[x](y)"),
		`\<\@1\>`:                   quoted("<@1>"),
		`https\:\/\/discord\.gg\/x`: quoted("https://discord.gg/x"),
		`a \# b`:                    quoted("a\n# b"),
		"\u2068שלום\u2069":          quoted("שלום"),
		"evil":                      quoted("\u202eev\u2069il"),
		"Game #1 - 5+3.\n\\#2":      {{Value: "Game #1 - 5+3.\n#2"}},
		`1\. Ann`:                   {{Value: "1"}, {Value: ". Ann"}},
		"**a\\***\u200b**b**":       {{Kind: chat.Bold, Value: "a*"}, {Kind: chat.Bold}, {Kind: chat.Bold, Value: "b"}},
		"`a_ˋb`":                    {{Kind: chat.Code, Value: "a_`b"}},
		"<t:90:R> soon":             {{Kind: chat.Countdown, Time: time.Unix(90, 0)}, {Kind: chat.Countdown, Value: " soon"}},
		"</play:7>/dance":           {{Kind: chat.CommandName, Value: "/play"}, {Kind: chat.CommandName, Value: "/dance"}},
		`<@1>\*ann`: {
			{Kind: chat.Ping, User: chat.User{ID: "1"}}, {Kind: chat.Ping, Value: "*ann", User: chat.User{ID: "ann"}},
		},
	} {
		same(t, text.String(), markup(text, commandIDs{"play": "7"}).markdown, want)
	}
}

func TestAnyNameShowsAsItIs(t *testing.T) {
	h := newHarness(t, withIntent)
	pieces := strings.Fields("@everyone @here * ** _ ~~ || ` ``` \\ [x](y) <@&1> <#1> <t:1:R> " +
		"https://x.example discord.gg/x # -# > - 1. :x: ש 🀄 a " + h.ann.Mention())
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var name strings.Builder
		for range 1 + random.IntN(5) {
			name.WriteString(pieces[random.IntN(len(pieces))] + strings.Repeat(" ", random.IntN(2)))
		}
		text := chat.Text{
			{Kind: chat.Quoted, Value: name.String()}, {Value: " beats "},
			{Kind: chat.Quoted, Value: name.String()}, {Kind: chat.Bold, Value: "!"},
		}
		shown := h.ann.Say(h.channel, markup(text, nil).markdown)
		same(t, shown.Content, fmt.Sprint(shown.Text, shown.Markup), text.String()+"[bold]")
	}
}

func TestLongTextsStayWithinTheLimit(t *testing.T) {
	fill := func(spans ...chat.Span) (text chat.Text) {
		for utf16text.Len(text.String())+utf16text.Len(chat.Text(spans).String()) <= chat.MaxText {
			text = append(text, spans...)
		}
		return text
	}
	commands := commandIDs{"play": "1300000000000000001"}
	links := fill(chat.Span{Kind: chat.CommandName, Value: "/play"}, chat.Span{Value: " "})
	same(t, "links give way first", markup(links, commands).markdown, links.String())

	for _, text := range []chat.Text{
		{{Kind: chat.Quoted, Value: strings.Repeat("*", chat.MaxText)}},
		{{Kind: chat.Bold, Value: strings.Repeat("🀄_", chat.MaxText/3)}},
		fill(chat.Span{Kind: chat.Ping, Value: "a", User: chat.User{ID: "1300000000000000002"}}),
	} {
		got := markup(text, commands).markdown
		if n := utf16text.Len(got); n > maxContent || n < maxContent*4/5 || !utf8.ValidString(got) ||
			!strings.HasSuffix(got, utf16text.Ellipsis) || strings.HasSuffix(got, `\`+utf16text.Ellipsis) {
			t.Errorf("%d units, ending in %q", n, got[len(got)-30:])
		}
	}
}

func TestRegisteredCommandsAreTappable(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	for h.commandIDs.Load() == nil {
		time.Sleep(time.Millisecond)
	}
	sent := h.send(chat.Message{Text: chat.Text{
		{Kind: chat.CommandName, Value: "/play"}, {Kind: chat.CommandName, Value: "/mod"}, {Kind: chat.CommandName, Value: "/mod set"},
	}})
	same(t, "message", fmt.Sprint(sent.Text, sent.Markup), "/play/mod/mod set[command command]")
}
