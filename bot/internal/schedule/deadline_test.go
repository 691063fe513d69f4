package schedule_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

var start = time.Unix(1e9, 0).UTC()

// withNetworks runs work where "up" and "also" are online, and "down" is not.
func withNetworks(tb testing.TB, work func(*store.Tx)) {
	db, err := store.Open(tb.Context(), filepath.Join(tb.TempDir(), "club.db"))
	if err != nil {
		tb.Fatal(err)
	}
	defer db.Close()
	if err := db.Transact(func(tx *store.Tx) error {
		schedule.SetOnline(tx, "up", start)
		schedule.SetOnline(tx, "also", start)
		schedule.SetOnline(tx, "down", start)
		schedule.SetOffline(tx, "down", start)
		work(tx)
		return nil
	}); err != nil {
		tb.Fatal(err)
	}
}

const held schedule.Kind[int64] = "held"

func TestDeadlinesComeInOrderAcrossNetworks(t *testing.T) {
	later := start.Add(time.Second)
	want := []schedule.Deadline{
		{Kind: "z", Subject: 9, Due: start, Network: "up"},
		{Kind: "a", Subject: 5, Due: later},
		{Kind: "b", Subject: 1, Due: later, Network: "up"},
		{Kind: "b", Subject: 2, Due: later, Network: "also"},
		{Kind: "b", Subject: 3, Due: later, Network: "up"},
	}
	var got []schedule.Deadline
	withNetworks(t, func(tx *store.Tx) {
		held.SetOn(tx, 0, start, "down")
		for _, d := range slices.Backward(want) {
			d.Kind.SetOn(tx, d.Subject, d.Due, d.Network)
		}
		for d, found := schedule.Next(tx); found; d, found = schedule.Next(tx) {
			got = append(got, d)
			d.Kind.Clear(tx, d.Subject)
		}
	})
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// BenchmarkNext shows that the games of a platform that is down cost the other platform nothing.
func BenchmarkNext(b *testing.B) {
	for _, count := range []int64{0, 2500} {
		b.Run(fmt.Sprint(count, "-held"), func(b *testing.B) {
			withNetworks(b, func(tx *store.Tx) {
				schedule.Kind[int64]("due").SetOn(tx, 0, start.Add(time.Hour), "up")
				for subject := range count {
					held.SetOn(tx, subject, start, "down")
				}
				for b.Loop() {
					schedule.Next(tx)
				}
			})
		})
	}
}
