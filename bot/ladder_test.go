package bot

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/ui/badge"
	"xobot/ratings"
)

// write runs work in one of the bot's transactions, which commits.
func (c *club) write(work func(command.Scope)) {
	c.t.Helper()
	c.must(c.bot.write(work))
	c.settle()
}

func (c *club) exec(sql string) {
	c.t.Helper()
	c.write(func(s command.Scope) { s.Tx.Exec(sql) })
}

// league records results in the ladder directly, as tables and moderators do.
type league struct {
	*club
	tables int64
}

// recorded is a game as its table remembers it.
type recorded struct {
	ladder.Result
	void    bool
	changes [2]ladder.Change
}

const oneDay = 24 * time.Hour

func newLeague(t *testing.T) *league {
	t.Helper()
	t.Parallel()
	return &league{club: newClub(t, nil)}
}

// who makes someone a member of the room of a chat, which is named as in a transcript.
func (l *league) who(where, name string) (speaker room.Speaker) {
	stage, in := l.place(where, name)
	l.write(func(s command.Scope) {
		speaker = room.Identify(s.Tx, s.Now, stage.network, in, userNamed(name))
		room.NoteUse(s.Tx, speaker.Chat, false)
	})
	return speaker
}

func (l *league) play(where, name, opponent string, score ratings.Score, tournament bool) *recorded {
	l.tables++
	speaker := l.who(where, name)
	g := &recorded{Result: ladder.Result{
		Room: speaker.Room, Table: l.tables, GameType: "classic", At: l.bot.Now(),
		Person: speaker.Person, Opponent: room.Xobot, Score: score, Tournament: tournament,
	}}
	if opponent == "xobot" {
		l.write(func(s command.Scope) { g.changes[0], _ = ladder.RecordXobotGame(s.Env, g.Result) })
		return g
	}
	g.Opponent = l.who(where, opponent).Person
	l.write(func(s command.Scope) { g.changes[0], g.changes[1] = ladder.RecordGame(s.Env, g.Result) })
	return g
}

func (l *league) win(name, opponent string) *recorded {
	return l.play("", name, opponent, ratings.Win, false)
}

// revise gives what the room was told.
func (l *league) revise(g *recorded, score *ratings.Score) string {
	return l.hear(func() {
		l.write(func(s command.Scope) { g.changes = ladder.Revise(s.Env, g.Result, g.void, g.changes, score) })
		if g.void = score == nil; !g.void {
			g.Score = *score
		}
	})
}

func (l *league) hear(act func()) string {
	guild := l.stages["guild"]
	before := len(guild.since(0))
	act()
	var heard strings.Builder
	for _, p := range guild.since(before) {
		fmt.Fprintln(&heard, p.Text)
		if p.Picture != nil {
			fmt.Fprintln(&heard, p.Picture.Alt)
		}
	}
	return heard.String()
}

// expect checks that a text has each fragment, or lacks it if it starts with "!".
func (l *league) expect(got string, fragments ...string) {
	l.t.Helper()
	for _, fragment := range fragments {
		if want, lacks := strings.CutPrefix(fragment, "!"); strings.Contains(got, want) == lacks {
			l.t.Errorf("want %q in:\n%s", fragment, got)
		}
	}
}

func (l *league) shows(asker, said string, fragments ...string) {
	l.t.Helper()
	l.expect(l.hear(func() { l.say(asker, said) }), fragments...)
}

func (l *league) setZone(where, zone string) {
	in := l.who(where, "ann").Room
	l.write(func(s command.Scope) {
		s.Tx.Exec(`UPDATE rooms SET zone = ? WHERE id = ?`, zone, in)
		ladder.ZoneChanged(s.Env, in)
	})
}

func TestACorrectionUsesTheRatingsHeldBeforeTheGame(t *testing.T) {
	l := newLeague(t)
	g := l.win("ann", "bob")
	l.win("ann", "cat")
	l.expect(l.revise(g, new(ratings.Loss)), "🥇 Points: bob passes ann")
	if want := [2]ladder.Change{{Before: 1200, By: -16}, {Before: 1200, By: 16}}; g.changes != want {
		t.Errorf("got %v, want %v", g.changes, want)
	}
	l.shows("bob", "/profile ann", "1199 Elo", "2 rated games",
		"Classic: 1 won, 0 drawn, 1 lost", "Against bob: 0 won, 0 drawn, 1 lost")
	l.revise(g, nil)
	l.revise(g, nil)
	l.shows("bob", "/profile ann", "1215 Elo", "1 rated game", "Classic: 1 won, 0 drawn, 0 lost", "!Against")
	l.shows("bob", "/profile", "1200 Elo", "not ranked", "!Classic", "!This month")
	l.revise(g, new(ratings.Draw))
	l.shows("bob", "/top points", "🥇 ann · 1½ · 2 games", "🥈 bob · ½")
	l.expect(query[string](l.club, `SELECT group_concat(change) FROM ledger WHERE reason = 'correction'`), "-32,32,16,-16")
}

