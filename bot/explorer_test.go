package bot

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/explorer"
	"xobot/bot/internal/list"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/game"
)

// exploring is a club in which random things happen to games.
type exploring struct {
	*reading
	random *rand.Rand
	// openings has every line that has been played, also in games that are gone.
	openings []exploredLine
}

type exploredLine struct {
	rule  game.Rule
	moves game.Moves
}

func anyOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// line shuffles each colour's points among few orders, and turns them, so that games meet by transposition and by symmetry.
// No five can be made of them.
func (x *exploring) line() (points []string) {
	black, white := []string{"h8", "h10", "j8", "f6", "k11", "e12", "b2"}, []string{"h9", "i8", "i9", "g7", "l4", "c9", "m13"}
	for _, own := range [][]string{black, white} {
		i, j := x.random.IntN(4), x.random.IntN(4)
		own[i], own[j] = own[j], own[i]
	}
	turn := game.Symmetry(x.random.IntN(int(game.Symmetries)))
	for i := range anyOf(x.random, 2, 3, 6, 9, 14) {
		point, _ := game.ParsePoint([][]string{black, white}[i%2][i/2])
		points = append(points, turn.Of(point).String())
	}
	return points
}

func (x *exploring) play() {
	people, in := []string{"ann", "bob", "cat"}, anyOf(x.random, "main", "far", "group")
	x.random.Shuffle(len(people), func(i, j int) { people[i], people[j] = people[j], people[i] })
	say := func(who int, said string) { x.steps(fmt.Sprintf("%s in %s: %s", people[who], in, said)) }
	rule := anyOf(x.random, game.Classic, game.Classic, game.Freestyle)
	terms := anyOf(x.random, "rated", "rated", "rated", "hidden", "friendly")
	say(0, fmt.Sprintf("/play <@%s> first %s %s", people[1], rule, terms))
	say(1, "/join")
	points := x.line()
	for i, point := range points {
		say(i%2, point)
	}
	if ending := x.random.IntN(3); ending < 2 {
		say(ending, "/resign")
	} else {
		say(0, "/draw")
		say(1, "/draw")
	}
	g, err := notation.Replay(rule, strings.Join(points, ""))
	x.must(err)
	x.openings = append(x.openings, exploredLine{rule, g.Moves()})
}

// change does something to a game that is kept.
func (x *exploring) change(do func(*table.Table)) {
	x.must(x.bot.write(func(s command.Scope) {
		if ids := table.AllGames(s.Tx); len(ids) > 0 {
			do(table.State(s.Env, anyOf(x.random, ids...)))
		}
	}))
}

// try is for what may be refused, as a link of accounts that are linked already.
func (x *exploring) try(lines ...string) {
	for _, line := range lines {
		_ = x.follow(line)
	}
	x.reading = &reading{club: x.club}
}

func (x *exploring) happen() {
	switch name, lot := anyOf(x.random, "ann", "bob", "cat"), x.random.IntN(40); {
	case lot < 24:
		x.play()
	case lot < 29:
		ruling := anyOf(x.random, table.Voided, table.Voided, table.Ruling(game.BlackWins), table.Ruling(game.WhiteWins))
		// It is refused if the result stands.
		x.change(func(t *table.Table) { _ = t.Rule(ruling) })
	case lot < 33:
		x.change(func(t *table.Table) { t.Hidden = !t.Hidden; t.Save() })
	case lot < 34:
		x.steps(name + " in " + anyOf(x.random, "dm", "group-dm") + ": /forget | /forget confirm")
	case lot < 36:
		x.try(name+" in dm: /link", anyOf(x.random, name, name, "bob")+" in group-dm: /link CODE")
	case lot < 37:
		x.try("boss: /mod link | [Show me the code]", "boss in "+anyOf(x.random, "far", "group")+": /mod link CODE")
	case lot < 38:
		x.restart(0)
	default:
		x.advance(200 * 24 * time.Hour)
	}
}

func turnedBoard(moves game.Moves, turn game.Symmetry) (board game.Board) {
	for _, move := range moves {
		board[turn.Of(move.Point)] = move.Colour
	}
	return board
}

// recount finds by brute force what the explorer should. A move is counted under each point that is equivalent to it.
func recount(games []*table.Table, among explorer.Source, rule game.Rule, stones game.Moves) (
	all explorer.Results, byPoint map[game.Point]explorer.Results, ids []table.ID,
) {
	byPoint = map[game.Point]explorer.Results{}
	for _, t := range games {
		moves, winner := t.Game.Moves(), t.Outcome().Winner
		isShown := among.Private || t.Room == among.Room && !t.Hidden
		if !isShown || among.Person != 0 && !t.Seats(among.Person) || !t.Recorded || t.Ruling == table.Voided ||
			t.Settings.Rule != rule || len(moves) < len(stones) {
			continue
		}
		next := map[game.Point]bool{}
		for turn := range game.Symmetries {
			if turnedBoard(moves[:len(stones)], turn) != turnedBoard(stones, 0) {
				continue
			}
			if !slices.Contains(ids, t.ID) {
				ids = append(ids, t.ID)
				all[winner]++
			}
			if len(stones) < min(len(moves), explorer.Depth) {
				next[turn.Of(moves[len(stones)].Point)] = true
			}
		}
		for point := range next {
			results := byPoint[point]
			results[winner]++
			byPoint[point] = results
		}
	}
	return all, byPoint, ids
}

