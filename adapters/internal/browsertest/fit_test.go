package browsertest

import "testing"

// showsAllWords checks that nothing under the board is cut off or off the screen, and that no command is broken over two lines.
func (b *tab) showsAllWords(what string) {
	b.t.Helper()
	cut := evaluate[[]string](b, `all("#app, #texts, kbd, #choices, #toolbar, #toolbar:not([data-crowded]) span")
		.filter((e) => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth || e.getClientRects().length > 1)
		.map((e) => e.id || e.textContent)`)
	if len(cut) > 0 {
		b.t.Errorf("%s: cut off: %q", what, cut)
	}
}

func TestWordsFitAPhone(t *testing.T) {
	for _, language := range []string{"en", "ru"} {
		t.Run(language, func(t *testing.T) {
			c := newClub(t)
			c.ann.command("settings language=" + language)
			ann := c.ann.open(phone)
			ann.sees(`html[lang="` + language + `"] #lobby`)
			ann.tap(`[data-line="play link"]`)
			ann.reads("#notes kbd", "/join ")
			ann.reads("#notes", "23:59:")
			ann.showsAllWords("an invitation")
			ann.tap(`#choices [data-line^="decline"]`)
			ann.lacks("#invitation")

			ann = c.startGame(phone, "classic 10+10")
			ann.act("h8")
			c.bob.act("h9")
			ann.shows("h8 h9")
			ann.sees("#toolbar:not([data-crowded])")
			ann.showsAllWords("a game")
			c.bob.command("pause")
			ann.tap(`#choices [data-primary]`)
			ann.sees(`#choices [data-line^="resume"]`)
			ann.showsAllWords("a pause")

			c.bob.command("resume")
			ann.reads("#notes", " 0:5")
			ann.changes("#notes", func() {})
			ann.showsAllWords("the end of a pause")
		})
	}
}

func TestWordsThatDoNotFitAreMarked(t *testing.T) {
	ann := newClub(t).startGame(phone, "renju friendly undo")
	evaluate[bool](ann, `all("#texts")[0].append("word ".repeat(100)) ?? true`)
	ann.sees("#texts[data-more]")
	evaluate[bool](ann, `(all("#texts")[0].scrollTop = 1000) > 0`)
	ann.lacks("#texts[data-more]")
}
