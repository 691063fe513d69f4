package study

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/game/record"
)

const (
	mostUploadBytes = 1 << 20
	mostFaultsShown = 2
	faultLength     = 140
	downloadTimeout = 30 * time.Second
)

// show draws a record that is attached, pasted or replied to, or else one of the room's games.
func show(c *command.Call) error {
	if given, err := withRecord(c, (*upload).show); given {
		return err
	}
	t, err := tableui.ResolvePlayed(c, "nothing_to_show")
	if err != nil {
		return err
	}
	var u upload
	u.add(1, tableui.Record(c.Scope, t), "")
	return u.show(c)
}

// withRecord reads the record that is attached to a call, pasted in it or replied to, and hands it to then.
// If one was given, err is what the handler is to return.
func withRecord(c *command.Call, then func(*upload, *command.Call) error) (given bool, err error) {
	rule := game.Rule(c.Arg("rule"))
	pasted, attachment := c.Arg("record"), c.Attachment
	if pasted != "" && c.ReplyTo != "" {
		// The attachment may only be that of the message replied to.
		attachment = nil
	}
	repliesToRecord := c.ReplyAuthor.ID != "" && !c.ReplyAuthor.Self && c.Arg("table") == ""
	if pasted == "" && repliesToRecord {
		pasted = c.ReplyText
	}
	var u *upload
	switch {
	case attachment != nil && attachment.Size > mostUploadBytes:
		return true, refuseUpload(c)
	case attachment != nil:
		if err := c.Spend(quota.Uploads, 1); err != nil {
			return true, err
		}
		var refusal *command.Refusal
		return true, job.Go(c, job.Spec{Timeout: downloadTimeout}, func(ctx context.Context, _ job.Worker) {
			if content, err := attachment.Fetch(ctx, mostUploadBytes); err != nil {
				refusal = c.Refuse("download_failed")
			} else if len(content) > mostUploadBytes {
				refusal = refuseUpload(c)
			} else {
				u = read(content, rule)
			}
		}, func(c *command.Call) error {
			if refusal != nil {
				return refusal
			}
			return then(u, c)
		})
	case pasted != "":
		return true, job.Go(c, job.Spec{}, func(context.Context, job.Worker) { u = read([]byte(pasted), rule) },
			func(c *command.Call) error { return then(u, c) })
	case repliesToRecord:
		return true, c.Refuse("nothing_to_show")
	}
	return false, nil
}

func refuseUpload(c *command.Call) *command.Refusal {
	return c.Refuse("file_too_large", text.Int("megabytes", mostUploadBytes>>20))
}

// upload is what could be made of a record.
type upload struct {
	// games each replay without fault.
	games []savedrecord.Packed
	// first is the first of them, played out.
	first *game.Game
	// faults are why the others, or their ends, could not be read.
	faults []fault
	cut    bool
}

type fault struct {
	game  int
	cause error
}

func read(content []byte, rule game.Rule) *upload {
	var u upload
	number := 0
	for r, err := range record.Read(bytes.NewReader(content)) {
		number++
		if number > savedrecord.MostInFile {
			u.cut = true
			break
		}
		if err != nil {
			u.faults = append(u.faults, fault{number, err})
		} else {
			u.add(number, r, rule)
		}
	}
	return &u
}

// add keeps a game as far as it is legal. rule, if set, overrides the record's own.
func (u *upload) add(number int, r record.Record, rule game.Rule) {
	r.Settings.Rule = cmp.Or(rule, r.Settings.Rule, game.Classic)
	g, err := r.Replay(r.Settings.Rule)
	if err != nil {
		u.faults = append(u.faults, fault{number, err})
		if g == nil || len(g.Plays()) == 0 {
			return
		}
		r.Plays, r.Result, r.Reason = g.Plays(), game.NoResult, ""
	}
	packed, err := savedrecord.Pack(r)
	if err != nil {
		u.faults = append(u.faults, fault{number, err})
		return
	}
	u.games, u.first = append(u.games, packed), cmp.Or(u.first, g)
}

// notes says what was wrong with the record.
func (u *upload) notes(c *command.Call) (notes []chat.Text) {
	for _, f := range list.UpTo(u.faults, mostFaultsShown) {
		cause := f.cause.Error()
		if len(u.games)+len(u.faults) > 2 || f.game > 1 {
			cause = fmt.Sprintf("(%d) %s", f.game, cause)
		}
		notes = append(notes, c.Text("show.fault", text.Part("cause", text.QuoteUpTo(cause, faultLength))))
	}
	if more := len(u.faults) - mostFaultsShown; more > 0 {
		notes = append(notes, c.Text("show.more_faults", text.Count(more)))
	}
	return notes
}

func (u *upload) refuse(c *command.Call) error {
	return command.RefuseWith("unreadable_record", text.Lines(c.Text("refusal.unreadable_record"), text.Lines(u.notes(c)...)))
}