// compare looks some positions up from every source, and gives how many games it found.
func (x *exploring) compare(s command.Scope) (found int) {
	games := list.Map(table.AllGames(s.Tx), func(id table.ID) *table.Table { return table.State(s.Env, id) })
	sources := map[explorer.Source]bool{}
	for _, m := range room.AllMembers(s.Tx) {
		sources[explorer.Source{Room: m.Room}] = true
		if m.Person.IsReal() {
			sources[explorer.Source{Room: m.Room, Person: m.Person}] = true
			sources[explorer.Source{Person: m.Person, Private: true}] = true
		}
	}
	for range min(len(x.openings), 6) {
		line, turn := anyOf(x.random, x.openings...), game.Symmetry(x.random.IntN(int(game.Symmetries)))
		stones := list.Map(list.UpTo(line.moves, anyOf(x.random, 0, 1, 2, 3, 5, 8, 11, explorer.Depth)),
			func(m game.Move) game.Move { return game.Move{Colour: m.Colour, Point: turn.Of(m.Point)} })
		g, _ := notation.Replay(line.rule, game.Moves(stones).String())
		for among := range sources {
			got, _ := explorer.Look(s.Tx, among, g, game.Points)
			all, byPoint, ids := recount(games, among, line.rule, stones)
			if got.Results != all || !maps.Equal(spreadOver(stones, got.Moves), byPoint) ||
				!slices.IsSortedFunc(got.Moves, func(a, b explorer.Move) int { return b.Games() - a.Games() }) ||
				len(got.Examples) < min(len(ids), 1) ||
				slices.ContainsFunc(got.Examples, func(id table.ID) bool { return !slices.Contains(ids, id) }) {
				x.t.Errorf("%+v at %s %v: got %v, want %v, %v and some of %v", among, line.rule, stones, got, all, byPoint, ids)
			}
			found += got.Games()
		}
	}
	return found
}

// spreadOver counts each row under all its equivalent points, so two rows that should be one are counted twice.
func spreadOver(stones game.Moves, rows []explorer.Move) map[game.Point]explorer.Results {
	byPoint := map[game.Point]explorer.Results{}
	for _, row := range rows {
		points := map[game.Point]bool{}
		for turn := range game.Symmetries {
			if turnedBoard(stones, turn) == turnedBoard(stones, 0) {
				points[turn.Of(row.Point)] = true
			}
		}
		for point := range points {
			if _, twice := byPoint[point]; twice {
				return nil
			}
			byPoint[point] = row.Results
		}
	}
	return byPoint
}

func TestTheExplorerAgreesWithARecount(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		x := exploring{reading: &reading{club: newClub(t, nil)}, random: rand.New(rand.NewPCG(seed, 15))}
		found := 0
		for step := 0; step < 70 && !t.Failed(); step++ {
			x.happen()
			x.advance(time.Second)
			x.must(x.bot.look(t.Context(), func(s command.Scope) { found += x.compare(s) }))
		}
		if t.Failed() || found < 100 {
			t.Fatalf("seed %d, with %d games found", seed, found)
		}
		x.advance(800 * 24 * time.Hour)
		x.steps("ann: /explore", "  SELECT (SELECT count(*) FROM explorer_books) + (SELECT count(*) FROM explorer_positions) -> 0")
	}
}

func TestStoredGamesAreCountedInStepsThatOutlastARestart(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	for range 14 {
		r.steps("ann, bob: /play <@bob> first | /join | h8 | h9 | /resign")
	}
	// This is how the migration leaves a database. The second game cannot be read.
	r.steps("DELETE FROM explorer_positions", "DELETE FROM explorer_entries", "DELETE FROM explorer_books",
		"INSERT INTO explorer_queue SELECT id FROM tables", "UPDATE tables SET clock = 'damaged' WHERE id = 2")
	r.restart(0)
	r.steps("ann: /explore", "  = 4 rated games", "  = Older games are still being counted.")
	r.restart(time.Second)
	r.steps("ann: /explore", "  = 8 rated games", "+1s", "ann: /explore", "  = 13 rated games", "  not still being counted")
	if faults := r.takeFaults(); len(faults) != 1 {
		t.Errorf("the damaged game was logged as %q", faults)
	}
}

func TestAPageShowsItsOwnPersonsHiddenGames(t *testing.T) {
	r := liveClub(t)
	r.steps("ann, bob: /play <@bob> first hidden | /join | h8 | h9 | i10 | /resign")
	place := analysing(game.Classic, "h8g8")
	if got := r.visit("ann", place).look().Screen.Explorer; got.Moves != nil || got.Examples != nil {
		t.Errorf("the room has %+v", got)
	}
	place.Analysis.OwnGames = true
	got := r.visit("ann", place).look().Screen.Explorer
	if !slices.Equal(got.Moves, []screen.ExploredMove{{Point: "f9", Opening: "D2 Keigetsu", Black: 1}}) ||
		!slices.Equal(got.Examples, []screen.ExploredExample{{Table: 1, Label: "ann 1–0 bob, 10 January 2027"}}) {
		t.Errorf("ann has %+v", got)
	}
	if got := r.visit("cat", place).look().Screen.Explorer; got.Moves != nil || got.Examples != nil {
		t.Errorf("cat has %+v", got)
	}
}
