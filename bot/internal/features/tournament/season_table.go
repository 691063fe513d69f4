package tournament

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// scale is the points for each place, from the first.
type scale []int

const (
	defaultScale     = "10,8,6,5,4,3,2,1"
	mostScoredPlaces = 64
	mostForAPlace    = 1000
)

// parseScale takes whole numbers that never rise, of which the first is above 0.
func parseScale(typed string) (points scale, ok bool) {
	most := mostForAPlace
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;，、", r) }
	for word := range strings.FieldsFuncSeq(typed, separates) {
		n, err := strconv.Atoi(word)
		if err != nil || n < 0 || n > most {
			return nil, false
		}
		points, most = append(points, n), n
	}
	return points, len(points) > 0 && len(points) <= mostScoredPlaces && points[0] > 0
}

func (s scale) String() string { return strings.Join(list.Map(s, strconv.Itoa), ", ") }

// hundredths are season points. A share is rounded to them once, so that a total is the sum of the results as they are shown.
type hundredths int

func (h hundredths) value() float64 { return float64(h) / 100 }

// share is what each of so many players gets who are level in a place: the mean of the places that they take up.
func (s scale) share(place, players int) hundredths {
	sum := 0
	for _, points := range list.UpTo(s[min(place-1, len(s)):], players) {
		sum += points
	}
	return hundredths((100*sum + players/2) / players)
}

// seasonResult is a player's place in one of a season's events.
type seasonResult struct {
	event  *tournament
	place  int
	shared bool
	points hundredths
	// counts is set if it is among the player's best.
	counts bool
}

// seasonRow is a player's line of a season's table. Equal totals share a rank.
type seasonRow struct {
	rank   int
	person room.PersonID
	total  hundredths
	// results are the best first, and of equal ones the earlier.
	results []seasonResult
}

// table works the standings out from the final places of the finished events, so it follows their every correction. It grows
// with the season, and is for a snapshot, never the writer.
func (s *season) table() []seasonRow {
	byPerson := map[room.PersonID][]seasonResult{}
	for _, t := range s.events() {
		if t.state == finished {
			for person, result := range s.resultsIn(t) {
				byPerson[person] = append(byPerson[person], result)
			}
		}
	}
	return rankSeason(byPerson, s.best)
}

// resultsIn has nothing for the unranked, nor for the forgotten, who keep their places all the same.
func (s *season) resultsIn(t *tournament) map[room.PersonID]seasonResult {
	places, level := t.finalPlaces(), map[int]int{}
	for _, place := range places {
		level[place]++
	}
	results := map[room.PersonID]seasonResult{}
	for _, n := range t.firstEntrants(len(places)) {
		place := places[n.seed-1]
		// Two entries can have become one person's by /link. The better one counts.
		if other, twice := results[n.person]; place != unranked && n.person.IsReal() && (!twice || place < other.place) {
			results[n.person] = seasonResult{event: t, place: place, shared: level[place] > 1,
				points: s.scale.share(place, level[place])}
		}
	}
	return results
}

func rankSeason(byPerson map[room.PersonID][]seasonResult, best int) []seasonRow {
	rows := make([]seasonRow, 0, len(byPerson))
	for person, results := range byPerson {
		slices.SortStableFunc(results, func(a, b seasonResult) int { return cmp.Compare(b.points, a.points) })
		row := seasonRow{person: person, results: results}
		for i := range list.UpTo(results, cmp.Or(best, len(results))) {
			results[i].counts = true
			row.total += results[i].points
		}
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b seasonRow) int {
		return cmp.Or(cmp.Compare(b.total, a.total), cmp.Compare(a.person, b.person))
	})
	for i := range rows {
		if rows[i].rank = i + 1; i > 0 && rows[i].total == rows[i-1].total {
			rows[i].rank = rows[i-1].rank
		}
	}
	return rows
}

// finalPlaces gives a finished tournament's places, in the order of the seeds. Those saved with its podium serve until anything
// changes.
func (t *tournament) finalPlaces() (places []int) {
	saved := store.Value[[]byte](t.Tx, `SELECT places FROM tournaments
		WHERE id = ? AND places_revision = revision AND NOT corrected`, t.id)
	if saved == nil {
		return placesBySeed(t.loadWhole().standings())
	}
	t.Tx.Fail(json.Unmarshal(saved, &places))
	return places
}

func (t *tournament) savePlaces(bySeed []int) {
	places, err := json.Marshal(bySeed)
	t.Tx.Fail(err)
	t.Tx.Exec(`UPDATE tournaments SET places = ?, places_revision = ? WHERE id = ?`, string(places), t.revision, t.id)
}

func placesBySeed(standings []pairing.Standing) []int {
	places := make([]int, len(standings))
	for _, s := range standings {
		places[s.Seed-1] = s.Rank
	}
	return places
}
