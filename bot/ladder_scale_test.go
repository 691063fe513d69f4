package bot

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/store"
	"xobot/game/sharedtest"
	"xobot/ratings"
)

// modelPlayer follows the published rules from a list of dates, and shares no code with the ladder.
type modelPlayer struct {
	elo    int
	played []time.Time
}

func (p *modelPlayer) meetTurn(at time.Time) (decayed bool) {
	since := at.AddDate(0, -6, 0)
	recent := slices.DeleteFunc(slices.Clone(p.played), since.After)
	if len(p.played) == 0 || p.played[0].After(since) || len(recent) >= 10 || p.elo < 1200 {
		return false
	}
	p.elo -= int(math.Round(float64(p.elo) / 20))
	return true
}

// The room has all of its 200 people only if XOBOT_TEST_LONG is set.
func TestThirtyMonthsOfABusyRoom(t *testing.T) {
	t.Parallel()
	const months, outageFrom = 30, 13
	people, gamesAMonth := 30, 4
	switch {
	case os.Getenv("XOBOT_TEST_LONG") != "" && !sharedtest.UnderRace():
		people, gamesAMonth = 200, 25
	case testing.Short() || sharedtest.UnderRace():
		people, gamesAMonth = 12, 2
	}
	l := &league{club: newClub(t, nil)}
	l.setZone("", "Europe/Prague")
	prague, err := time.LoadLocation("Europe/Prague")
	l.must(err)
	turnAt := func(n int) time.Time { return time.Date(2027, time.Month(2+n), 1, 4, 0, 0, 0, prague) }

	random := rand.New(rand.NewPCG(4, 4))
	model := make([]modelPlayer, people)
	for i := range model {
		model[i].elo = 1200
	}
	turns, decays, games := 0, 0, 0
	passTo := func(moment time.Time, stopped bool) {
		if stopped {
			l.restart(moment.Sub(l.bot.Now()))
		} else {
			l.advance(moment.Sub(l.bot.Now()))
		}
		for ; !turnAt(turns).After(moment); turns++ {
			for i := range model {
				if model[i].meetTurn(turnAt(turns)) {
					decays++
				}
			}
		}
	}
	play := func() {
		// Everyone plays in turn, against one of a few regulars, so some ratings decay and some do not.
		winner := games % people
		loser := (winner + 1) % people
		if regular := int(random.ExpFloat64()*float64(people)/20) % people; regular != winner {
			loser = regular
		}
		if games++; random.IntN(2) == 0 {
			winner, loser = loser, winner
		}
		l.say(fmt.Sprint("p", winner), fmt.Sprintf("/play <@p%d>", loser))
		l.say(fmt.Sprint("p", loser), "/join")
		l.say(fmt.Sprint("p", loser), "/resign")
		w, o := &model[winner], &model[loser]
		by := int(math.Round(32 - 32/(1+math.Pow(10, float64(o.elo-w.elo)/400))))
		w.elo, w.played = w.elo+by, append(w.played, l.bot.Now())
		o.elo, o.played = o.elo-by, append(o.played, l.bot.Now())
	}
	var wantHeard []string
	for month := range months {
		if month == outageFrom || month == outageFrom+1 {
			continue
		}
		wantHeard = append(wantHeard, testStart.AddDate(0, month, 0).Format("January 2006"))
		from := turnAt(month - 1)
		if month == 0 {
			from = testStart
		}
		slot := turnAt(month).Sub(from) / time.Duration(gamesAMonth)
		for i := range gamesAMonth {
			moment := from.Add(slot*time.Duration(i) + time.Duration(random.Int64N(int64(slot)))).Truncate(time.Second)
			passTo(moment, random.IntN(20) == 0 || i == 0 && (month == outageFrom+2 || random.IntN(3) == 0))
			play()
		}
	}
	passTo(turnAt(months-1), false)

	var heard []string
	for _, p := range l.stages["guild"].since(0) {
		if month, _, found := strings.Cut(p.Text.String(), " is over\n"); found {
			heard = append(heard, month)
		}
	}
	if !slices.Equal(heard, wantHeard) {
		t.Errorf("announced %v, want %v", heard, wantHeard)
	}
	l.write(func(s command.Scope) {
		ends := store.Column[time.Time](s.Tx, `SELECT ends_at FROM months ORDER BY month`)
		for n, at := range ends {
			if !at.Equal(turnAt(n)) || len(ends) != months+1 {
				t.Errorf("turn %d of %d is at %v, want %v", n, len(ends), at, turnAt(n))
			}
		}
		for i, p := range model {
			var elo, ledger int
			s.Tx.First(`SELECT elo, 1200 + sum(change) FROM members JOIN ledger USING (room_id, person_id) WHERE name = ?`,
				fmt.Sprint("p", i)).Scan(&elo, &ledger)
			if elo != p.elo || ledger != p.elo {
				t.Errorf("p%d has %d, and %d by the ledger; want %d", i, elo, ledger, p.elo)
			}
		}
	})
	if rows := query[int](l.club, `SELECT count(*) FROM ledger WHERE reason = 'decay'`); rows != decays || decays == 0 {
		t.Errorf("%d rows of decay, want %d", rows, decays)
	}
	t.Logf("%d games, %d turns, %d decays", games, turns, decays)
}