func TestVoidingAGameGivesBackTheBadgeThatItStole(t *testing.T) {
	l := newLeague(t)
	l.win("ann", "bob")
	l.win("cat", "dan")
	l.revise(l.win("cat", "dan"), nil)
	l.shows("ann", "/top points", "🥇 ann · 1", "🥈 cat · 1")
}

func TestAVoidGameMakesWayForTheFourthOfTheDay(t *testing.T) {
	l := newLeague(t)
	l.advance(21*oneDay + 15*time.Hour)
	first := l.win("ann", "bob")
	l.win("ann", "bob")
	l.play("", "ann", "bob", ratings.Win, true)
	l.win("ann", "bob")
	l.play("", "ann", "bob", ratings.Win, true)
	l.advance(time.Hour)
	l.win("bob", "ann")
	l.shows("ann", "/top points january", "ann · 5 ·")
	l.shows("ann", "/top points", "Nobody here")
	l.revise(first, nil)
	l.shows("ann", "/top points january", "ann · 4 ·")
	l.shows("ann", "/top points", "🥇 bob · 1 ·")
	l.revise(first, new(ratings.Draw))
	l.shows("ann", "/top points", "Nobody here")
}

func TestACorrectionMovesFinalBadgesAndTheExportHasOnlyThose(t *testing.T) {
	l := newLeague(t)
	g := l.win("ann", "bob")
	l.advance(31 * oneDay)
	l.win("ann", "cat")
	l.expect(l.revise(g, new(ratings.Loss)), "The badges of January 2027 have changed", "🥇 bob · 1")
	var exported bytes.Buffer
	l.must(ExportPlayers(context.Background(), l.database, &exported))
	lines := strings.Split(exported.String(), "\n")
	l.expect(lines[0], `"name":"ann"`, `"badges":[]`)
	l.expect(lines[1], `"name":"bob"`,
		`"badges":[{"month":"2027-01","ranking":"gain","place":1},{"month":"2027-01","ranking":"points","place":1}]`)

	ann, bob := l.who("", "ann"), l.who("", "bob")
	l.write(func(s command.Scope) {
		held, none := badge.Held(s, ann.Room, ann.Person), badge.Held(s, bob.Room, bob.Person)
		if held.String() != "🥇🥇" || none != nil {
			t.Errorf("live badges %q and %q", held, none)
		}
	})
}

func TestAVoidGameNoLongerHoldsOffDecayOrStartsIt(t *testing.T) {
	l := newLeague(t)
	first := l.play("", "ann", "bob", ratings.Draw, false)
	l.advance(180 * oneDay)
	var last *recorded
	for range 10 {
		last = l.play("", "ann", "bob", ratings.Draw, false)
	}
	l.shows("ann", "/profile", "!Decay")
	l.revise(last, nil)
	l.shows("ann", "/profile", "1 more rated game")
	l.revise(first, nil)
	l.shows("ann", "/profile", "!Decay")
}

func TestRevisingAGameWithXobotLeavesItsPower(t *testing.T) {
	l := newLeague(t)
	l.who("", "ann")
	l.exec(`UPDATE members SET xobot_games = 29`)
	l.exec(`UPDATE rooms SET max_power = 12`)
	thirtieth, next := l.win("ann", "xobot"), l.win("ann", "xobot")
	l.shows("ann", "/top gain", "🥇 ann · +2")
	l.revise(thirtieth, new(ratings.Loss))
	l.shows("ann", "/profile", "1202 Elo", "1 won, 0 drawn, 1 lost", "12 ms")
	l.revise(next, new(ratings.Loss))
	l.shows("ann", "/profile", "1198 Elo", "0 won, 0 drawn, 2 lost", "12 ms", "!This month")
	l.expect(query[string](l.club, `SELECT xobot_power FROM members`), "12")
}

func TestATournamentsPointsAreReplacedInTheirFirstMonth(t *testing.T) {
	l := newLeague(t)
	in, ann, bob, cat := l.who("", "ann").Room, l.who("", "ann").Person, l.who("", "bob").Person, l.who("", "cat").Person
	set := func(event int64, halfPoints map[room.PersonID]int) string {
		return l.hear(func() {
			l.write(func(s command.Scope) { ladder.SetTournamentPoints(s.Env, in, event, s.Now, halfPoints) })
		})
	}
	set(1, map[room.PersonID]int{ann: 2, bob: 4, cat: 0, room.Former: 6})
	l.expect(set(2, map[room.PersonID]int{ann: 3, bob: 1}), "!passes")
	l.shows("ann", "/top tournaments", "🥇 bob · 2½ · 2 tournaments", "🥈 ann · 2½", "3. cat · 0")
	l.expect(set(2, map[room.PersonID]int{ann: 2, bob: 0}), "!passes")
	l.expect(set(2, map[room.PersonID]int{ann: 3, bob: 0}), "🥇 Tournaments: ann passes bob")
	l.expect(l.hear(func() { l.advance(31 * oneDay) }), "Tournaments\n🥇 ann · 2½")
	set(1, nil)
	l.shows("ann", "/top tournaments last", "🥇 ann · 1½ · 1 tournament", "2. bob · 0", "!cat")
	set(1, map[room.PersonID]int{cat: 8})
	l.shows("cat", "/profile", "January 2027: 🥇 Tournaments")
	l.shows("ann", "/top tournaments", "Nobody here")
}

