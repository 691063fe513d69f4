package explorer

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"xobot/bot/internal/list"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/game"
)

const (
	players     = 50
	firstPlayer = room.Former + 1
	mainLine    = "h8i9j10i10i8j9g9k8h10f8i7j8"
)

// opening gives a game's first moves. Each is the main line's with some probability, and otherwise most likely the next best.
// One in 500 is anywhere on the board.
func opening(random *rand.Rand, usual game.Moves, orthodoxy float64) (moves game.Moves) {
	for len(moves) < Depth {
		point := usual[len(moves)].Point
		for random.Float64() > orthodoxy {
			point = (point + 16) % game.Points
		}
		if random.IntN(500) == 0 {
			point = game.Point(random.IntN(game.Points))
		}
		if !slices.ContainsFunc(moves, func(m game.Move) bool { return m.Point == point }) {
			moves = append(moves, game.Move{Colour: colourOf(len(moves)), Point: point})
		}
	}
	return moves
}

func replayed(b *testing.B, word string) *game.Game {
	g, err := notation.Replay(game.Classic, word)
	if err != nil {
		b.Fatal(err)
	}
	return g
}

func transact(b *testing.B, db *store.DB, work func(*store.Tx)) {
	if err := db.Transact(func(tx *store.Tx) error { work(tx); return nil }); err != nil {
		b.Fatal(err)
	}
}

func emptyClub(b *testing.B) *store.DB {
	db, err := store.Open(b.Context(), filepath.Join(b.TempDir(), "club.db"))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = db.Close() })
	transact(b, db, func(tx *store.Tx) {
		for person := range room.PersonID(players) {
			tx.Exec(`INSERT INTO people (id) VALUES (?)`, firstPlayer+person)
		}
	})
	return db
}

// randomEntries gives the three entries of a game.
func randomEntries(random *rand.Rand, id table.ID, moves game.Moves) []entry {
	host := random.IntN(players)
	guest, winner, l := (host+1+random.IntN(players-1))%players, game.Colour(random.IntN(3)), lineOf(moves)
	return list.Map([]room.PersonID{0, firstPlayer + room.PersonID(host), firstPlayer + room.PersonID(guest)},
		func(person room.PersonID) entry {
			return entry{subject: subject{room: room.Lobby, person: person, rule: game.Classic}, table: id, line: l, winner: winner}
		})
}

func bytesUsed(tx *store.Tx) float64 {
	return store.Value[float64](tx, `SELECT (page_count - freelist_count) * page_size
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size`)
}

// bulkClub has the positions that counting so many games would leave, added up in memory. Look reads nothing else.
func bulkClub(b *testing.B, games int) *store.DB {
	db, random, usual := emptyClub(b), rand.New(rand.NewPCG(1, 2)), replayed(b, mainLine).Moves()
	books := map[subject][]entry{}
	for id := range table.ID(games) {
		for _, e := range randomEntries(random, id+1, opening(random, usual, 0.8)) {
			books[e.subject] = append(books[e.subject], e)
		}
	}
	visits := map[string][]visit{}
	for of, entries := range books {
		alike := map[string]*Findings{}
		for _, e := range entries {
			if alike[string(e.line)] == nil {
				alike[string(e.line)] = new(Findings)
			}
			alike[string(e.line)].merge(e.findings(visit{next: noMove}, 1))
		}
		positions := map[string]Findings{}
		for l, played := range alike {
			if visits[l] == nil {
				visits[l] = line(l).visits()
			}
			for _, v := range visits[l] {
				sum, more := positions[string(v.key)], Findings{Results: played.Results, Examples: slices.Clone(played.Examples)}
				if v.next != noMove {
					more.Moves = []Move{{v.next, played.Results}}
				}
				sum.merge(more)
				positions[string(v.key)] = sum
			}
		}
		transact(b, db, func(tx *store.Tx) {
			book := of.findBook(tx)
			for _, key := range slices.Sorted(maps.Keys(positions)) {
				book.save(tx, []byte(key), positions[key])
			}
		})
	}
	return db
}

// BenchmarkLook fails if a look-up among 1,000,000 games takes over twice as long as among 10,000. The two take turns, and each
// is judged by its best round, so that other work on the machine counts against neither.
func BenchmarkLook(b *testing.B) {
	clubs := [2]*store.DB{bulkClub(b, 10_000), bulkClub(b, 1_000_000)}
	transact(b, clubs[1], func(tx *store.Tx) {
		b.Logf("%d positions in %.0f MB", store.Value[int](tx, `SELECT count(*) FROM explorer_positions`), bytesUsed(tx)/1e6)
	})
	sources := map[string]Source{"room": {Room: room.Lobby}, "own": {Person: firstPlayer, Private: true}}
	for _, whose := range slices.Sorted(maps.Keys(sources)) {
		for _, stones := range []int{0, 2, 10} {
			g := replayed(b, replayed(b, mainLine).Moves()[:stones].String())
			b.Run(fmt.Sprintf("%s/stones=%d", whose, stones), func(b *testing.B) { compareLooks(b, clubs, sources[whose], g) })
		}
	}
}

func compareLooks(b *testing.B, clubs [2]*store.DB, among Source, g *game.Game) {
	const round, mostMoves = 50, 20
	best := [2]time.Duration{time.Hour, time.Hour}
	var found [2]Findings
	for b.Loop() {
		for i, db := range clubs {
			transact(b, db, func(tx *store.Tx) {
				began := time.Now()
				for range round {
					found[i], _ = Look(tx, among, g, mostMoves)
				}
				best[i] = min(best[i], time.Since(began)/round)
			})
		}
	}
	ratio := float64(best[1]) / float64(best[0])
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(best[0]), "ns/small")
	b.ReportMetric(ratio, "large/small")
	if found[0].Games() == 0 || found[1].Games() < 50*found[0].Games() || ratio > 2 {
		b.Errorf("%d games took %.2f times as long as %d", found[1].Games(), ratio, found[0].Games())
	}
}

// BenchmarkCount gives the writer's time and the disk's bytes for a game, in a club that keeps to theory and in a wild one.
func BenchmarkCount(b *testing.B) {
	for _, orthodoxy := range []float64{0.8, 0.1} {
		b.Run(fmt.Sprint("orthodoxy=", orthodoxy), func(b *testing.B) {
			db, random, usual := emptyClub(b), rand.New(rand.NewPCG(1, 2)), replayed(b, mainLine).Moves()
			transact(b, db, func(tx *store.Tx) {
				before, id := bytesUsed(tx), table.ID(0)
				for b.Loop() {
					id++
					reconcile(tx, entriesOf(tx, id), randomEntries(random, id, opening(random, usual, orthodoxy)))
				}
				b.ReportMetric((bytesUsed(tx)-before)/float64(id), "bytes/game")
			})
		})
	}
}