// TestNoQueryWalksTheGames explains every statement that the bot has prepared after using all of the ladder.
// A table that grows with the games must be entered by a game or a person: the room alone is not enough.
func TestNoQueryWalksTheGames(t *testing.T) {
	l := newLeague(t)
	l.say("ann", "/play <@bob>")
	l.say("bob", "/join")
	l.say("bob", "/resign")
	l.tables = 100
	l.win("ann", "xobot")
	l.advance(210 * oneDay)
	l.revise(l.win("cat", "bob"), nil)
	for _, said := range []string{"/top", "/top points", "/top xobot jan", "/top elo last", "/profile", "/profile bob"} {
		l.say("ann", said)
	}
	ann, bob, cat := l.who("", "ann"), l.who("", "bob"), l.who("far", "cat")
	l.write(func(s command.Scope) {
		ladder.MergeRooms(s.Env, cat.Room, ann.Room)
		ladder.MergePeople(s.Env, bob.Person, ann.Person)
		ladder.Forget(s.Env, cat.Person)
	})
	const growing = `(?:tables|players|actions|ledger|results)`
	byGameOrPerson := regexp.MustCompile(
		`^SEARCH .*\b(?:rowid|id|table_id|person_id)=\?|INDEX (?:tables_in_progress|players_active)\b`)
	steps := 0
	l.write(func(s command.Scope) {
		for _, key := range reflect.ValueOf(l.bot.loop.DB).Elem().FieldByName("statements").MapKeys() {
			// The plan of a plain insert lists scans for orphaned rows, which SQLite skips unless a foreign key is broken.
			if strings.HasPrefix(key.String(), "INSERT") && !strings.Contains(key.String(), "SELECT") {
				continue
			}
			names := []string{growing}
			for _, alias := range regexp.MustCompile(`\b`+growing+` (?:AS )?([a-z]\w*)`).FindAllStringSubmatch(key.String(), -1) {
				names = append(names, alias[1])
			}
			reads := regexp.MustCompile(`^(?:SCAN|SEARCH) (?:` + strings.Join(names, "|") + `)\b`)
			for row := range s.Tx.Rows(`EXPLAIN QUERY PLAN `+key.String(), make([]any, 64)...) {
				var unused int
				var step string
				if row.Scan(&unused, &unused, &unused, &step); !reads.MatchString(step) {
					continue
				}
				if steps++; !byGameOrPerson.MatchString(step) {
					t.Errorf("%s\nin %s", step, key)
				}
			}
		}
	})
	if steps < 20 {
		t.Errorf("only %d steps read such a table, so the patterns have gone stale", steps)
	}
}