func (u *upload) show(c *command.Call) error {
	if len(u.games) == 0 {
		return u.refuse(c)
	}
	notes := u.notes(c)
	if u.cut {
		notes = append(notes, c.Text("show.cut", text.Count(savedrecord.MostInFile)))
	}
	saved, err := savedrecord.Load(c, savedrecord.Save(c, u.games))
	if err != nil {
		return err
	}
	return display(c, saved, lastPlay, command.Public, text.Lines(notes...))
}

const (
	lastPlay = math.MaxInt16
	leap     = 5
)

func step(c *command.Call, saved savedrecord.Saved) error {
	return display(c, saved, command.NumberArg[int](c, "to"), command.Replacing, nil)
}

// asAfter gives a game as it stood after some plays, or at its start or end.
func asAfter(whole *game.Game, plays int) (*game.Game, error) {
	return game.Replay(whole.Settings(), whole.Plays()[:min(max(plays, 0), len(whole.Plays()))])
}

// display answers with a saved record as it stood after some plays.
func display(c *command.Call, saved savedrecord.Saved, plays int, mode command.Mode, notes chat.Text) error {
	g, err := asAfter(saved.Game, plays)
	if err == nil {
		err = fairplay.CheckReplay(c.Env, c.Speaker, g)
	}
	if err != nil {
		return err
	}
	board := diagram.Of(g, fairplay.Check(c.Env, c.Speaker, fairplay.Question{Game: g, About: fairplay.Given}) == nil)
	board.Numbered = true
	c.Reply = diagram.Reply(c.Printer, mode, text.Paragraphs(caption(c.Printer, saved, g), notes), board,
		buttons(c.Scope, saved, g)...)
	return nil
}

func caption(p *text.Printer, saved savedrecord.Saved, g *game.Game) chat.Text {
	name := func(colour game.Colour) chat.Text {
		if known := map[game.Colour]string{game.Black: saved.Black, game.White: saved.White}[colour]; known != "" {
			return text.Quote(known)
		}
		return p.Text(text.ID("colour." + colour.String()))
	}
	heading := []chat.Text{p.Text(text.ID("game." + gametype.Of(g.Settings().Rule)))}
	if opening := g.Settings().Opening; opening != game.NoOpening {
		heading = append(heading, p.Text(text.ID("opening."+opening)))
	}
	if saved.Total > 1 {
		heading = append(heading, p.Text("show.number", text.Int("number", saved.Number), text.Int("total", saved.Total)))
	}
	lines := []chat.Text{text.Join(" · ", append([]chat.Text{text.Quote(saved.Title)}, heading...)...)}
	if saved.Black+saved.White != "" {
		lines = append(lines, p.Text("show.players", text.Part("black", name(game.Black)), text.Part("white", name(game.White))))
	}
	lines = append(lines, diagram.OpeningName(p, g),
		p.Sentences(p.Text("show.move", text.Int("move", len(g.Moves())), text.Int("moves", len(saved.Game.Moves()))),
			diagram.LastTurn(p, g.Plays(), func(seat game.Seat) chat.Text { return name(saved.Game.ColourOf(seat)) })),
		diagram.LastMove(p, g))
	switch {
	case g.Over():
		lines = append(lines, diagram.Result(p, g.Outcome(), name))
	case len(g.Plays()) == len(saved.Game.Plays()) && saved.Result != game.NoResult:
		lines = append(lines, p.Text(text.ID("show.claims_"+saved.Result)))
	}
	return text.Lines(lines...)
}

// buttons keeps every step in its place even where it leads nowhere, so that none moves under a thumb.
func buttons(s command.Scope, saved savedrecord.Saved, g *game.Game) [][]chat.Button {
	plays, total := len(g.Plays()), len(saved.Game.Plays())
	to := func(by string, id savedrecord.ID, plays int) chat.Button {
		return s.Button(text.ID("button.step_"+by), fmt.Sprintf("step %s to=%d by=%s", id.Reference(), plays, by))
	}
	var rows [][]chat.Button
	if total > 0 {
		rows = append(rows, []chat.Button{
			to("start", saved.ID, 0), to("back", saved.ID, plays-1), to("on", saved.ID, plays+1), to("leap", saved.ID, plays+leap),
			to("end", saved.ID, total),
		})
	}
	var games []chat.Button
	if saved.Number > 1 {
		games = append(games, to("previous", saved.ID-1, lastPlay))
	}
	if total > 0 {
		games = append(games, s.Button("button.review", fmt.Sprintf("moment %s", saved.ID.Reference())))
	}
	if !g.Over() && len(g.Moves()) > 0 {
		games = append(games, s.Button("button.solve", fmt.Sprintf("prove %s to=%d", saved.ID.Reference(), plays)))
	}
	if saved.Number < saved.Total {
		games = append(games, to("next", saved.ID+1, lastPlay))
	}
	return append(rows, command.Rows(games, 2)...)
}
