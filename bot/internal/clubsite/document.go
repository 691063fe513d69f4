package clubsite

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"html/template"
	"strings"
	"sync"

	"xobot/bot/chat"
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/live"
)

//go:embed page.html
var source string

var layout = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(source)) })

// frame is a page with what surrounds it.
type frame struct {
	clubpage.Page
	Language chat.Language
	// Root leads to the site's own address. It is relative, since that may have any path.
	Root                string
	Club                clubpage.Link
	Menu, Languages     clubpage.Tabs
	Footer, Description string
}

func (r request) root() string { return strings.Repeat("../", r.depth) }

func (s *Site) compose(ctx context.Context, features env.Listeners, r request) (Document, error) {
	var f frame
	err := s.reader.Read(ctx, func(tx *store.Tx) {
		in := clubpage.RoomAt(tx, r.slug)
		if in == 0 {
			return
		}
		// The visit's own Env has no listeners, since the others all expect the event loop's goroutine.
		e := env.Env{Tx: tx, Now: s.bot.Loop.Now()}
		scope := s.bot.Scope(e).Speaking(cmp.Or(r.chosen, r.preferred, room.CommonLanguage(tx, in)))
		v := clubpage.NewVisit(scope, in, r.address, r.root()+live.ClubPath+string(r.slug), r.chosen)
		e.Listeners = features
		clubpage.Visited.Fire(e, v)
		f = frameOf(v, r.root())
	})
	switch {
	case err != nil:
		return Document{}, err
	case f.Title == "":
		return r.notFound()
	}
	html, err := f.render()
	return Document{HTML: html, Found: true}, err
}

func frameOf(v *clubpage.Visit, root string) frame {
	f := frame{
		Page: v.Page, Language: v.Language(), Root: root, Footer: v.Label("club.footer"),
		Club: v.Tab(room.LoadSettings(v.Tx, v.Room).Name, clubpage.Address{}, v.Address.Kind == clubpage.Front),
		Menu: clubpage.Tabs{Label: v.Label("club.menu")}, Languages: clubpage.Tabs{Label: v.Label("setting.language")},
	}
	if f.Club.Text = cmp.Or(f.Club.Text, room.XobotName); f.Club.Current {
		f.Title = f.Club.Text
	}
	f.Description = cmp.Or(strings.Join(f.Notes, " · "), v.Label("club.description"))
	add := func(label string, kind, within clubpage.Kind) {
		current := v.Address.Kind == kind || v.Address.Kind == within
		f.Menu.Links = append(f.Menu.Links, v.Tab(label, clubpage.Address{Kind: kind}, current))
	}
	add(v.Label("club.rankings"), clubpage.Rankings, clubpage.Players)
	add(v.Label("club.events"), clubpage.Events, clubpage.Seasons)
	add(v.Label("club.games"), clubpage.Games, clubpage.Games)
	for _, code := range text.Languages() {
		f.Languages.Links = append(f.Languages.Links,
			clubpage.Link{Text: text.LanguageName(code), URL: v.InLanguage(code), Current: code == f.Language})
	}
	return f
}

func (r request) notFound() (Document, error) {
	p := text.In(cmp.Or(r.chosen, r.preferred))
	page := clubpage.Page{Title: p.Label("club.not_found"), Notes: []string{p.Label("club.not_found_why")}}
	html, err := frame{Page: page, Language: p.Language(), Root: r.root()}.render()
	return Document{HTML: html}, err
}

func (f frame) render() ([]byte, error) {
	var html bytes.Buffer
	err := layout().Execute(&html, f)
	return html.Bytes(), err
}