// fillRoom gives a room 200 people and 24 months of games between them, with all that they leave behind.
func fillRoom(s command.Scope, games int) {
	const people, months, firstPerson = 200, 24, 3
	in := store.Value[int](s.Tx, `SELECT room_id FROM communities`)
	running := ratings.MonthAt(s.Now)
	for m := running - months; m <= running; m++ {
		s.Tx.Exec(`INSERT INTO months VALUES (?, ?, ?)`, in, m, m.End(time.UTC))
	}
	const upTo = `WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1) `
	s.Tx.Exec(upTo+`INSERT OR IGNORE INTO people (id) SELECT ?2 + i FROM n`, people, firstPerson)
	s.Tx.Exec(`INSERT OR IGNORE INTO members (room_id, person_id, name) SELECT ?, id, 'p' || id FROM people WHERE id >= ?`,
		in, firstPerson)
	from := (running - months - 1).End(time.UTC)
	s.Tx.Exec(upTo+`INSERT INTO tables
		(id, room_id, state, since, game, rule, opening, refuse_fouls, clock, clock_chosen, rated, host_turn)
		SELECT i + 1, ?2, 'closed', ?3 + i * ?4, 'classic', 'standard', 'none', 0, '10+10', 0, 1, 'first' FROM n`,
		games, in, from, s.Now.Sub(from)/time.Duration(games))
	s.Tx.Exec(`INSERT INTO players (table_id, role, person_id, active, elo, elo_change, pick, warned)
		SELECT id, role, ?1 + (id + role * (1 + id / ?2 % (?2 - 1))) % ?2, 0, 1200, (1 - 2 * role) * (id * 7919 % 3 - 1) * 16, '', 0
		FROM tables CROSS JOIN (SELECT 0 AS role UNION SELECT 1)`, firstPerson, people)
	for _, statement := range []string{
		`INSERT INTO results (table_id, side, room_id, person_id, opponent_id, game, at, month, day, score, gain)
			SELECT id, p.role, room_id, p.person_id, o.person_id, game, since,
			strftime('%Y', since / 1000 - 14400, 'unixepoch') * 12 + strftime('%m', since / 1000 - 14400, 'unixepoch') - 1,
			strftime('%Y%m%d', since / 1000, 'unixepoch'), 1 + sign(p.elo_change), p.elo_change
			FROM tables JOIN players p ON p.table_id = id JOIN players o ON o.table_id = id AND o.role != p.role`,
		`INSERT INTO ledger (room_id, person_id, change, reason, table_id, at)
			SELECT room_id, person_id, gain, 'game', table_id, at FROM results`,
		`INSERT INTO rivals
			SELECT room_id, person_id, opponent_id, sum(score = 2), sum(score = 1), sum(score = 0) FROM results GROUP BY 1, 2, 3`,
		`INSERT INTO totals SELECT room_id, person_id, 'classic', sum(wins), sum(draws), sum(losses) FROM rivals GROUP BY 1, 2`,
		`UPDATE members SET (elo, rated_games) =
			(SELECT 1200 + 16 * (wins - losses), wins + draws + losses FROM totals t WHERE t.person_id = members.person_id)`,
		`INSERT INTO scores SELECT room_id, person_id, month, 'points', sum(score), count(*), max(id) FROM results GROUP BY 1, 2, 3`,
		`INSERT INTO scores SELECT room_id, person_id, month, 'elo', elo, rated_games, 0 FROM members JOIN months USING (room_id)
			WHERE month < (SELECT max(month) FROM months)`,
		`INSERT INTO badges SELECT * FROM (SELECT room_id, person_id, month, ranking,
			row_number() OVER (PARTITION BY month ORDER BY score DESC, seniority) AS place
			FROM scores WHERE ranking = 'points') WHERE place <= 3`,
	} {
		s.Tx.Exec(statement)
	}
}

// filledBot gives a function that sends a bot with so many games a message, and waits for the answer.
func filledBot(b *testing.B, games int) func(said string) {
	b.Helper()
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	bot, err := Open(b.Context(), Config{Database: filepath.Join(b.TempDir(), "club.db"), Start: testStart, Seed: 1})
	must(err)
	guild := &stage{network: "guild", started: make(chan struct{}, 1), abilities: chat.Abilities{Pictures: chat.PlainDrawing}}
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- bot.Run(ctx, guild) }()
	b.Cleanup(func() {
		cancel()
		must(<-stopped)
		must(bot.Close())
	})
	<-guild.started
	ask := func(said string) {
		outcome := <-guild.inbox.Submit(chat.Event{
			Chat: chat.Chat{ID: "main", Community: "guild"}, From: userNamed("ann"),
			Text: chat.Text{{Value: said}}, Answering: chat.FullAnswer,
		})
		if must(outcome.Err); outcome.Answer == nil || outcome.Answer.Code != "" {
			b.Fatalf("%s: %+v", said, outcome.Answer)
		}
	}
	ask("/top")
	must(bot.write(func(s command.Scope) { fillRoom(s, games) }))
	return ask
}

// BenchmarkLadderAtScale asks two bots in turn, so that a busy machine slows both alike.
func BenchmarkLadderAtScale(b *testing.B) {
	bots := [2]func(string){filledBot(b, 100_000), filledBot(b, 1_000_000)}
	for _, said := range []string{"top", "top points", "top elo last", "profile", "profile p100"} {
		b.Run(said, func(b *testing.B) {
			var spent [2]time.Duration
			for b.Loop() {
				for _, i := range []int{0, 1, 1, 0} {
					start := time.Now()
					bots[i]("/" + said)
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(spent[0].Microseconds())/float64(2*b.N), "µs/100k")
			b.ReportMetric(float64(spent[1].Microseconds())/float64(2*b.N), "µs/1M")
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
		})
	}
}
