package bot

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/ratings"
)

// cheat records games of max's with some people in turn, ten a day, of which he wins all but each seventh. They have no tables.
func (l *league) cheat(games, victims int) {
	who := l.who("", "max")
	people := make([]room.PersonID, victims)
	for i := range people {
		people[i] = l.who("", fmt.Sprint("p", i)).Person
	}
	for done := 0; done < games; l.advance(oneDay) {
		l.write(func(s command.Scope) {
			for end := min(games, done+10); done < end; done++ {
				l.tables++
				ladder.RecordGame(s.Env, ladder.Result{
					Room: who.Room, Table: 1_000_000 + l.tables, GameType: "classic", At: s.Now,
					Person: who.Person, Opponent: people[done%victims], Score: ratings.Score(min(2, done%7*2)),
				})
			}
		})
	}
}

func (l *league) begin(ruling string) {
	l.say("boss", ruling)
	l.say("boss", "/mod confirm")
}

func (l *league) carryOut(ruling string) {
	l.begin(ruling)
	l.finishPurges()
}

func TestTheLimitsOfAMonthMakeWayAndSpareTournaments(t *testing.T) {
	l := newLeague(t)
	for range 5 {
		l.play("", "bob", "cat", ratings.Draw, true)
	}
	var games []*recorded
	for range 12 {
		games = append(games, l.win("ann", "bob"))
		l.advance(oneDay)
	}
	l.play("", "ann", "bob", ratings.Win, true)
	l.shows("ann", "/top points", "ann · 11 · 11 games")
	l.revise(games[0], nil)
	l.revise(games[1], nil)
	l.shows("ann", "/top points", "ann · 11 · 11 games")
	l.revise(games[2], nil)
	l.shows("ann", "/top points", "ann · 10 · 10 games")
	l.revise(games[0], new(ratings.Loss))
	l.revise(games[1], new(ratings.Loss))
	l.shows("ann", "/top points", "ann · 9 · 11 games")
}

func TestASixthWinOverANewcomerCountsOnlyForTheLoser(t *testing.T) {
	l := newLeague(t)
	first := l.win("ann", "p0")
	for i := range 5 {
		l.win("ann", fmt.Sprint("p", i+1))
	}
	l.shows("ann", "/top points", "ann · 5 · 5 games", "p5 · 0 · 1 game")
	l.revise(first, new(ratings.Draw))
	l.shows("ann", "/top points", "ann · 5½ · 6 games")
}

func TestGamesFromBeforeTheLimitsOfAMonthStayCounted(t *testing.T) {
	l := newLeague(t)
	var g *recorded
	for i := range 12 {
		g = l.win("ann", fmt.Sprint("p", i))
		// This is how the migration leaves them.
		l.exec(`UPDATE results SET month_limits = 0, newcomer = 0`)
	}
	l.exec(`UPDATE results SET newcomer = 1`)
	l.win("ann", "bob")
	l.shows("ann", "/top points", "ann · 12 · 12 games")
	l.advance(31 * oneDay)
	l.revise(g, nil)
	l.revise(g, new(ratings.Win))
	l.carryOut("/mod purge <@ann>")
	l.carryOut("/mod unpurge <@ann>")
	l.shows("ann", "/top points last", "ann · 12 · 12 games")
}

func TestAPurgedGameMakesWayForNoOther(t *testing.T) {
	l := newLeague(t)
	for range 10 {
		l.win("max", "ann")
		l.advance(oneDay)
	}
	l.win("max", "ann")
	l.win("ann", "bob")
	l.carryOut("/mod purge <@max> to=2027-01-19")
	l.win("max", "ann")
	l.shows("ann", "/top points", "ann · 1 · 1 game")
	if counted := query[int](l.club, `SELECT count(*) FROM results WHERE counted`); counted != 2 {
		t.Errorf("%d results count, besides those of ann against bob", counted-2)
	}
}

func TestAPreviewIsNotGivenOfSomeoneWhoIsForgottenMeanwhile(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil, feature.Feature{Intercepts: map[string]feature.Intercept{
		"mod purge": func(c *command.Call, next command.Handler) error {
			cheat, _ := c.Anyone("person")
			err := next(c)
			if deferred, is := errors.AsType[*job.Deferred](err); is {
				then := deferred.Then
				deferred.Then = func(c *command.Call) error {
					ladder.Forget(c.Env, cheat)
					return then(c)
				}
			}
			return err
		},
	}})}
	r.steps("max: /play <@ann> first", "ann: /join", "max, ann: h8 | /resign", "boss: /mod purge <@max>", "  ! player_gone")
}

