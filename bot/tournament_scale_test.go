package bot

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/quota"
	"xobot/game/sharedtest"
)

// Work is counted here in allocations, of which each statement and each row makes several. The count is the whole process's,
// so these tests are not parallel.
func allocationsOf(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

// fillSwiss gives the club 5,000 people, and an open Swiss that p1 to p511 have entered.
func (r *reading) fillSwiss() {
	r.steps("boss: /tournament create Cup rounds=20 game=classic")
	const upTo = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) `
	r.exec(upTo + `INSERT INTO people (id) SELECT 100 + i FROM n`)
	r.exec(`INSERT INTO accounts (network, key, person_id, handle) SELECT 'guild', 'p' || (id - 100), id, 'p' || (id - 100)
		FROM people WHERE id > 100`)
	r.exec(`INSERT INTO members (room_id, person_id, name) SELECT room_id, people.id, 'p' || (people.id - 100)
		FROM people, tournaments WHERE people.id > 100`)
	r.exec(`INSERT INTO entrants (tournament_id, person_id, chat_id, seed, elo, presence, checked_in)
		SELECT 1, id, (SELECT min(id) FROM chats), 0, 1200, 'present', 0 FROM people WHERE id BETWEEN 101 AND 611`)
}

// ageSwiss makes the round being played the seventh, after 1,536 finished pairings.
func (r *reading) ageSwiss() {
	r.exec(`UPDATE matches SET round = 7`)
	r.exec(`INSERT INTO matches (tournament_id, round, first, second, kind, first_points, second_points, done, short, long,
		walkover, games_over, playing) SELECT 1, value, seed, 257 + (seed + value) % 256, 'played', 2, 0, 1, 0, 0, 0, 1, 0
		FROM json_each('[1, 2, 3, 4, 5, 6]'), entrants WHERE seed <= 256`)
}

func TestABigSwissCostsTheWriterLittle(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	var inHandler uint64
	meter := feature.Feature{Intercepts: map[string]feature.Intercept{}}
	for _, c := range allCommands() {
		if strings.HasPrefix(c.Name, "tournament") || strings.HasPrefix(c.Name, "director") || c.Name == "lobby" ||
			c.Name == "mod confirm" {
			meter.Intercepts[c.Name] = func(c *command.Call, next command.Handler) (err error) {
				inHandler = allocationsOf(func() { err = next(c) })
				return err
			}
		}
	}
	r := &reading{club: newClub(t, nil, meter)}
	r.fillSwiss()
	r.say("p1", "/help")
	help := allocationsOf(func() { r.say("p1", "/help") })
	try := func(steps ...string) {
		for _, step := range steps {
			r.steps(step)
			if t.Logf("%5.1f times /help: %s", float64(inHandler)/float64(help), step); inHandler > 10*help {
				t.Errorf("%q makes %d allocations in the writer, and /help %d in all", step, inHandler, help)
			}
		}
	}
	try("boss: /director add <@p512>", "p512: /tournament join",
		"boss: /tournament set start=in 5m checkin=10m", "p1: /tournament checkin",
		"boss: /director swap <@p100> <@p101>", "boss: /mod confirm",
		"boss: /tournament set checkin=off", "boss: /tournament start")
	if games := query[int](r.club, `SELECT count(*) FROM tables WHERE state = 'live'`); games != 256 {
		t.Fatalf("%d games have begun", games)
	}

	// The first of each pair of results warms the statements up.
	result := func(first int) uint64 {
		r.say(fmt.Sprint("p", first), "/resign")
		return allocationsOf(func() { r.say(fmt.Sprint("p", first+1), "/resign") })
	}
	result(1)
	early := result(3)
	r.ageSwiss()
	if late := result(5); late > early+early/10 {
		t.Errorf("a result makes %d allocations at 256 games, and %d at 1,792", early, late)
	}
	for _, ruling := range []string{"tournament result winner=<@p20>", "tournament result <@p1> round=2 replay",
		"tournament result <@p1> draw", "director swap <@p30> <@p31>", "director bye <@p40> 7", "director bye <@p41>",
		"director points <@p42> +1 why"} {
		try("boss: /"+ruling, "boss: /mod confirm")
	}
	try("p9: /tournament", "p9: /lobby", "p9: /tournament standings", "p9: /tournament pairings", "p9: /tournament tiebreaks",
		"p9: /tournament season T1", "p9: /tournament export", "p9: /tournament leave", "p9: /tournament join",
		"boss: /tournament pause", "boss: /tournament resume", "boss: /tournament remove <@p10>", "boss: /tournament cancel")
}

func TestARepeatedStartIsReadOnce(t *testing.T) {
	r := &reading{club: newClub(t, nil)}
	r.say("boss", "/tournament create Cup start=19:00")
	cost := func(option string) uint64 {
		return allocationsOf(func() { r.say("boss", "/tournament set"+strings.Repeat(" "+option, 70)) })
	}
	// The first reading in a process compiles the other languages' patterns.
	cost("start=19:00")
	if starts, plain := cost("start=19:00"), cost("rounds=3"); starts > 2*plain {
		t.Errorf("the starts make %d allocations, and as many other options %d", starts, plain)
	}
}

func TestAnExportIsMadeOffTheWriterAndPaidFor(t *testing.T) {
	t.Parallel()
	deferred := false
	r := &reading{club: newClub(t, nil, feature.Feature{Intercepts: map[string]feature.Intercept{
		"tournament export": func(c *command.Call, next command.Handler) error {
			err := next(c)
			_, deferred = errors.AsType[*job.Deferred](err)
			return err
		},
	}})}
	r.stages["guild"].mu.Lock()
	r.stages["guild"].abilities.Unmetered = false
	r.stages["guild"].mu.Unlock()
	r.steps("ann: /help", "boss: /tournament create Cup game=classic", "ann, bob: [Join] | [Join]", "boss: /tournament start",
		"ann, bob: h8 | /resign", "ann: /tournament export", "  file xobot-T1.sgf PB[ann]")
	if !deferred {
		t.Error("it was made in the writer")
	}
	r.spend(quota.Study, quota.Payer{Person: firstPerson}, quota.Study.Person)
	r.steps("ann: /tournament export", "  ! study_budget", "bob: /tournament export", "  file xobot-T1.sgf PB[ann]")
}
