package bot

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/ratings"
)

// notedGame is a rated game as a test remembers it, apart from the bot. The arrays are by side.
type notedGame struct {
	table    int64
	players  [2]string
	elo      [2]int
	newcomer [2]bool
	at       time.Time
	// score is that of side 0.
	score ratings.Score
	void  bool
	// event is its tournament's number, or 0.
	event int
}

type notedPurge struct {
	id           ladder.PurgeID
	name         string
	since, until time.Time
	all          bool
}

// scorebook plays by commands, and recounts from its own notes.
type scorebook struct {
	*club
	rand   *rand.Rand
	people []string
	games  []*notedGame
	purges []notedPurge
	events int
	// met counts what the run has come across, so that a seed cannot pass by leaving it out.
	met map[string]int
}

// pick favours the first few people, so that some pairs reach their limits while others stay newcomers.
func (b *scorebook) pick() string {
	return b.people[min(b.rand.IntN(len(b.people)), b.rand.IntN(len(b.people)), b.rand.IntN(9))]
}

// finish ends a player's game by either side's resignation, and notes it.
func (b *scorebook) finish(name string, event int) {
	state := b.latest("guild", name)
	g := &notedGame{table: int64(state.ID), players: [2]string{state.Black, state.White}, at: b.bot.Now(), event: event}
	for side, player := range g.players {
		g.elo[side] = query[int](b.club, `SELECT elo FROM members WHERE name = ?`, player)
		g.newcomer[side] = query[bool](b.club, `SELECT rated_games < 5 FROM members WHERE name = ?`, player)
	}
	b.say(g.players[0], "h8")
	b.say(g.players[1], "a1")
	loser := min(1, b.rand.IntN(4))
	b.say(g.players[loser], "/resign")
	g.score, b.games = ratings.Score(2*loser), append(b.games, g)
}

func (b *scorebook) play(host, guest string) {
	if host != guest {
		b.say(host, "/play <@"+guest+"> first classic")
		b.say(guest, "/join")
		b.finish(host, 0)
	}
}

func (b *scorebook) holdTournament() {
	b.events++
	b.say("boss", "/tournament create Cup format=swiss rounds=1 game=classic")
	players := list.Map(b.rand.Perm(5)[:4], func(i int) string { return b.people[i] })
	for _, name := range players {
		b.say(name, "/tournament join")
	}
	b.say("boss", "/tournament start")
	for _, name := range players {
		if b.latest("guild", name).ToAct != "" {
			b.finish(name, b.events)
		}
	}
}

// confirms previews a ruling and, unless that is refused, makes it.
func (b *scorebook) confirms(ruling string) bool {
	before := len(b.stages["guild"].since(0))
	if b.say("boss", ruling); slices.ContainsFunc(b.stages["guild"].since(before), func(p post) bool { return p.Code != "" }) {
		return false
	}
	b.say("boss", "/mod confirm")
	return true
}

func (b *scorebook) rule() {
	g, score := b.games[b.rand.IntN(len(b.games))], ratings.Score(b.rand.IntN(3))
	switch {
	case b.rand.IntN(3) == 0:
		g.void = b.confirms(fmt.Sprint("/mod void #", g.table)) || g.void
	case b.confirms(fmt.Sprintf("/mod result #%d %s", g.table, []string{"white", "draw", "black"}[score])):
		g.score, g.void = score, false
		b.met["correction"]++
	}
}

func (b *scorebook) purge() (made bool) {
	p := notedPurge{name: b.pick(), until: b.bot.Now(), all: b.rand.IntN(4) == 0}
	ruling := "/mod purge <@" + p.name + ">"
	if days := b.rand.IntN(40); days%2 == 1 {
		ruling, p.since = fmt.Sprintf("%s %dd", ruling, days), p.until.AddDate(0, 0, -days)
	}
	if p.all {
		ruling += " games=all"
	}
	if made = b.confirms(ruling); made {
		p.id = query[ladder.PurgeID](b.club, `SELECT max(id) FROM purges`)
		b.purges = append(b.purges, p)
		b.advance(time.Millisecond)
	}
	return made
}

func (b *scorebook) reverse(i int) {
	if b.confirms(fmt.Sprintf("/mod unpurge <@%s> number=%d", b.purges[i].name, b.purges[i].id)) {
		b.purges = slices.Delete(b.purges, i, i+1)
		b.met["reversal"]++
	}
}

// finishPurges lets every purge and reversal run to its end.
func (c *club) finishPurges() {
	for range 600 {
		if !query[bool](c, `SELECT 1 FROM purges WHERE stage != 'in force'`) {
			return
		}
		c.advance(time.Second)
	}
	c.t.Fatal("a purge does not end")
}