func TestAPurgeCostsItsVictimsNoDecay(t *testing.T) {
	l := newLeague(t)
	l.win("ann", "bob")
	l.advance(180 * oneDay)
	for range 10 {
		l.win("max", "ann")
	}
	l.carryOut("/mod purge <@max>")
	l.advance(31 * oneDay)
	l.shows("ann", "/top", "ann · 1216")
}

// A stop leaves what a kill does: the last commit, and none of the jobs.
func TestAPurgeAndItsReversalFinishAfterStops(t *testing.T) {
	const games = 1000
	l := newLeague(t)
	l.cheat(games, 40)
	l.say("boss", "/help")
	before := l.everything()
	interrupt := func(ruling, summary string) {
		var stages []string
		heard := l.hear(func() {
			l.begin(ruling)
			for _, after := range []time.Duration{0, 80, 800, 6000, 6000, 6000} {
				l.advance(after * time.Millisecond)
				stages = append(stages, query[string](l.club, `SELECT stage FROM purges`))
				l.restart(0)
			}
			l.finishPurges()
		})
		if slices.Contains(stages, "in force") || slices.Contains(stages, "") {
			t.Errorf("%s was stopped only in the stages %q", ruling, stages)
		}
		if n := strings.Count(heard, "\n⚖"); n != 2 || strings.Contains(heard, "have changed") {
			t.Errorf("want an announcement and a summary, got:\n%s", heard)
		}
		l.expect(heard, summary, "857 of 1000", "more")
	}
	interrupt("/mod purge <@max>", "is done")
	if wrong := query[int](l.club, `SELECT count(*) FROM members m WHERE name != 'max' AND elo != 1200 +
		(SELECT coalesce(sum(change), 0) FROM ledger WHERE person_id = m.person_id AND reason = 'game' AND change > 0)`); wrong > 0 {
		t.Errorf("%d victims do not have just what they won", wrong)
	}
	interrupt("/mod unpurge <@max>", "is reversed")
	l.expectEverything(before)
}

func TestASummaryThatAStopHasLostIsSentLater(t *testing.T) {
	l := newLeague(t)
	l.win("max", "ann")
	l.carryOut("/mod purge <@max>")
	// This is what is stored while the summary is being worked out.
	l.exec(`UPDATE purges SET stage = 'applying'`)
	l.exec(fmt.Sprintf(`INSERT INTO deadlines (kind, subject, due, network) VALUES ('purge', 1, %d, '')`,
		l.bot.Now().UnixMilli()+30_000))
	l.expect(l.hear(func() { l.restart(0); l.finishPurges() }), "The purge of max is done", "ann: +16 Elo")
}

// Each change comes at several points of a purge. After the reversal all must be as in a club that has had only the change.
func TestMergesAndForgettingInMidPurgeAreSound(t *testing.T) {
	merge := func(from, into string) func(*league) {
		return func(l *league) {
			gone, kept := l.who("", from).Person, l.who("", into).Person
			l.write(func(s command.Scope) { ladder.MergePeople(s.Env, gone, kept) })
		}
	}
	for name, change := range map[string]func(*league){
		"a victim is forgotten": func(l *league) { l.say("p1", "/forget"); l.say("p1", "/forget confirm") },
		"the cheat links":       merge("fresh", "max"),
		"two victims link":      merge("p1", "p0"),
		"the rooms link": func(l *league) {
			from, into := l.who("far", "max").Room, l.who("", "max").Room
			l.write(func(s command.Scope) { feature.RoomsMerged.Fire(s.Env, feature.RoomMerge{From: from, Into: into}) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := func(after time.Duration, purged bool) *league {
				l := &league{club: newClub(t, nil)}
				l.cheat(50, 3)
				// These keep p0's the rating with more games, however many of the others are void.
				for range 20 {
					l.play("", "p0", "p2", ratings.Draw, true)
				}
				l.play("far", "max", "dan", ratings.Win, false)
				l.say("boss", "/help")
				l.who("", "fresh")
				if purged {
					l.begin("/mod purge <@max>")
				}
				l.advance(after)
				change(l)
				if purged {
					l.finishPurges()
					if void := query[int](l.club, `SELECT count(DISTINCT table_id) FROM results WHERE purged`); void != 42 {
						t.Errorf("%d games are void", void)
					}
					l.carryOut("/mod unpurge <@max>")
				}
				return l
			}
			want := run(0, false).everything()
			for _, after := range []time.Duration{0, 400 * time.Millisecond, time.Minute} {
				run(after, true).expectEverything(want)
			}
		})
	}
}
