package bot

import (
	"context"
	"errors"
	"strings"
	"testing"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/text"
	"xobot/game/sharedtest"
)

// fillSeason gives the club 30 finished weeks of a Swiss of 64, as an older release would have left them. In each, p1 to p32
// have beaten p33 to p64.
func (r *reading) fillSeason() {
	r.fillSwiss()
	r.exec(`DELETE FROM entrants WHERE person_id > 164`)
	r.exec(`UPDATE tournaments SET state = 'finished', end_at = 1, options = '{"rounds":"1"}'`)
	r.exec(`WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 30)
		INSERT INTO tournaments (room_id, name, options, state, end_at, reminded, token, series)
		SELECT room_id, name, options, state, i, 0, token, 1 FROM tournaments, n`)
	r.exec(`UPDATE entrants SET seed = person_id - 100`)
	r.exec(`INSERT INTO entrants (tournament_id, person_id, seed, elo, presence, checked_in)
		SELECT tournaments.id, person_id, seed, elo, presence, 0 FROM tournaments, entrants WHERE tournaments.id > 1`)
	r.exec(`INSERT INTO matches (tournament_id, round, first, second, kind, first_points, second_points, done, short, long,
		walkover, games_over, playing) SELECT tournament_id, 1, seed, seed + 32, 'played', 2, 0, 1, 0, 0, 0, 1, 0
		FROM entrants WHERE seed <= 32`)
}

func TestALongSeasonHasPages(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.fillSeason()
	// Thirty-two winners share 39 points.
	r.steps("boss: /season create Year best=8 | /season add T1", "  = 30 of 30 played", "  = … T30",
		"p64: /season", "  = 1. p10 · 9.76 = 1.22+1.22+1.22+1.22+1.22+1.22+… (1.22 1.22 1.22 …)", "  not p11", "  = 33. p64 · 0",
		"p64: /season standings page=4", "  = 1. p32 · 9.76", "  = 33. p33 · 0", "  not p30",
		"p1: /season player <@p2>", "  = 1.22 · Cup (T8), shared place 1", "  = (1.22) · Cup (T9)", "  not T11")
	r.steps("p1: ["+text.In(text.Default).Label("button.page_after", text.Int("page", 2), text.Int("pages", 3))+"]",
		"  = 1. p2 · 9.76", "  = (T11)",
		"p1: /season events page=4", "  = (T30)", "  not (T24)",
		"boss: /season end", "  = 🥇 p12", "  not p13")
}

func TestASeasonsPodiumFollowsAChangeMadeWhileItIsWorkedOut(t *testing.T) {
	t.Parallel()
	r := &reading{}
	r.club = newClub(t, nil, feature.Feature{Intercepts: map[string]feature.Intercept{
		"season end": func(c *command.Call, next command.Handler) error {
			err := next(c)
			if deferred, ok := errors.AsType[*job.Deferred](err); ok {
				work := deferred.Work
				deferred.Work = func(ctx context.Context) {
					work(ctx)
					if err := r.bot.write(func(s command.Scope) { s.Tx.Exec(`UPDATE seasons SET scale = '[7]'`) }); err != nil {
						t.Error(err)
					}
				}
			}
			return err
		},
	}})
	r.steps("boss: /tournament create Cup rounds=1 game=classic", "ann, bob: [Join] | [Join]",
		"boss: /season create Spring | /season add T1 | /tournament start", "bob: /resign", "boss: /season end", "  = 🥇 ann · 7")
}

func TestALongSeasonCostsTheWriterLittle(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	var inHandler uint64
	meter := feature.Feature{Intercepts: map[string]feature.Intercept{}}
	for _, c := range allCommands() {
		if strings.Contains(c.Name, "season") {
			meter.Intercepts[c.Name] = func(c *command.Call, next command.Handler) (err error) {
				inHandler = allocationsOf(func() { err = next(c) })
				// What follows a job is the writer's work too.
				if deferred, ok := errors.AsType[*job.Deferred](err); ok {
					then := deferred.Then
					deferred.Then = func(c *command.Call) (err error) {
						inHandler += allocationsOf(func() { err = then(c) })
						return err
					}
				}
				return err
			}
		}
	}
	r := &reading{club: newClub(t, nil, meter)}
	r.fillSeason()
	r.say("p1", "/help")
	help := allocationsOf(func() { r.say("p1", "/help") })
	for _, line := range []string{
		"season create Year", "season add T1", "season set best=5", "season", "season standings", "season player <@p1>",
		"season events", "season export", "tournament season T1", "season remove T2 T3", "season end",
	} {
		r.steps("boss: /" + line)
		if t.Logf("%5.1f times /help: %s", float64(inHandler)/float64(help), line); inHandler > 10*help {
			t.Errorf("%q makes %d allocations in the writer, and /help %d in all", line, inHandler, help)
		}
	}
}