// standing gives a game's scores and gains by side under the purges, and which sides they are about.
func (b *scorebook) standing(g *notedGame) (scores, gains [2]int, cheats [2]bool, void bool) {
	gain := ratings.EloChange(g.elo[0], g.elo[1], g.score)
	scores, gains, void = [2]int{int(g.score), 2 - int(g.score)}, [2]int{gain, -gain}, g.void
	for _, p := range b.purges {
		if side := slices.Index(g.players[:], p.name); side >= 0 && !g.at.Before(p.since) && !g.at.After(p.until) {
			cheats[side], void = true, void || p.all || scores[side] == 2
			if gains[side] > 0 {
				gains = [2]int{}
			}
		}
	}
	return scores, gains, cheats, void
}

// recounted is a line of a ranking. Whoever rose to their score last is behind, and whoever fell to it last is ahead.
type recounted struct{ score, games, order int }

func (b *scorebook) check() {
	b.t.Helper()
	b.finishPurges()
	elo, tallies, seen := map[string]int{}, map[string][3]int{}, map[string]int{}
	lists := map[ladder.List]map[string]recounted{}
	in := query[room.ID](b.club, `SELECT room_id FROM months`)
	add := func(g *notedGame, r ladder.Ranking, name string, score, step int) {
		l := ladder.List{Room: in, Month: ratings.MonthAt(g.at), Ranking: r}
		if lists[l] == nil {
			lists[l] = map[string]recounted{}
		}
		line := lists[l][name]
		if score != 0 || line.games == 0 {
			line.order = step * cmp.Or(cmp.Compare(score, 0), 1)
		}
		lists[l][name] = recounted{line.score + score, line.games + 1, line.order}
	}
	exceeds := func(limit string, most int, kind ...any) bool {
		key := fmt.Sprintln(limit, kind)
		if seen[key]++; seen[key] > most {
			b.met[limit]++
		}
		return seen[key] > most
	}
	for i, g := range b.games {
		scores, gains, cheats, void := b.standing(g)
		for side, name := range g.players {
			if points := scores[side]; g.event != 0 && !cheats[side] {
				if g.void {
					points = 0
				} else if cheats[1-side] {
					points = 2
				}
				add(g, ladder.ByTournaments, name, points, 0)
			}
			tally, month, opponent := tallies[name], ratings.MonthAt(g.at), g.players[1-side]
			over := g.event == 0 && !g.void && slices.Contains([]bool{
				exceeds("day", 3, name, opponent, g.at.YearDay()), exceeds("month", 10, name, opponent, month),
				g.newcomer[1-side] && scores[side] == 2 && exceeds("newcomers", 5, name, month),
			}, true)
			if void {
				continue
			}
			tally[scores[side]]++
			elo[name], tallies[name] = elo[name]+gains[side], tally
			if !over && !cheats[side] {
				add(g, ladder.ByPoints, name, scores[side], i+1)
				add(g, ladder.ByGain, name, gains[side], i+1)
			}
		}
	}
	for _, name := range b.people {
		t := tallies[name]
		got := query[string](b.club, `SELECT concat_ws(' ', elo, 1200 + (SELECT coalesce(sum(change), 0) FROM ledger
			WHERE person_id = m.person_id), rated_games, (SELECT concat_ws(' ', coalesce(sum(losses), 0), coalesce(sum(draws), 0),
			coalesce(sum(wins), 0)) FROM totals WHERE person_id = m.person_id)) FROM members m WHERE name = ?`, name)
		if want := fmt.Sprint(1200+elo[name], 1200+elo[name], t[0]+t[1]+t[2], t[0], t[1], t[2]); got != want {
			b.t.Fatalf("%s has the Elo, ledger, games and totals %s, want %s", name, got, want)
		}
	}
	for month := ratings.MonthAt(testStart); month <= ratings.MonthAt(b.bot.Now()); month++ {
		for _, r := range ladder.MonthlyRankings() {
			l := ladder.List{Room: in, Month: month, Ranking: r}
			b.checkList(l, lists[l])
		}
	}
}

func (b *scorebook) checkList(l ladder.List, want map[string]recounted) {
	b.t.Helper()
	b.must(b.bot.look(b.t.Context(), func(s command.Scope) {
		entries, above := l.Leaders(s.Tx, len(b.people)), recounted{score: 1 << 30}
		for i, e := range entries {
			line, badge := want[s.NameOf(l.Room, e.Person)], 0
			if i < 3 && line.score > 0 {
				badge = i + 1
			}
			inOrder := cmp.Or(above.score-line.score, line.order-above.order) >= 0
			if above = line; int(e.Score) != line.score || e.Games != line.games || e.Badge != badge || !inOrder {
				b.t.Errorf("%v has %+v at %d, want %+v", l, e, i+1, want)
			}
		}
		if len(entries) != len(want) {
			b.t.Errorf("%v has %+v, want %+v", l, entries, want)
		}
	}))
	if b.t.Failed() {
		b.t.FailNow()
	}
}

