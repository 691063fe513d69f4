package pages

import (
	"context"
	"encoding/json"
	"io"
	"sync"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/text"
	"xobot/bot/live"
)

// forCommand gives what a handler has of the page as it is now. The caller holds the hub's lock.
func (p *Page) forCommand() command.Page {
	shown := notShown()
	if p.place.Screen == live.AnalysisScreen && !p.hidden {
		if p.whileShown == nil {
			p.whileShown, p.stopShowing = context.WithCancel(context.Background())
		}
		shown = p.whileShown
	}
	return command.Page{Place: p.place, WhileShown: shown, TakeLines: func() func(json.RawMessage) { return p.takeLines(shown) }}
}

func (p *Page) takeLines(shown context.Context) func(json.RawMessage) {
	p.hub.mu.Lock()
	defer p.hub.mu.Unlock()
	p.analyses++
	number := p.analyses
	return func(lines json.RawMessage) {
		p.hub.mu.Lock()
		defer p.hub.mu.Unlock()
		if shown.Err() == nil && number == p.analyses {
			p.pending.lines = lines
			signal(p.ready)
		}
	}
}

// asksTheSame reports whether the engine would be asked the same at two places.
func asksTheSame(a, b live.Place) bool {
	a.Analysis.OwnGames = b.Analysis.OwnGames
	return a == b
}

// endAnalysis stops any thinking for the page. The caller holds the hub's lock.
func (p *Page) endAnalysis() {
	if p.stopShowing != nil {
		p.stopShowing()
	}
	p.whileShown, p.stopShowing, p.pending.lines = nil, nil, nil
}

var notShown = sync.OnceValue(func() context.Context {
	ended, end := context.WithCancel(context.Background())
	end()
	return ended
})

// Upload gives a command with a file, which is too large for a page's socket, and waits for its answer. The file is read only
// for someone who is signed in, and only up to a byte more than live.MostUploadBytes.
func (h *Hub) Upload(ctx context.Context, token live.Token, press live.Press, file io.Reader) ([]byte, error) {
	given := command.PagePress{
		Press: command.Press{Line: press.Line, Stamp: press.Revision}, IsCurrent: func() bool { return false },
	}
	err := h.admit(ctx, func(e env.Env) {
		given.SignIn = signin.Find(e, token)
		given.Visitor = signin.Resolve(e, given.SignIn, 0)
		given.Language = room.PersonLanguage(e.Tx, given.Visitor.Person, given.Visitor.Room)
	})
	switch {
	case err != nil:
		return nil, err
	case !h.isSignedIn(given.Visitor):
		return nil, live.ErrSignedOut
	}
	if !h.beginUpload(given.Visitor.Person) {
		return json.Marshal(h.answer(reply{press.ID, command.Refuse(text.In(given.Language), "busy").Reply()}))
	}
	end := func() { h.endUpload(given.Visitor.Person) }
	if given.Upload, err = io.ReadAll(io.LimitReader(file, live.MostUploadBytes+1)); err != nil {
		end()
		return nil, err
	}
	answered := make(chan *command.Reply, 1)
	// The file is held until its command has been answered, even if nobody waits for that any more.
	given.WhileShown, given.Answer = notShown(), func(r *command.Reply) { end(); answered <- r }
	h.dispatcher.Press(given)
	select {
	case r := <-answered:
		return json.Marshal(h.answer(reply{press.ID, r}))
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// mostUploads is how many files of one person are held at once.
const mostUploads = 3

func (h *Hub) beginUpload(person room.PersonID) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.uploads[person] >= mostUploads {
		return false
	}
	h.uploads[person]++
	return true
}

func (h *Hub) endUpload(person room.PersonID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.uploads[person]--; h.uploads[person] == 0 {
		delete(h.uploads, person)
	}
}

// SharedStudy gives the study that a link is for, to anyone, as a screen.Tree or as SGF. If there is none, the error is a
// *live.Refusal in a language. Studies are read one at a time, so that strangers can have one core and one tree at most.
func (h *Hub) SharedStudy(ctx context.Context, token live.Token, asSGF bool, language chat.Language) ([]byte, error) {
	select {
	case h.sharing <- struct{}{}:
		defer func() { <-h.sharing }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var sgf string
	if err := h.admit(ctx, func(e env.Env) {
		if study, found := savedstudy.Shared(e.Tx, savedstudy.Token(token)); found {
			sgf = study.SGF(e.Tx)
		}
	}); err != nil {
		return nil, err
	}
	switch {
	case sgf == "":
		refusal := command.Refuse(text.In(language), "study_gone")
		return nil, &live.Refusal{Code: refusal.Code, Text: refusal.Text.String()}
	case asSGF:
		return []byte(sgf), nil
	}
	tree, err := savedstudy.Unpack(sgf)
	if err != nil {
		return nil, err
	}
	return json.Marshal(screen.TreeOf(tree))
}
