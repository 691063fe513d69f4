package bot

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

type kettleID int64

const (
	kettleBoils schedule.Kind[kettleID]   = "toy.boils"
	kettleView  outbox.ViewKind[kettleID] = "toy.kettle"
	timeToBoil                            = 3 * time.Minute
)

// toy is a whole feature: /kettle posts a message, which is edited when the water boils. A real one would have its
// table in a migration, and its words in the catalogue.
func toy() feature.Feature {
	return feature.Feature{
		Commands:  command.Registry{{Name: "kettle", Aliases: []string{"tea"}, Section: command.Club, Run: putKettleOn}},
		Deadlines: []feature.Deadline{feature.When(kettleBoils, boilKettle)},
		Views:     []feature.View{{Kind: string(kettleView), Compose: composeKettle}},
		Tables:    []string{"kettles"},
		Listeners: []feature.Listener{
			feature.After(feature.Started, func(s command.Scope, _ struct{}) {
				s.Tx.Exec(`CREATE TABLE IF NOT EXISTS kettles (
					id INTEGER PRIMARY KEY, person_id INTEGER NOT NULL REFERENCES people, state TEXT NOT NULL) STRICT`)
			}),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) {
				s.Tx.Exec(`UPDATE kettles SET person_id = ? WHERE person_id = ?`, m.Into, m.From)
			}),
		},
	}
}

func putKettleOn(c *command.Call) error {
	id := store.Value[kettleID](c.Tx, `INSERT INTO kettles (person_id, state) VALUES (?, 'on') RETURNING id`, c.Person)
	kettleBoils.Set(c.Tx, id, c.Now.Add(timeToBoil))
	kettleView.Add(c.Tx, id, c.Chat.ID).Refresh(c.Env)
	return nil
}

func boilKettle(s command.Scope, id kettleID) error {
	s.Tx.Exec(`UPDATE kettles SET state = 'boiling' WHERE id = ?`, id)
	for _, v := range kettleView.Of(s.Tx, id) {
		v.Refresh(s.Env)
	}
	return nil
}

func composeKettle(s command.Scope, v outbox.View, _ outbox.Pings) outbox.Draft {
	id := kettleView.Subject(v)
	state := store.Value[string](s.Tx, `SELECT state FROM kettles WHERE id = ?`, id)
	return outbox.Draft{Outgoing: command.Message(text.Plain(fmt.Sprintf("Kettle %d is %s", id, state)))}
}

func clubWithToy(t *testing.T) *reading {
	t.Helper()
	t.Parallel()
	return &reading{club: newClub(t, nil, toy())}
}

func TestAToyFeatureHasACommandATableAViewAndADeadline(t *testing.T) {
	clubWithToy(t).steps(
		"ann: /ketle", "  ! unknown_command", "  = Did you mean /kettle?",
		"ann: /kettle", "  = Kettle 1 is on", "  posted",
		"  SELECT state FROM kettles JOIN accounts USING (person_id) WHERE key = 'ann' -> on",
		"+2m59s", "  nothing",
		"+1s", "  = Kettle 1 is boiling", "  edited",
		"bob in group: /tea", "  to group Kettle 2 is on",
		"+1h", "  to group Kettle 2 is boiling", "  not Kettle 1",
	)
}

func TestAToyFeaturesDeadlineOutlastsARestart(t *testing.T) {
	clubWithToy(t).steps(
		"ann: /kettle", "restart 1m", "  nothing", "+1m59s", "  nothing", "+1s", "  = Kettle 1 is boiling",
		"ann: /kettle", "restart 1h", "  = Kettle 2 is boiling",
		"+1h", "  nothing",
	)
}

func TestAToyFeatureHearsOfMergedPeople(t *testing.T) {
	clubWithToy(t).steps(
		"ann: /kettle", "anna in group-dm: /link", "ann in dm: /link CODE", "  = one player",
		"  SELECT count(*) FROM kettles JOIN accounts USING (person_id) WHERE key = 'anna' -> 1",
		"ann in dm: /forget | [Yes, erase me]",
		fmt.Sprintf("  SELECT person_id FROM kettles -> %d", room.Former),
	)
}

func TestAFeatureThatIsListedTwiceStopsTheBotFromOpening(t *testing.T) {
	b, err := open(t.Context(), Config{Database: filepath.Join(t.TempDir(), "club.db")}, append(features(), toy(), toy()))
	if err == nil {
		t.Fatalf("it opened, and closed with %v", b.Close())
	}
	if !strings.Contains(err.Error(), `"kettle" is declared twice`) {
		t.Error(err)
	}
}