// everything gives, in order, all that a purge can change and its reversal must restore.
func (c *club) everything() (rows []string) {
	for _, from := range []string{
		`elo, rated_games, person_id, room_id) FROM members`,
		`person_id, game, wins, draws, losses) FROM totals WHERE wins + draws + losses`,
		`person_id, opponent_id, wins, draws, losses) FROM rivals WHERE wins + draws + losses`,
		`person_id, month, ranking, score, games, seniority) FROM scores`,
		`person_id, month, ranking, place) FROM badges`,
		`id, score, gain, void, counted, withheld, purged, cheated) FROM results`,
		`person_id, event_id, half_points) FROM event_points`,
		`id, presence, points) FROM entrants`,
		`id, state, places) FROM tournaments`,
		`id, kind, first_points, second_points) FROM matches`,
		`id, ruling, purged) FROM tables WHERE recorded`,
		`table_id, role, elo_change) FROM players WHERE elo_change`,
		`table_id, person_id, won_by) FROM explorer_entries JOIN explorer_books ON id = book_id`,
	} {
		_, table, _ := strings.Cut(from, "FROM ")
		rows = append(rows, c.list(`SELECT concat_ws(' ', ?, `+from+` ORDER BY 1`, strings.Fields(table)[0])...)
	}
	return rows
}

func (c *club) expectEverything(want []string) {
	c.t.Helper()
	got := c.everything()
	only := func(a, b []string) []string {
		return list.Filter(a, func(row string) bool { return !slices.Contains(b, row) })
	}
	if !slices.Equal(got, want) {
		c.t.Fatalf("has %q\nlacks %q", only(got, want), only(want, got))
	}
}

// purgeAndReverse also holds the preview's arithmetic to what is then done.
func (b *scorebook) purgeAndReverse() {
	b.finishPurges()
	b.advance(time.Second)
	before := b.everything()
	if !b.purge() {
		return
	}
	b.check()
	var forecast ladder.PurgeReport
	elo := map[room.PersonID]int{}
	b.write(func(s command.Scope) {
		p := ladder.LoadPurge(s.Tx, b.purges[len(b.purges)-1].id)
		forecast = p.Forecast(s.Tx, nil)
		for _, m := range room.Members(s.Tx, p.Room) {
			elo[m.Person] = m.Elo + forecast.Elo[m.Person]
		}
	})
	b.reverse(len(b.purges) - 1)
	b.finishPurges()
	b.advance(time.Second)
	b.expectEverything(before)
	b.write(func(s command.Scope) {
		for _, m := range room.AllMembers(s.Tx) {
			if m.Elo != elo[m.Person] {
				b.t.Errorf("%s has %d Elo, and was forecast %d", m.Name, m.Elo, elo[m.Person])
			}
		}
		for _, p := range forecast.Podiums {
			b.met["podium"]++
			if got := p.Podium(s.Tx); !slices.EqualFunc(got, p.After, func(a, b ladder.Entry) bool {
				return a.Person == b.Person && a.Score == b.Score
			}) {
				b.t.Errorf("%v has %v, and was forecast %v", p.List, got, p.After)
			}
		}
	})
}

func TestPlayRulingsAndPurgesAgreeWithARecount(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			b := &scorebook{club: newClub(t, nil), rand: rand.New(rand.NewPCG(seed, 16)), met: map[string]int{},
				people: strings.Fields("ann bob cat dan eve fay gil hal ivy")}
			for _, name := range append(b.people, "boss") {
				b.say(name, "/help")
			}
			for _, name := range b.people[2:] {
				b.play("ann", name)
			}
			for range 110 {
				switch n := b.rand.IntN(20); {
				case n < 3:
					for range 4 {
						b.play("ann", "bob")
					}
				case n < 8:
					b.play(b.pick(), b.pick())
				case n < 9:
					b.holdTournament()
				case n < 12:
					b.rule()
				case n < 13:
					// Whatever comes next finds it half done.
					b.purge()
					b.advance(time.Duration(b.rand.IntN(240)) * time.Millisecond)
				case n < 15 && len(b.purges) > 0:
					b.reverse(b.rand.IntN(len(b.purges)))
					b.advance(time.Duration(b.rand.IntN(240)) * time.Millisecond)
				case n < 16:
					b.purgeAndReverse()
				default:
					b.check()
					b.advance(time.Duration(b.rand.IntN(130)) * time.Hour)
				}
			}
			b.check()
			for len(b.purges) > 0 {
				b.reverse(0)
				b.check()
			}
			if len(b.met) < 6 || b.bot.Now().Sub(testStart) < 31*oneDay {
				t.Errorf("the run has met only %v, by %v", slices.Sorted(maps.Keys(b.met)), b.bot.Now())
			}
		})
	}
}
