package bot

import (
	"errors"
	"strings"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/table"
	"xobot/game"
)

// FuzzPageLine gives a line from the page of a player, a spectator or a stranger, and then undoes it.
func FuzzPageLine(f *testing.F) {
	r := &reading{club: newClub(f, withLiveBoard)}
	r.steps("ann: /play <@bob> first friendly", "bob: /join", "ann, bob: h8 | a1", "ann: /puzzle", "bob: /play", "bob: /draw #1")
	var signIns []signin.ID
	for _, who := range []string{"ann", "cat", "fay in far"} {
		r.signIn(who)
		signIns = append(signIns, query[signin.ID](r.club, `SELECT max(id) FROM sign_ins`))
	}
	for i, named := range r.bot.services.Commands {
		f.Add(named.Name+" #1", "", uint8(0), 0, uint8(i))
		for _, param := range named.Params {
			if named.OnPage {
				f.Add(named.Name+" #1 "+param.Name+"=-1", "", uint8(0), -1, uint8(0))
			}
		}
	}
	for _, rest := range worstTexts() {
		f.Add("say #1 ", rest[:min(len(rest), 8)], uint8(255), 0, uint8(0))
	}
	f.Add("put #1 i8", "", uint8(0), 0, uint8(1))
	// A fuzz target may not call the methods of f, so the club reports to the test of the input.
	f.Cleanup(func() { r.t = f })
	f.Fuzz(func(t *testing.T, start, piece string, repeats uint8, revision int, who uint8) {
		r.t = t
		press := command.Press{Line: start + strings.Repeat(piece, int(repeats)), Stamp: revision}
		limitTime(t, time.Second, func() {
			r.must(r.bot.look(t.Context(), func(s command.Scope) {
				read, refusal := s.Bot.Commands.ReadFromPage(s.Printer, press, command.OpenGate)
				if (read == nil) == (refusal == nil) || read != nil && !read.Command.OnPage {
					t.Errorf("it is read as %+v, and refused as %+v", read, refusal)
				}
				if read == nil {
					return
				}
				speaker, before := signin.Resolve(s.Env, signIns[int(who)%len(signIns)], 1).Speaker, table.State(s.Env, 1)
				call := &command.Call{Scope: s, Speaker: speaker, Request: *read, Answering: chat.FullAnswer}
				call.Page = &command.Page{Place: analysing(game.Renju, piece), Upload: []byte(piece), WhileShown: t.Context()}
				err := call.Run(read.Command.Run)
				if _, deferred := errors.AsType[*job.Deferred](err); err != nil && !deferred {
					t.Error(err)
				}
				if after := table.State(s.Env, 1); !before.Seats(speaker.Person) && after.Revision() != before.Revision() {
					t.Errorf("%s has changed other people's game", speaker.Name)
				}
			}))
		})
	})
}