func TestANewZoneMovesTheTurnAndNeverRepeatsIt(t *testing.T) {
	l := newLeague(t)
	l.win("ann", "bob")
	l.setZone("", "America/New_York")
	l.expect(l.hear(func() { l.advance(21*oneDay + 20*time.Hour) }), "!is over")
	l.expect(l.hear(func() { l.setZone("", "Asia/Tokyo") }), "January 2027 is over")
	l.setZone("", "America/New_York")
	l.win("cat", "dan")
	l.expect(l.hear(func() { l.advance(28*oneDay + time.Hour - time.Second) }), "!is over")
	l.expect(l.hear(func() { l.advance(time.Second) }), "February 2027 is over", "🥇 cat")
}

func TestMergedRoomsKeepTheRatingWithMoreGames(t *testing.T) {
	l := newLeague(t)
	lost := l.win("bob", "ann")
	l.play("far", "ann", "cat", ratings.Win, false)
	l.advance(31 * oneDay)
	l.play("far", "ann", "bob", ratings.Draw, false)
	l.play("far", "ann", "xobot", ratings.Win, false)
	l.win("bob", "dan")
	into, from := l.who("", "ann").Room, l.who("far", "ann").Room
	l.write(func(s command.Scope) { ladder.MergeRooms(s.Env, from, into) })

	l.shows("ann", "/top", "1. bob · 1231? · 3 games", "2. ann · 1215? · 3 games", "cat · 1184", "dan · 1185")
	l.shows("ann", "/top points", "🥇 bob · 1½ · 2 games", "🥈 ann · ½")
	l.shows("ann", "/top january", "ann · 1216", "bob · 1216")
	l.shows("ann", "/top xobot", "ann · 16 ms")
	l.shows("bob", "/profile ann", "January 2027: 🥇 Elo gain · 🥇 Points", "Against bob: 0 won, 1 drawn, 1 lost", "16 ms")
	l.shows("bob", "/profile", "January 2027: 🥇 Elo gain · 🥇 Points")
	if left := query[int](l.club, `SELECT (SELECT count(*) FROM members WHERE room_id = ?1) +
		(SELECT count(*) FROM months WHERE room_id = ?1)`, from); left > 0 {
		t.Errorf("%d rows are left in the old room", left)
	}
	// That game is no part of the rating that ann has kept.
	l.revise(lost, nil)
	l.shows("ann", "/top", "bob · 1215", "ann · 1215")
	if heard := l.hear(func() { l.advance(31 * oneDay) }); strings.Count(heard, "February 2027 is over") != 1 {
		t.Errorf("heard:\n%s", heard)
	}
}

func TestRoomsMergedBetweenTheirTurnsDecayOnce(t *testing.T) {
	for _, ahead := range []string{"", "far"} {
		t.Run("ahead="+ahead, func(t *testing.T) {
			l := newLeague(t)
			l.setZone(ahead, "Asia/Tokyo")
			l.play("", "ann", "bob", ratings.Draw, false)
			l.play("far", "cat", "dan", ratings.Draw, false)
			into, from := l.who("", "ann").Room, l.who("far", "cat").Room
			l.exec(`INSERT INTO ledger (room_id, person_id, change, reason, at)
				SELECT room_id, person_id, 100, 'correction', 0 FROM members WHERE rated_games`)
			l.exec(`UPDATE members SET elo = 1300 WHERE rated_games`)
			l.restart(202*oneDay + 12*time.Hour)
			l.write(func(s command.Scope) { ladder.MergeRooms(s.Env, from, into) })
			l.advance(oneDay)
			l.shows("ann", "/top", "1. ann · 1235", "1. bob · 1235", "1. cat · 1235", "1. dan · 1235")
		})
	}
}

func TestGamesAgainstTwoAccountsStayApartIfTheOneThatIsKeptHasLeft(t *testing.T) {
	l := newLeague(t)
	for range 2 {
		l.win("bob", "alt")
		l.win("bob", "ann")
	}
	from, into := l.who("", "alt").Person, l.who("", "ann").Person
	l.write(func(s command.Scope) {
		s.Tx.Exec(`UPDATE members SET gone = 1 WHERE person_id = ?`, into)
		ladder.MergePeople(s.Env, from, into)
	})
	l.win("bob", "ann")
	l.shows("bob", "/top points", "🥇 bob · 5 · 5 games")
}

func TestMergedPeopleMayHavePlayedEachOther(t *testing.T) {
	l := newLeague(t)
	own := l.win("alt", "ann")
	l.win("alt", "bob")
	l.win("alt", "cat")
	l.win("bob", "ann")
	l.play("far", "alt", "dan", ratings.Win, false)
	from, into := l.who("", "alt").Person, l.who("", "ann").Person
	l.write(func(s command.Scope) { ladder.MergePeople(s.Env, from, into) })

	l.shows("ann", "/top", "1. ann · 1246? · 5 games", "!alt")
	l.shows("ann", "/top points", "🥇 ann · 2 · 3 games", "🥈 bob")
	l.shows("ann", "/profile bob", "Against ann: 1 won, 0 drawn, 1 lost")
	l.shows("bob", "/profile ann", "Against bob: 1 won, 0 drawn, 1 lost")
	l.shows("ann", "/profile", "!Against", "from 1200 to 1246. Its lowest point is 1200 and its highest 1246")
	l.expect(query[string](l.club, `SELECT group_concat(elo) FROM members WHERE person_id = ?`, into), "1246,1216")
	l.expectNoTraceOf(from)
	l.revise(own, nil)
	l.shows("ann", "/top", "1. ann · 1230? · 3 games")
}

func TestAForgottenPersonsBadgesPassOn(t *testing.T) {
	l := newLeague(t)
	var g *recorded
	for range 2 {
		l.advance(31 * oneDay)
		l.win("ann", "cat")
		g = l.win("ann", "cat")
		l.win("bob", "ann")
	}
	ann := l.who("", "ann").Person
	const others = `SELECT group_concat(elo) FROM members WHERE name != 'ann'`
	before := query[string](l.club, others)
	l.expect(l.hear(func() { l.write(func(s command.Scope) { ladder.Forget(s.Env, ann) }) }), "!ann")
	l.expectNoTraceOf(ann)
	l.expect(query[string](l.club, others), before)
	l.shows("bob", "/profile", "February 2027: 🥇 Elo gain · 🥇 Points", "This month: 🥇 Elo gain · 🥇 Points", "Classic: 2 won")
	g.Person = room.Former
	l.revise(g, new(ratings.Loss))
	l.shows("cat", "/top points", "🥇 cat · 1 · 2 games")
}

// expectNoTraceOf finds the ladder's tables by the schema, so that a new one cannot be overlooked.
func (l *league) expectNoTraceOf(person room.PersonID) {
	l.t.Helper()
	l.write(func(s command.Scope) {
		for _, place := range store.Column[string](s.Tx, `SELECT t.name || ' WHERE ' || c.name
			FROM sqlite_schema t, pragma_table_info(t.name) c
			WHERE t.type = 'table' AND (t.name = 'members' OR t.sql LIKE '%REFERENCES members%')
			AND c.name IN ('person_id', 'opponent_id')`) {
			if store.Value[int](s.Tx, `SELECT count(*) FROM `+place+` = ?`, person) > 0 {
				l.t.Errorf("rows are left in %s = %d", place, person)
			}
		}
	})
}

func TestTopEndsWithTheAskersOwnLine(t *testing.T) {
	l := newLeague(t)
	for i := range 12 {
		l.win(fmt.Sprint("p", i), fmt.Sprint("q", i))
	}
	l.shows("p11", "/top points", "10. p9 · 1 · 1 game\n…\n12. p11 · 1", "!p10")
	l.shows("q3", "/top", "1. p9 · 1216? · 1 game\n…\n13. q3 · 1184")
	l.shows("p3", "/top", "!…")
}

func TestALongCareerKeepsItsGraphAndFitsACaption(t *testing.T) {
	l := newLeague(t)
	ann, bob := strings.Repeat("a", 32), strings.Repeat("b", 32)
	for range 14 {
		l.win(ann, bob)
		l.restart(31 * oneDay)
	}
	g := l.win(ann, bob)
	l.write(func(s command.Scope) {
		for i := range 120 {
			g.Table++
			g.GameType = []gametype.Type{"classic", "swap2", "renju", "freestyle", "igc-free", "igc-classic", "igc-classicopen"}[i%7]
			g.Score = ratings.Score(i % 3)
			ladder.RecordGame(s.Env, g.Result)
		}
	})
	l.shows(bob, "/profile "+ann, "Badges: 🥇 28", "February 2028: 🥇 Elo gain · 🥇 Points", "Against",
		"A graph of the rating, from 1200 to")
}
